"""A table and its evidence as floats that need only booktabs, and fit a two-column page."""

import math
from collections.abc import Iterator
from dataclasses import replace

from privml_cli.report.latex_text import digits_wide, escape
from privml_cli.report.model import Evidence, Table, sentence
from privml_cli.report.tabular import ARTICLE, COLUMN, FOOTNOTE, PAGE, Size, fit

PREAMBLE = "% Needs \\usepackage{booktabs}\n"
CAPTION = Size(r"\normalsize", 5, 12)
PAGE_HEIGHT = 525  # points; a plain article has 550
SPACE = 14  # between two things in a float


def to_latex(table: Table) -> str:
    """A float for each panel. Only a panel that is taller than a page goes on in another."""
    floats = []
    for number, panel in enumerate(table.panels, 1):
        label = f"tab:{table.id}" + (f":{number}" if number > 1 else "")
        caption = _caption(table, panel.title, is_first=number == 1)
        heights = {w: PAGE_HEIGHT - _height(caption, w) for w in (COLUMN, ARTICLE, PAGE)}
        tabular = fit(panel, heights)
        heading = rf"\caption{{{caption}}}" + "\n" + rf"\label{{{label}}}"
        for part in tabular.in_parts(max(heights[tabular.room], PAGE_HEIGHT / 4)):
            floats.append(_float([heading, r"\smallskip", part.latex()], tabular.room > COLUMN))
            heading = rf"Table~\ref{{{label}}}, continued.\par"
    if not table.panels:
        floats.append(_float([rf"\caption{{{_caption(table, '', is_first=True)}}}"], False))
    return PREAMBLE + "\n".join(floats)


def evidence_to_latex(table: Table, evidence: Evidence) -> str:
    """As few floats as hold it all."""
    label = f"tab:{table.id}:evidence"
    caption = escape(sentence(f"Evidence for: {table.title}"), breakable=True)
    floats = [[rf"\caption{{{caption}}}\label{{{label}}}"]]
    used = _height(caption, PAGE)
    for latex, height in _blocks(evidence):
        if used + height + SPACE > PAGE_HEIGHT:
            floats.append([rf"Table~\ref{{{label}}}, continued.\par"])
            used = CAPTION.line
        floats[-1].append(latex)
        used += height + SPACE
    return PREAMBLE + "\n".join(_float(blocks, is_wide=True) for blocks in floats)


def _caption(table: Table, panel_title: str, is_first: bool) -> str:
    titles = [table.subject if is_first else table.title, panel_title]
    subject = " ".join(sentence(title) for title in titles if title)
    if is_first:
        text = escape(replace(table, subject=subject).caption(), breakable=True)
    else:
        text = escape(subject, breakable=True)
        text += rf" Data and marks are as in Table~\ref{{tab:{table.id}}}."
    return text + "".join(rf" \textbf{{{escape(w, breakable=True)}}}" for w in table.warnings)


def _blocks(evidence: Evidence) -> Iterator[tuple[str, float]]:
    """The evidence in pieces that a float can hold, each with its height."""
    for panel in evidence.panels:
        title = escape(panel.title, breakable=True)
        above = _height(title, PAGE, FOOTNOTE)
        for part in fit(panel, {PAGE: math.inf}).in_parts(0.8 * PAGE_HEIGHT):
            heading = rf"{FOOTNOTE.command}\textit{{{title}}}\par\smallskip"
            yield "\\bigskip{" + heading + "\n" + part.latex() + r"\par}", above + part.height
    for position, note in enumerate(evidence.notes):
        text = escape(note, breakable=True)
        space = r"\smallskip" if position else r"\bigskip"
        latex = rf"{space}{{{FOOTNOTE.command}\raggedright {text}\par}}"
        yield latex, _height(text, PAGE, FOOTNOTE)


def _height(latex: str, width: int, size: Size = CAPTION) -> float:
    return size.line * math.ceil(1.1 * digits_wide(latex) * size.digit / width)


def _float(blocks: list[str], is_wide: bool) -> str:
    name = "table*" if is_wide else "table"
    return "\n".join([rf"\begin{{{name}}}[tp]", r"\centering", *blocks, rf"\end{{{name}}}", ""])
