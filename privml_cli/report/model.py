"""The table model that every format is written from."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate, groupby, pairwise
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

    def cut(self, fits: Callable[["Panel"], bool]) -> list["Panel"]:
        """The fewest even runs of columns that fit, cut between the highest headings possible."""
        for level in range(len(self.columns[0])):
            edges = [0, *accumulate(span for _, span in self.spans(level))]
            groups = len(edges) - 1
            for step in dict.fromkeys(math.ceil(groups / runs) for runs in range(1, groups + 1)):
                pieces = [self._run(*ends) for ends in pairwise([*edges[:-1:step], edges[-1]])]
                if all(map(fits, pieces)):
                    return pieces
        return pieces

    def _run(self, start: int, end: int) -> "Panel":
        rows = [replace(row, entries=row.entries[start:end]) for row in self.rows]
        return replace(self, columns=self.columns[start:end], rows=rows)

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
