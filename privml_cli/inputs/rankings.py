"""A user's table of ranked labels, with a row an item."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.categories import name_key
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.id_columns import ID_HEADINGS, has_id_heading, naming_column
from privml_cli.inputs.items import Items
from privml_cli.inputs.joining import item_rows, note_left_out
from privml_cli.inputs.numerals import looks_numeric
from privml_cli.inputs.table import Table
from privml_cli.inputs.yes_no import WORDS

log = logging.getLogger(__name__)
Cells = Literal["auto", "ranks", "places", "names"]
MAX_LABELS = 10_000
BETWEEN_NAMES = re.compile(r"\s>\s|[;,|]")
IF_REPEATED = "Put all labels of an item in one row."
PLACE_HEADING = re.compile(r"\d|first|second|third|fourth|fifth")


@dataclass(frozen=True)
class Rankings:
    """`ranks` has a column for each of `labels`: 0 is absent, and larger is more significant."""

    table: Table
    id_name: str | None
    columns: list[str]
    labels: list[str]
    ranks: np.ndarray

    def spelled_out(self, row: int) -> str:
        """A row's labels, as in `sky > water = plant`."""
        ranks = self.ranks[row]
        levels = np.unique(ranks[ranks > 0])[::-1]
        return " > ".join(" = ".join(np.array(self.labels)[ranks == level]) for level in levels)

    def of(self, items: Items, id_column: str | None = None) -> tuple[np.ndarray, np.ndarray]:
        """The features and ranks of the items that have both."""
        # With no column of names, the others may be labels that were not chosen.
        labels, headings = (
            (self.columns, [self.id_name]) if self.id_name else (self.table.names, [])
        )
        rows = item_rows(self.table, items, id_column, labels, headings, IF_REPEATED)
        if (used := rows >= 0).sum() < 2:
            raise InputError(f"{self.table.path} must rank the labels of at least two items.")
        note_left_out(items, rows, self.table.path)
        fullest = int((self.ranks > 0).sum(axis=1).argmax())
        line = self.table.column(self.columns[0]).lines[fullest]
        log.info("%s:%d is read as: %s", self.table.path, line, self.spelled_out(fullest))
        return items.X[rows[used]], self.ranks[used]


def read_rankings(
    table: Table, id_column: str | None = None, names: Sequence[str] = (), cells: Cells = "auto"
) -> Rankings:
    """Read the columns that `names` stand for, by default all but the id."""
    names = table.like(names)
    rest = table.without(names)
    headed = (c for key, c in rest.columns.items() if key in ID_HEADINGS or has_id_heading(c))
    ids = naming_column(rest, id_column if id_column and id_column in rest else None)
    id_name = next((column.name for column in (ids, *headed) if column is not None), None)
    others = [name for name in table.names if name != id_name and name not in table.unnamed]
    columns = [table.column(name) for name in names or table.arrays.get("y") or others]
    if not columns:
        raise InputError(f"{table.path} has no column of labels.")
    if len(columns) > 1 and not names and _kind(columns, cells) == "names":
        _refuse_remarks(columns)
    return Rankings(table, id_name, [column.name for column in columns], *ranks_of(columns, cells))


def ranks_of(columns: Sequence[Column], cells: Cells = "auto") -> tuple[list[str], np.ndarray]:
    """The labels, and for each row their ranks: 0 is absent, and larger is more significant.

    With "ranks" or "places" each column is a label, absent where it is empty or 0; a larger rank,
    or a smaller place, is more significant. With "names" the cells list labels, best first.
    """
    if (cells := _kind(columns, cells)) == "names":
        labels, ranks = _from_names(columns)
    else:
        labels, ranks = [column.name for column in columns], _from_numbers(columns, cells)
    if not 2 <= len(labels) <= MAX_LABELS or not ranks.any():
        raise InputError(
            f"{columns[0].path} needs from 2 to {MAX_LABELS:,} labels, and an item that has one. "
            "Give a column of numbers for each label, or list each item's labels, best first."
        )
    return labels, ranks


def lists_labels(columns: Sequence[Column]) -> bool:
    """Whether the cells name labels, rather than say how much each column's label applies.

    In one column, names must recur in new combinations. `Smith, J.` is a class.
    """
    cells = {text for c in columns for text in c.text[~c.missing].tolist()}
    if any(looks_numeric(cell) or fold(cell) in WORDS for cell in cells):
        return False
    parts = {fold(part) for cell in cells for part in BETWEEN_NAMES.split(cell)}
    is_list = any(map(BETWEEN_NAMES.search, cells))
    is_ordered = any(" > " in cell for cell in cells)
    return len(columns) > 1 or is_ordered or (is_list and len(parts) < len(set(map(fold, cells))))


def importance(ranks: np.ndarray) -> np.ndarray:
    """1 / log2(1 + a label's place in its row); NaN where it is absent."""
    places = (-ranks).argsort(axis=1, kind="stable").argsort(axis=1) + 1
    return np.where(ranks > 0, 1 / np.log2(1 + places), np.nan)


def _kind(columns: Sequence[Column], cells: Cells) -> Cells:
    if cells != "auto":
        return cells
    filled = [column for column in columns if not column.missing.all()]
    texts = [column for column in filled if not column.is_numeric]
    if 0 < len(texts) < len(filled):
        raise texts[0].refusal(
            ~texts[0].missing & ~texts[0].is_number,
            "is text, but other columns hold numbers. Mend it, or choose the label columns with "
            "--labels.",
        )
    return "names" if texts else "ranks"


def _refuse_remarks(columns: list[Column]) -> None:
    """Any other column of text would pass for one more place."""
    if others := [column for column in columns if not PLACE_HEADING.search(fold(column.name))]:
        raise InputError(
            f"{others[-1].place()} is not named like a place (label1, label2, ...). "
            "Choose the label columns, best first, with --labels."
        )


def _from_numbers(columns: Sequence[Column], cells: Cells) -> np.ndarray:
    """Dense ranks over the whole table, which keep even large numbers apart in float32."""
    for column in columns:
        if len(negative := np.flatnonzero(column.numbers < 0)):
            raise InputError(
                f"{column.place(negative[0])}: the number is negative. "
                "Write 0 or nothing for an absent label."
            )
    values = np.column_stack([column.numbers for column in columns])
    ranks, present = np.zeros(values.shape, np.float32), values > 0
    sign = -1 if cells == "places" else 1
    ranks[present] = np.unique(sign * values[present], return_inverse=True)[1] + 1
    return ranks


def _from_names(columns: Sequence[Column]) -> tuple[list[str], np.ndarray]:
    spellings: dict[str, str] = {}
    lists: list[list[str]] = [[] for _ in columns[0].lines]
    for column in columns:
        for row in np.flatnonzero(~column.missing).tolist():
            cell = column.text[row]
            parts = BETWEEN_NAMES.split(cell) if len(columns) == 1 else [cell]
            for name in filter(None, map(str.strip, parts)):
                if (label := spellings.setdefault(name_key(name), name)) in lists[row]:
                    raise InputError(f"{column.place(row)}: '{name}' is listed twice. Keep one.")
                lists[row].append(label)
        if len(spellings) > MAX_LABELS:
            raise InputError(f"{column.place()} has more than {MAX_LABELS:,} labels, the limit.")
    place = {label: number for number, label in enumerate(sorted(spellings.values()))}
    ranks = np.zeros((len(lists), len(place)), np.float32)
    for row, labels in enumerate(lists):
        ranks[row, [place[label] for label in labels]] = np.arange(len(labels), 0, -1)
    return list(place), ranks
