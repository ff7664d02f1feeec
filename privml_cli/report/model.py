"""The table model that every format is written from."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any


@dataclass(frozen=True)
class Part:
    """A number or a text, with its trimmings."""

    text: str
    bold: bool = False
    mark: str = ""  #: a significance mark, raised where the format can
    aside: str = ""  #: the spread, a gain or the published figure, small where the format can
    is_text: bool = False


#: A table cell. Several parts are written a/b.
Entry = tuple[Part, ...]


@dataclass(frozen=True)
class Row:
    heads: tuple[str, ...]
    entries: list[Entry]
    section: object = None  #: a rule goes between rows of different sections


@dataclass(frozen=True)
class Panel:
    title: str
    stub: tuple[str, ...]  #: the headings of the row heads
    columns: list[tuple[str, ...]]  #: for each column its headings, from the top level down
    rows: list[Row]

    def spans(self, level: int) -> list[tuple[str, int]]:
        """The headings of one level, each with the number of columns that it spans."""
        groups = groupby(self.columns, key=lambda column: column[: level + 1])
        return [(above[-1], len(list(members))) for above, members in groups]

    def is_text(self, column: int) -> bool:
        return any(part.is_text for row in self.rows for part in row.entries[column])

    def cut(self, widths: Sequence[float], room: float) -> list["Panel"]:
        """Runs of columns, as even as may be, whose `widths` each add up to at most `room`."""
        total = len(self.columns)
        for count in range(1, total + 1):
            size = -(-total // count)
            runs = [slice(start, start + size) for start in range(0, total, size)]
            if all(sum(widths[run]) <= room for run in runs):
                break
        return [
            replace(
                self,
                columns=self.columns[run],
                rows=[replace(r, entries=r.entries[run]) for r in self.rows],
            )
            for run in runs
        ]

    def sections(self) -> list[list[Row]]:
        """The rows by section, with outer heads blanked where they repeat the row above."""
        sections = []
        for _, members in groupby(self.rows, key=lambda row: row.section):
            rows = list(members)
            sections.append(
                [_without_repeats(*pair) for pair in zip([None, *rows], rows, strict=False)]
            )
        return sections


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    warnings: list[str]  #: what a reader must know before any number
    panels: list[Panel]
    notes: list[str]
    figures: dict[str, str] = field(default_factory=dict)  #: the caption of each, by id
    records: list[dict[str, Any]] = field(default_factory=list)  #: the numbers, unrounded


def _without_repeats(above: Row | None, row: Row) -> Row:
    heads = tuple(
        ""
        if above and above.heads[: i + 1] == row.heads[: i + 1] and i + 1 < len(row.heads)
        else head
        for i, head in enumerate(row.heads)
    )
    return Row(heads, row.entries, row.section)
