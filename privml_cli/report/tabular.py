"""A panel as one LaTeX tabular, set as large as its room allows.

TeX cannot scale a box without a package, so widths are reckoned here, in Computer Modern. Times and
most other text fonts are narrower.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest

from privml_cli.report.latex_text import digits_wide, escape
from privml_cli.report.model import Entry, Panel, Part, Room, Row, Span, column_widths


@dataclass(frozen=True)
class Size:
    """A font size, with the width of a digit and the height of a line in points."""

    command: str
    digit: float
    line: float


SMALL = Size(r"\small", 4.63, 11)
FOOTNOTE = Size(r"\footnotesize", 4.25, 9.5)
SCRIPT = Size(r"\scriptsize", 3.99, 8)
SIX_POINT = Size(r"\fontsize{6}{7.5}\selectfont", 3.67, 7.5)
TINY = Size(r"\tiny", 3.41, 6)
#: In points: a column of a two-column page, the text of a plain article, and two columns (17.8 cm).
COLUMN, ARTICLE, PAGE = 236, 342, 503
WIDEST_TEXT = 36  # digits; a longer one is wrapped
BOLD = 1.16
THIN_SPACE, RULE_HEIGHT = 1.6, 6
WIDEST_GAP = 12


@dataclass(frozen=True)
class Box:
    """Some LaTeX, with its width in points and its number of lines."""

    latex: str
    width: float = 0
    lines: int = 1


@dataclass(frozen=True)
class Tabular:
    """Runs of a panel's columns, one under the other."""

    runs: list[Panel]
    size: Size
    room: int
    subheads: bool = False  #: the outermost row heads get lines of their own

    @property
    def gap(self) -> float:
        """The space between columns that the room leaves."""
        widths = column_widths(*self._needs, gap=0)
        return min((self.room - sum(widths)) / max(len(widths) - 1, 1), WIDEST_GAP)

    @property
    def height(self) -> float:
        rows = [row for sections in self._bodies for section in sections for row in section]
        rows += [[box for _, box in level] for header in self._headers for level in header]
        rules = sum(map(len, self._bodies)) + sum(map(len, self._headers)) + 1
        return sum(max(box.lines for box in row) for row in rows) * self.size.line + (
            rules * RULE_HEIGHT
        )

    def latex(self) -> str:
        count = max(len(run.columns) for run in self.runs)
        is_text = [all(r.is_text(i) for r in self.runs if i < len(r.columns)) for i in range(count)]
        aligns = "l" * self._stub + "".join("l" if text else "c" for text in is_text)
        padding = math.floor(max(self.gap, 2) * 5) / 10
        lines = [
            rf"{self.size.command}\setlength{{\tabcolsep}}{{{padding:g}pt}}",
            rf"\begin{{tabular}}{{@{{}}{aligns}@{{}}}}",
        ]
        for header, sections in zip(self._headers, self._bodies, strict=True):
            lines.append(r"\toprule" if len(lines) == 2 else r"\midrule[\heavyrulewidth]")
            lines += [_heading_line(level, len(aligns), level is header[-1]) for level in header]
            for section in sections:
                lines.append(r"\midrule")
                lines += [" & ".join(box.latex for box in row) + r" \\" for row in section]
        return "\n".join([*lines, r"\bottomrule", r"\end{tabular}"])

    def in_parts(self, height: float) -> list["Tabular"]:
        """Itself, or if it is too tall the fewest tabulars that are not."""
        if self.height <= height:
            return [self]
        if len(self.runs) > 1:
            alone = (replace(self, runs=[run]) for run in self.runs)
            return [part for tabular in alone for part in tabular.in_parts(height)]
        (run,) = self.runs
        step = math.ceil(len(run.rows) / math.ceil(1.05 * self.height / height))
        if step == len(run.rows):
            return [self]
        starts = range(0, len(run.rows), step)
        pieces = (replace(run, rows=run.rows[start : start + step]) for start in starts)
        return [part for piece in pieces for part in replace(self, runs=[piece]).in_parts(height)]

    @property
    def _stub(self) -> int:
        return len(self.runs[0].stub) - self.subheads

    @cached_property
    def _needs(self) -> tuple[list[float], list[tuple[Span, float]]]:
        rows = (row for sections in self._bodies for section in sections for row in section)
        cells = zip_longest(*rows, fillvalue=Box(""))
        spans = [pair for header in self._headers for level in header for pair in level]
        return (
            [max(box.width for box in column) for column in cells],
            [(span, box.width) for span, box in spans],
        )

    @cached_property
    def _headers(self) -> list[list[list[tuple[Span, Box]]]]:
        """For each run and level, the headings over all of the tabular's columns."""
        return [[list(self._level(run, at)) for at in range(run.levels)] for run in self.runs]

    @cached_property
    def _bodies(self) -> list[list[list[list[Box]]]]:
        """For each run and section, the rows."""
        return [list(self._sections(run)) for run in self.runs]

    def _level(self, run: Panel, level: int) -> Iterator[tuple[Span, Box]]:
        is_last = level == run.levels - 1
        for at, heading in enumerate(run.stub[self.subheads :]):
            yield Span("", at, at + 1), self._text(heading if is_last else "", "b")
        for span in run.spans(level):
            placed = Span(span.text, span.start + self._stub, span.end + self._stub)
            yield placed, self._text(span.text, "b", WIDEST_TEXT * min(span.end - span.start, 2))

    def _sections(self, run: Panel) -> Iterator[list[list[Box]]]:
        rooms = run.rooms()
        for section in run.sections():
            rows = []
            for row in section:
                heads = row.heads[self.subheads :]
                if self.subheads and not any(heads):
                    heads = (row.heads[0], *heads[1:])
                elif self.subheads and row.heads[0]:
                    rows.append([_subhead(row, self._stub + len(run.columns))])
                entries = zip(row.entries, rooms, strict=True)
                rows.append([*map(self._text, heads), *(self._entry(e, f(e)) for e, f in entries)])
            yield rows

    def _text(self, text: str, position: str = "t", widest: int = WIDEST_TEXT) -> Box:
        if digits_wide(text) <= widest:
            return Box(escape(text), digits_wide(text) * self.size.digit)
        width, breakable = math.floor(widest * self.size.digit), escape(text, breakable=True)
        latex = rf"\parbox[{position}]{{{width}pt}}{{\raggedright\strut {breakable}\strut}}"
        return Box(latex, width, math.ceil(1.2 * digits_wide(text) / widest))

    def _entry(self, entry: Entry, room: Room) -> Box:
        if entry[0].is_text and len(entry) == 1 and not entry[0].bold:
            return self._text(entry[0].text)
        parts = [self._part(part) for part in entry[:-1]] + [self._part(entry[-1], room)]
        before, slash = digits_wide(room.before) * self.size.digit, self.size.digit
        width = before + sum(box.width + slash for box in parts) - slash
        if width <= PAGE / 2 or len(parts) == 1:
            return Box(_blank(room.before) + "/".join(box.latex for box in parts), width)
        lines = r"/\\ ".join(box.latex for box in parts)
        widest = max(box.width for box in parts) + slash
        return Box(rf"\shortstack[l]{{{lines}}}", widest, len(parts) + 1)

    def _part(self, part: Part, room: Room | None = None) -> Box:
        """An entry's last part has a `room`. A mark that ends it hangs in the gap to the next."""
        lacking, small = room or Room(), SCRIPT if self.size in (SMALL, FOOTNOTE) else TINY
        latex = rf"\textbf{{{escape(part.text)}}}" if part.bold else escape(part.text)
        width = digits_wide(part.text) * self.size.digit * (BOLD if part.bold else 1)
        aside = escape(part.aside).removeprefix("{}") + _blank(lacking.after)
        if room and not aside:
            latex += rf"\rlap{{\textsuperscript{{{escape(part.mark)}}}}}" if part.mark else ""
        elif mark := escape(part.mark) + _blank(lacking.mark):
            latex += rf"\textsuperscript{{{mark}}}"
            width += self.size.digit
        if aside:
            latex += rf"\,{{{small.command} {aside}}}"
            width += digits_wide(part.aside + lacking.after) * small.digit + THIN_SPACE
        return Box(latex, width)


