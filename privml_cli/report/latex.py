"""A table as LaTeX that needs only booktabs, and fits the text width of a plain article."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from privml_cli.report.model import Entry, Panel, Table

TEXT_WIDTH = 345  # points
PADDING = 4
#: The sizes to try, each with the mean width of a character in points.
SIZES = {r"\small": 4.7, r"\footnotesize": 4.3, r"\scriptsize": 4.0}
ASIDE_SCALE = 0.85
WRAP_AT = 34  # characters
LINES_PER_FLOAT = 44
NOTE_CHARACTERS_PER_LINE = 115
SYMBOLS = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"${char}$" for char in "<>|"},
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"$\backslash$", "~": r"\~{}", "^": r"\^{}", '"': "''", "`": r"\`{}", "−": "$-$",
    "–": "--", "±": r"$\pm$", "†": r"$\dagger$", "‡": r"$\ddagger$", "≈": r"$\approx$",
    "≠": r"$\neq$", "→": r"$\to$", "✓": r"$\surd$",
}  # fmt: skip


def to_latex(table: Table) -> str:
    blocks = [block for panel in table.panels for block in _blocks(panel)]
    notes = "\n".join(rf"{escape(note)}\par" for note in table.notes)
    if notes:
        lines = sum(len(note) // NOTE_CHARACTERS_PER_LINE + 1 for note in table.notes)
        blocks.append(
            (rf"\parbox{{\linewidth}}{{\scriptsize\raggedright{'%'}" f"\n{notes}}}", lines)
        )
    floats: list[list[str]] = [[]]
    used = 0
    for text, lines in blocks:
        if floats[-1] and used + lines > LINES_PER_FLOAT:
            floats.append([])
            used = 0
        floats[-1].append(text)
        used += lines
    title = escape((table.title or table.id).rstrip("."))
    warnings = "".join(rf" \textbf{{{escape(warning)}}}" for warning in table.warnings)
    first = rf"\caption{{{title}.{warnings}}}" + "\n" + rf"\label{{tab:{table.id}}}"
    later = rf"{{\small Table~\ref{{tab:{table.id}}}, continued.\par}}"
    return "% Needs \\usepackage{booktabs}\n" + "\n".join(
        "\\begin{table}[htbp]\n\\centering\n"
        + rf"\setlength{{\tabcolsep}}{{{PADDING}pt}}" + "\n"
        + (later if number else first) + "\n\\medskip\n"
        + "\n\\par\\medskip\n".join(texts)
        + "\n\\end{table}\n"
        for number, texts in enumerate(floats)
    )  # fmt: skip


def escape(text: str) -> str:
    text = re.sub(r"`(privml [^`]+)`", r"\1", " ".join(text.split()))
    return "".join(map(_character, text)).replace("$$", "")


@cache
def _character(char: str) -> str:
    if char in SYMBOLS or char.isascii():
        return SYMBOLS.get(char, char if char.isprintable() else " ")
    from pylatexenc.latexencode import unicode_to_latex

    # Beyond Greek and mathematical symbols, the commands need packages that may be absent.
    latex = unicode_to_latex(char, unknown_char_policy="replace", unknown_char_warning=False)
    is_plain = re.fullmatch(r"\\ensuremath.*|\\[`'^\"~=.uvHcrdb]\W.*|\\[`'^\"~=.].+", latex)
    known = is_plain or char in "ßæÆœŒøØłŁ—‘’“”…°²³×·§€£"
    return f"{{{latex}}}" if known else f"U+{ord(char):04X}"


def _blocks(panel: Panel) -> Iterator[tuple[str, int]]:
    """Tabulars that fit a page, each with its number of lines."""
    stub = [
        min(WRAP_AT, max(len(heading), *(len(row.heads[i]) for row in panel.rows)))
        for i, heading in enumerate(panel.stub)
    ]
    lengths = [_length(panel, column) for column in range(len(panel.columns))]
    for size, point in SIZES.items():  # noqa: B007
        room = TEXT_WIDTH - sum(point * length + 2 * PADDING for length in stub)
        pieces = panel.cut([point * length + 2 * PADDING for length in lengths], room)
        if len(pieces) == 1:
            break
    for piece in pieces:
        step = LINES_PER_FLOAT - 6
        for start in range(0, len(piece.rows), step):
            part = replace(piece, rows=piece.rows[start : start + step])
            wrapped = sum(max(map(len, row.heads), default=0) > WRAP_AT for row in part.rows)
            yield _tabular(part, size), len(part.rows) + wrapped + len(part.columns[0]) + 3


def _length(panel: Panel, column: int) -> float:
    """A column's width in characters: its longest entry, or its share of a heading."""
    entries = (
        sum(
            len(p.text) * (1.1 if p.bold else 1)
            + len(p.mark)
            + ASIDE_SCALE * (len(p.aside) + 2 * bool(p.aside))
            + 1
            for p in entry
        )
        - 1
        for entry in (row.entries[column] for row in panel.rows)
    )
    own = panel.columns[column]
    headings = (
        1.1 * len(heading) / sum(other[: level + 1] == own[: level + 1] for other in panel.columns)
        for level, heading in enumerate(own)
    )
    longest = max(entries)
    return max(min(longest, WRAP_AT) if panel.is_text(column) else longest, *headings)


def _tabular(panel: Panel, size: str) -> str:
    wrapping = f"p{{{WRAP_AT * SIZES[size]:.0f}pt}}"
    formats = [
        wrapping if any(len(row.heads[i]) > WRAP_AT for row in panel.rows) else "l"
        for i in range(len(panel.stub))
    ]
    for column in range(len(panel.columns)):
        is_long = any(len(p.text) > WRAP_AT for row in panel.rows for p in row.entries[column])
        formats.append(wrapping if is_long else "l" if panel.is_text(column) else "c")
    lines = [rf"{{{size}"]
    lines += [rf"\textit{{{escape(panel.title)}}}\par\smallskip"] if panel.title else []
    lines += [rf"\begin{{tabular}}{{{''.join(formats)}}}", r"\toprule", *_header(panel)]
    for section in panel.sections():
        lines.append(r"\midrule")
        for row in section:
            cells = zip([*map(escape, row.heads), *map(_entry, row.entries)], formats, strict=True)
            texts = (rf"\raggedright {text}" if f == wrapping else text for text, f in cells)
            lines.append(
                " & ".join(texts) + (r" \tabularnewline" if wrapping in formats else r" \\")
            )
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
        + (rf"\,{{\tiny {escape(part.aside)}}}" if part.aside else "")
        for part in entry
    )
