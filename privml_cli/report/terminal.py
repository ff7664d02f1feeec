"""A table for the terminal."""

import math
import re
import textwrap
from collections.abc import Callable, Iterator

from rich.cells import cell_len

from privml_cli.report.model import Entry, Evidence, Panel, Room, Span, Table, column_widths
from privml_cli.report.numbers import NO_BREAK, unbroken

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BOLD, _PLAIN = "\x1b[1m", "\x1b[0m"
GAP = 2


def to_terminal(
    table: Table, findings: list[str], evidence: Evidence | None, width: int, styled: bool
) -> str:
    """Without `styled` there is no bold, and so no word of it."""
    bold = _bold if styled else str
    heading = table.title if table.title == table.id else f"{table.id}: {table.title}"
    blocks = [
        "\n".join(bold(wrapped(line, width)) for line in [heading, *table.warnings]),
        *(grid(panel, width, bold) for panel in table.panels),
        wrapped(table.caption(with_bold=styled, with_title=False), width),
        "\n".join(wrapped(finding, width, "  ") for finding in findings),
    ]
    if evidence:
        blocks += [bold("Evidence"), *(grid(panel, width, bold) for panel in evidence.panels)]
        blocks.append("\n".join(wrapped(note, width, "  ") for note in evidence.notes))
    return "\n\n".join(filter(None, blocks)) + "\n"


def grid(panel: Panel, width: int, bold: Callable[[str], str] = str) -> str:
    """The panel under its title, in as many runs of columns as `width` asks for."""
    runs = panel.cut(lambda runs: all(_Grid(run, str).width <= width for run in runs))
    body = "\n\n".join("\n".join(_Grid(run, bold).lines()) for run in runs)
    return f"{wrapped(panel.title, width)}\n{body}" if panel.title else body


def wrapped(text: str, width: int, indent: str = "") -> str:
    """An interval is never broken."""
    text = unbroken(one_line(text))
    lines = textwrap.fill(text, max(width, 20), subsequent_indent=indent, break_on_hyphens=False)
    return lines.replace(NO_BREAK, " ")


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


class _Grid:
    def __init__(self, panel: Panel, bold: Callable[[str], str]) -> None:
        rooms, stub = panel.rooms(), len(panel.stub)
        self.sections = [
            [
                [
                    *map(one_line, row.heads),
                    *(_entry(e, room(e), bold) for e, room in zip(row.entries, rooms, strict=True)),
                ]
                for row in section
            ]
            for section in panel.sections()
        ]
        self.header = [
            [Span(one_line(s.text), s.start + stub, s.end + stub) for s in panel.spans(level)]
            for level in range(panel.levels)
        ]
        self.header[-1][:0] = [Span(one_line(text), i, i + 1) for i, text in enumerate(panel.stub)]
        columns = zip(*(row for section in self.sections for row in section), strict=True)
        spans = [(span, float(cell_len(span.text))) for level in self.header for span in level]
        widths = column_widths([max(map(_length, column)) for column in columns], spans, GAP)
        self.widths = list(map(math.ceil, widths))
        self.width = self._start(len(widths)) - GAP

    def lines(self) -> Iterator[str]:
        for level in self.header:
            line = ""
            for span in level:
                line = _padded(line, self._start(span.start)) + span.text
            yield line.rstrip()
        for section in self.sections:
            yield (" " * GAP).join("-" * width for width in self.widths)
            for row in section:
                yield (" " * GAP).join(map(_padded, row, self.widths)).rstrip()

    def _start(self, column: int) -> int:
        return sum(self.widths[:column]) + GAP * column


def _entry(entry: Entry, room: Room, bold: Callable[[str], str]) -> str:
    texts = []
    for position, part in enumerate(entry, 1):
        mark = part.mark + " " * len(room.mark if position == len(entry) else "")
        text = one_line(part.text)
        texts.append((bold(text) if part.bold else text) + f"{mark} {part.aside}".rstrip())
    return " " * len(room.before) + "/".join(texts)


def _length(text: str) -> int:
    return cell_len(text.replace(_BOLD, "").replace(_PLAIN, ""))


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _length(text))


def _bold(text: str) -> str:
    return f"{_BOLD}{text}{_PLAIN}"
