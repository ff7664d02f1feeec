"""A table as LaTeX that needs only booktabs, and fits the page of a plain article.

A wide panel is set smaller and then cut into runs of columns; a long table goes on in more floats.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from privml_cli.report.latex_text import digits_wide, escape
from privml_cli.report.model import Entry, Panel, Table


@dataclass(frozen=True)
class Size:
    """A font size, with the width of a digit, the line height and the cell padding in points."""

    command: str
    digit: float
    line: float
    padding: int = 3


@dataclass(frozen=True)
class Block:
    latex: str
    height: float


SIZES = [
    Size("small", 4.63, 11, 5),
    Size("footnotesize", 4.25, 9.5, 4),
    Size("scriptsize", 3.99, 8),
]
CAPTION, NOTES, ASIDE = Size("normalsize", 5, 12), SIZES[-1], Size("tiny", 3.41, 6)
PAGE_WIDTH, PAGE_HEIGHT = 340, 530
WRAP_AT = 36  # digits
BOLD = 1.16
RULE_HEIGHT = 6


def to_latex(table: Table) -> str:
    title = (table.title or table.id).rstrip(".")
    warnings = "".join(rf" \textbf{{{escape(warning)}}}" for warning in table.warnings)
    caption = rf"\caption{{{escape(title)}.{warnings}}}\label{{tab:{table.id}}}"
    floats = [[Block(caption, _paragraph_height(" ".join([title, *table.warnings]), CAPTION))]]
    blocks = [block for panel in table.panels for block in _tabulars(panel)]
    for block in blocks + _notes(table.notes):
        if sum(b.height for b in floats[-1]) + block.height > PAGE_HEIGHT and len(floats[-1]) > 1:
            floats.append([Block(r"Table~\thetable, continued.", CAPTION.line)])
        floats[-1].append(block)
    bodies = ("\n\\par\\medskip\n".join(block.latex for block in blocks) for blocks in floats)
    tables = (f"\\begin{{table}}[htbp]\n\\centering\n{body}\n\\end{{table}}\n" for body in bodies)
    return "% Needs \\usepackage{booktabs}\n" + "\n".join(tables)


def _paragraph_height(text: str, size: Size) -> float:
    return size.line * math.ceil(1.08 * digits_wide(text) * size.digit / PAGE_WIDTH)


def _notes(notes: list[str]) -> list[Block]:
    if not notes:
        return []
    lines = "".join(f"{escape(note)}\\par\n" for note in notes)
    latex = f"\\parbox{{\\linewidth}}{{\\{NOTES.command}\\raggedright\n{lines}}}"
    return [Block(latex, sum(_paragraph_height(note, NOTES) for note in notes))]


def _tabulars(panel: Panel) -> Iterator[Block]:
    size = next((size for size in SIZES if _width(panel, size) <= PAGE_WIDTH), SIZES[-1])
    for piece in panel.cut(lambda part: _width(part, size) <= PAGE_WIDTH):
        step = math.ceil(len(piece.rows) / math.ceil(_height(piece, size) / (0.9 * PAGE_HEIGHT)))
        for start in range(0, len(piece.rows), step):
            part = replace(piece, rows=piece.rows[start : start + step])
            yield Block(_tabular(part, size), _height(part, size))


def _cell_widths(panel: Panel, size: Size) -> list[list[float]]:
    """The width of each row's cells in digits, before any is wrapped."""

    def of_entry(entry: Entry) -> float:
        main = sum(
            digits_wide(p.text) * (BOLD if p.bold else 1) + digits_wide(p.mark) for p in entry
        )
        asides = sum(digits_wide(f" {p.aside}") for p in entry if p.aside)
        return main + asides * ASIDE.digit / size.digit + len(entry) - 1

    return [[*map(digits_wide, row.heads), *map(of_entry, row.entries)] for row in panel.rows]


def _width(panel: Panel, size: Size) -> float:
    gap = 2 * size.padding / size.digit
    headings = [*panel.stub, *(column[-1] for column in panel.columns)]
    widths = [
        max(min(max(cells), WRAP_AT), digits_wide(heading)) + gap
        for heading, *cells in zip(headings, *_cell_widths(panel, size), strict=True)
    ]
    for level in reversed(range(len(panel.columns[0]) - 1)):
        end = len(panel.stub)
        for heading, span in panel.spans(level):
            end += span
            widths[end - 1] += max(digits_wide(heading) + gap - sum(widths[end - span : end]), 0)
    return sum(widths) * size.digit


def _height(panel: Panel, size: Size) -> float:
    lines = (
        math.ceil(1.15 * max(row) / WRAP_AT) if max(row) > WRAP_AT else 1
        for row in _cell_widths(panel, size)
    )
    levels = len(panel.columns[0])
    rules = len(panel.sections()) + levels + 2
    return (
        (sum(lines) + levels) * size.line
        + rules * RULE_HEIGHT
        + _paragraph_height(panel.title, size)
    )


def _tabular(panel: Panel, size: Size) -> str:
    wrapping = f"p{{{WRAP_AT * size.digit:.0f}pt}}"
    aligns = ["l"] * len(panel.stub) + [
        "lc"[not panel.is_text(i)] for i in range(len(panel.columns))
    ]
    formats = [
        wrapping if max(cells) > WRAP_AT else align
        for align, *cells in zip(aligns, *_cell_widths(panel, size), strict=True)
    ]
    lines = [rf"{{\{size.command}\setlength{{\tabcolsep}}{{{size.padding}pt}}"]
    lines += [rf"\textit{{{escape(panel.title)}}}\par\smallskip"] if panel.title else []
    lines += [rf"\begin{{tabular}}{{{''.join(formats)}}}", r"\toprule", *_header(panel)]
    ending = r" \tabularnewline" if wrapping in formats else r" \\"
    for section in panel.sections():
        lines.append(r"\midrule")
        for row in section:
            cells = zip([*map(escape, row.heads), *map(_entry, row.entries)], formats, strict=True)
            texts = (rf"\raggedright {text}" if f == wrapping else text for text, f in cells)
            lines.append(" & ".join(texts) + ending)
    return "\n".join([*lines, r"\bottomrule", r"\end{tabular}\par}"])


def _header(panel: Panel) -> Iterator[str]:
    for level in range(len(panel.columns[0]) - 1):
        cells, rules, start = [""] * len(panel.stub), "", len(panel.stub) + 1
        for heading, span in panel.spans(level):
            cells.append(rf"\multicolumn{{{span}}}{{c}}{{{escape(heading)}}}")
            rules += rf"\cmidrule(lr){{{start}-{start + span - 1}}}" if heading else ""
            start += span
        yield " & ".join(cells) + rf" \\ {rules}"
    yield " & ".join(map(escape, [*panel.stub, *(column[-1] for column in panel.columns)])) + r" \\"


def _entry(entry: Entry) -> str:
    return "/".join(
        (rf"\textbf{{{escape(part.text)}}}" if part.bold else escape(part.text))
        + (rf"\textsuperscript{{{escape(part.mark)}}}" if part.mark else "")
        + (rf"\,{{\{ASIDE.command} {escape(part.aside)}}}" if part.aside else "")
        for part in entry
    )
