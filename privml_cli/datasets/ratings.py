"""A user's table of photo ratings: a score and perhaps attributes, any of which may be empty."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privml_cli.datasets.items import ID_COLUMNS, Items
from privml_cli.datasets.readers.column import Column
from privml_cli.datasets.readers.table import Table, read_table
from privml_cli.datasets.readers.yes_no import read_yes_no
from privml_cli.errors import InputError

log = logging.getLogger(__name__)
LEAST_SCORES = 5


@dataclass(frozen=True)
class Rated:
    """The items that have a rating, and for each its score and attributes; NaN where unknown."""

    rows: np.ndarray
    score: np.ndarray
    attributes: np.ndarray


@dataclass(frozen=True)
class Ratings:
    photos: Column
    names: list[str]  #: of the score, then the attributes
    values: np.ndarray

    def of(self, items: Items) -> Rated:
        """A photo that is rated on several lines gets their mean."""
        located, known = items.locate(self.photos), ~np.isnan(self.values)
        if unreadable := int(np.sum(located < 0)):
            log.warning("Ratings left out, as their photos cannot be read: %d.", unreadable)
        used = (located >= 0) & known.any(axis=1)
        rows, item = np.unique(located[used], return_inverse=True)
        sums, counts = np.zeros((2, len(rows), len(self.names)))
        np.add.at(sums, item, np.nan_to_num(self.values[used]))
        np.add.at(counts, item, known[used])
        if len(rows) < used.sum():
            log.info("Photos that are rated on several lines get their mean ratings.")
        means = sums / np.where(counts, counts, np.nan)
        if (scored := np.count_nonzero(counts[:, 0])) < LEAST_SCORES:
            raise InputError(
                f"{self.photos.path}: {scored} readable photos have a '{self.names[0]}'. "
                f"Training needs at least {LEAST_SCORES}, and does better with hundreds."
            )
        log.info(
            "Of %d photos, %d have a score and %d have attributes.",
            len(items.ids), scored, counts[:, 1:].any(axis=1).sum(),
        )  # fmt: skip
        return Rated(rows, means[:, 0], means[:, 1:])


def read_ratings(
    path: Path, score: str, attributes: Sequence[str], id_column: str | None = None
) -> Ratings:
    """An attribute is a column of numbers, or of yes and no."""
    table = read_table(path)
    columns = [table.column(name) for name in (score, *attributes)]
    names = [column.name for column in columns]
    if twice := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{path}: column '{twice[0]}' is named twice. Name it once.")
    values = [columns[0].numbers]
    values += [c.numbers if c.is_numeric else read_yes_no([c]).Y[:, 0] for c in columns[1:]]
    for column, numbers in zip(columns, values, strict=True):
        if len(np.unique(numbers[~np.isnan(numbers)])) < 2:
            raise InputError(
                f"{column.place()} needs at least two different values. An empty cell means "
                "unknown, so write 0 for no."
            )
    photos = table.column(id_column) if id_column else _photo_column(table, names)
    return Ratings(photos, names, np.column_stack(values))


def _photo_column(table: Table, rated: list[str]) -> Column:
    """The column of a usual name, a vague one such as `id` last; or else the first to spare."""
    usual = [table.column(name).name for name in reversed(ID_COLUMNS) if name in table]
    spare = [name for name in (*usual, *table.names) if name not in rated]
    if not spare:
        raise InputError(f"{table.path} has no column of photo names. Add one called `photo`.")
    return table.column(spare[0])
