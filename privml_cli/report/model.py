"""The table model that every format is written from."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise


@dataclass(frozen=True)
class Part:
    """A number or a text, with its trimmings."""

    text: str
    bold: bool = False
    mark: str = ""  #: a significance mark, raised where the format can
    aside: str = ""  #: a spread, an interval or the published figure, small where the format can
    is_text: bool = False


#: A table cell. Several parts are written a/b.
Entry = tuple[Part, ...]
NOTHING: Entry = (Part("–"),)


@dataclass(frozen=True)
class Row:
    heads: tuple[str, ...]
    entries: list[Entry]
    section: object = None  #: a rule goes between rows of different sections


@dataclass(frozen=True)
class Span:
    """A heading over the columns from `start` to before `end`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Room:
    """The text that an entry lacks beside its column's longest. Left blank, it lines digits up."""

    before: str = ""
    mark: str = ""
    after: str = ""


@dataclass(frozen=True)
class Panel:
    title: str
    stub: tuple[str, ...]  #: the headings of the row heads
    columns: list[tuple[str, ...]]  #: for each column its headings, from the top level down
    rows: list[Row]
    dataset: str = ""  #: the data, if no heading names it
    quantity: str = ""  #: what the cells hold, if no heading says so

    @property
    def levels(self) -> int:
        return len(self.columns[0])

    def fully_titled(self) -> "Panel":
        """With its data and quantity in its title, for where no caption names them."""
        subject = ", ".join(filter(None, [self.dataset, self.quantity]))
        joint = " " if self.title.endswith((".", "?")) else ": "
        title = joint.join(filter(None, [self.title, subject]))
        return replace(self, title=title, dataset="", quantity="")

    def spans(self, level: int) -> Iterator[Span]:
        """The headings of one level. On the last, each column has its own."""
        start = 0
        for above, members in groupby(self.columns, key=lambda column: column[: level + 1]):
            end = start + len(list(members))
            if level == self.levels - 1:
                yield from (Span(above[-1], at, at + 1) for at in range(start, end))
            else:
                yield Span(above[-1], start, end)
            start = end

    def parts(self) -> Iterator[Part]:
        return (part for row in self.rows for entry in row.entries for part in entry)

    def is_text(self, column: int) -> bool:
        """Whether the column holds words, and not numbers or single signs."""
        return any(p.is_text and len(p.text) > 1 for row in self.rows for p in row.entries[column])

    def rooms(self) -> list[Callable[[Entry], Room]]:
        """For each column, what tells the room that an entry of it needs."""
        return [
            _room_among([row.entries[column] for row in self.rows])
            for column in range(len(self.columns))
        ]

    def sections(self) -> list[list[Row]]:
        """The rows by section, with outer heads blanked where they repeat the row above."""
        sections = []
        for _, members in groupby(self.rows, key=lambda row: row.section):
            rows = list(members)
            sections.append(
                [_without_repeats(*pair) for pair in zip([None, *rows], rows, strict=False)]
            )
        return sections if len(sections) < len(self.rows) else [self.rows]

    def cut(self, fit: Callable[[list["Panel"]], bool]) -> list["Panel"]:
        """The fewest even runs of columns that fit, cut between the highest headings possible."""
        for level in range(self.levels):
            edges = [0, *(span.end for span in self.spans(level))]
            groups = len(edges) - 1
            for step in dict.fromkeys(math.ceil(groups / runs) for runs in range(1, groups + 1)):
                pieces = [self._run(*ends) for ends in pairwise([*edges[:-1:step], edges[-1]])]
                if fit(pieces):
                    return pieces
        return pieces

    def _run(self, start: int, end: int) -> "Panel":
        rows = [replace(row, entries=row.entries[start:end]) for row in self.rows]
        filled = [row for row in rows if any(entry != NOTHING for entry in row.entries)]
        return replace(self, columns=self.columns[start:end], rows=filled or rows)


@dataclass(frozen=True)
class Table:
    """What an author pastes."""

    id: str
    title: str
    warnings: list[str]  #: what a reader must know before any number
    panels: list[Panel]
    subject: str  #: the caption's first sentence
    data: str  #: its second, on the source, the data and the methods
    key: list[str]  #: the clauses of its third, on how to read a cell
    bold: str = ""  #: the clause that explains bold, for the formats that have it
    figures: dict[str, str] = field(default_factory=dict)  #: the caption of each, by id

    def caption(self, with_bold: bool = True, with_title: bool = True) -> str:
        """Under a heading, the first sentence does not repeat the title."""
        subject = self.subject
        if not with_title and f"{subject}; ".startswith(f"{self.title}; "):
            subject = _capitalised(subject[len(self.title) + 2 :])
        key = "; ".join(filter(None, [*self.key, self.bold if with_bold else ""]))
        sentences = [subject, _capitalised(self.data), _capitalised(key)]
        return " ".join(sentence(text) for text in sentences if text)


@dataclass(frozen=True)
class Evidence:
    """What a referee asks for."""

    panels: list[Panel]
    notes: list[str]


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def column_widths(cells: list[float], spans: list[tuple[Span, float]], gap: float) -> list[float]:
    """The widths that the `cells` need, grown until each of the `spans` has the width it asks."""
    widths = list(cells)
    for span, wanted in sorted(spans, key=lambda pair: pair[0].end - pair[0].start):
        count = span.end - span.start
        lacking = wanted - sum(widths[span.start : span.end]) - gap * (count - 1)
        for column in range(span.start, span.end):
            widths[column] += max(lacking, 0) / count
    return widths


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _room_among(entries: list[Entry]) -> Callable[[Entry], Room]:
    def is_number(entry: Entry) -> bool:
        return entry != NOTHING and not entry[0].is_text

    numbers = list(filter(is_number, entries))
    text = max((entry[0].text for entry in numbers), key=len, default="")
    mark = max((entry[-1].mark for entry in numbers), default="")
    aside = max((entry[-1].aside for entry in numbers), key=len, default="")

    def room(entry: Entry) -> Room:
        if not is_number(entry):
            return Room()
        first, last = entry[0], entry[-1]
        before = text[: len(text) - len(first.text)]
        return Room(before, "" if last.mark else mark, aside[len(last.aside) :])

    return room


def _without_repeats(above: Row | None, row: Row) -> Row:
    heads = tuple(
        ""
        if above and above.heads[: i + 1] == row.heads[: i + 1] and i + 1 < len(row.heads)
        else head
        for i, head in enumerate(row.heads)
    )
    return Row(heads, row.entries, row.section)