def fit(panel: Panel, heights: Mapping[int, float]) -> Tabular:
    """The first setting that fits one of these widths, and if possible the height beside it."""
    tall = None
    for tabular, least_gap in _settings(panel, list(heights)):
        if tabular.gap >= least_gap:
            if tabular.height <= heights[tabular.room]:
                return tabular
            tall = tall or (tabular if tabular.room == PAGE else None)
    return tall or Tabular(
        panel.cut(lambda runs: Tabular(runs, SCRIPT, PAGE).gap >= 6), SCRIPT, PAGE
    )


def _settings(panel: Panel, rooms: list[int]) -> Iterator[tuple[Tabular, float]]:
    """From the easiest to read to the tightest, each with the least gap that it needs."""
    for room in rooms:
        yield Tabular([panel], SMALL, room), 7
        yield Tabular([panel], FOOTNOTE, room), 7
    yield Tabular([panel], SCRIPT, PAGE), 6
    terse = _without_leading_zeros(panel)
    subheads = len(panel.stub) > 1 and len({row.section for row in panel.rows}) < len(panel.rows)
    yield Tabular([terse], FOOTNOTE, PAGE, subheads), 6
    yield Tabular([terse], SCRIPT, PAGE, subheads), 3
    yield Tabular([terse], SIX_POINT, PAGE, subheads), 2.5


def _without_leading_zeros(panel: Panel) -> Panel:
    def terse(entry: Entry) -> Entry:
        return tuple(
            p if p.is_text else replace(p, text=drop("", p.text), aside=drop("", p.aside))
            for p in entry
        )

    drop = re.compile(r"(?<![\d,])0(?=\.\d)").sub
    rows = [replace(row, entries=list(map(terse, row.entries))) for row in panel.rows]
    return replace(panel, rows=rows)


def _blank(text: str) -> str:
    return rf"\phantom{{{escape(text)}}}" if text else ""


def _subhead(row: Row, columns: int) -> Box:
    return Box(rf"\multicolumn{{{columns}}}{{@{{}}l}}{{\textit{{{escape(row.heads[0])}}}}}")


def _heading_line(level: list[tuple[Span, Box]], columns: int, is_last: bool) -> str:
    if is_last:
        return " & ".join(box.latex for _, box in level) + r" \\"
    cells, rules = [], ""
    for span, box in level:
        align, trim = ("c@{}", "l") if span.end == columns else ("c", "lr")
        cell = rf"\multicolumn{{{span.end - span.start}}}{{{align}}}{{{box.latex}}}"
        cells.append(cell if span.text or span.end - span.start > 1 else "")
        rules += rf"\cmidrule({trim}){{{span.start + 1}-{span.end}}}" if span.text else ""
    return " & ".join(cells) + rf" \\ {rules}"
