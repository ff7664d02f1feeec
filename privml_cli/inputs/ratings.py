"""A user's table of photo ratings: a score and perhaps attributes, any of which may be empty."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.items import ID_COLUMNS, Items
from privml_cli.inputs.joining import columns_like, id_candidates, item_rows, note_left_out
from privml_cli.inputs.table import Table, read_table
from privml_cli.inputs.yes_no import read_yes_no

log = logging.getLogger(__name__)
LEAST_SCORES = 5
#: A vague heading, such as `id`, comes last.
PHOTO_COLUMNS = ID_COLUMNS[::-1]


@dataclass(frozen=True)
class Rated:
    """The items that have a rating, and for each its score and attributes; NaN where unknown."""

    rows: np.ndarray
    score: np.ndarray
    attributes: np.ndarray


@dataclass(frozen=True)
class Ratings:
    table: Table
    id_name: str | None
    names: list[str]  #: of the score, then the attributes
    values: np.ndarray

    def count_photos(self) -> int:
        """How many are named, before any is read."""
        columns = id_candidates(self.table, self.id_name, self.names, PHOTO_COLUMNS)
        return len(np.unique(columns[0].text)) if columns else 0

    def of(self, items: Items) -> Rated:
        """A photo that is rated on several lines gets their mean."""
        located = item_rows(self.table, items, self.id_name, self.names, PHOTO_COLUMNS)
        note_left_out(items, located, self.table.path)
        known = ~np.isnan(self.values)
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
                f"{self.table.path}: {scored} readable photos have a '{self.names[0]}'. "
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
    names = [table.column(score).name, *columns_like(attributes, table.names, path)]
    if names[0] in names[1:]:
        raise InputError(f"{path}: column '{names[0]}' is named twice. Name it once.")
    columns = list(map(table.column, names))
    values = [columns[0].numbers]
    values += [c.numbers if c.is_numeric else read_yes_no([c]).Y[:, 0] for c in columns[1:]]
    for column, numbers in zip(columns, values, strict=True):
        if len(np.unique(numbers[~np.isnan(numbers)])) < 2:
            raise InputError(
                f"{column.place()} needs at least two different values. An empty cell means "
                "unknown, so write 0 for no."
            )
    return Ratings(table, id_column, names, np.column_stack(values))
