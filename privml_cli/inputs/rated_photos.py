"""A user's table of photo ratings: a score and perhaps attributes, any of which may be empty."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.id_columns import ID_HEADINGS
from privml_cli.inputs.items import Items
from privml_cli.inputs.joining import id_candidates, item_rows, mean_by_item, note_left_out
from privml_cli.inputs.kinds import holds_quantities
from privml_cli.inputs.table import Source, Table, read_table
from privml_cli.inputs.yes_no import read_yes_no

log = logging.getLogger(__name__)
LEAST_SCORES = 5
#: A vague heading, such as `id`, comes last.
PHOTO_HEADINGS = ID_HEADINGS[::-1]


@dataclass(frozen=True)
class Ratings:
    table: Table
    id_name: str | None
    names: list[str]  #: of the score, then the attributes
    values: np.ndarray

    def count_photos(self) -> int:
        """How many are named, before any is read."""
        columns = id_candidates(self.table, self.id_name, self.names, PHOTO_HEADINGS)
        return len(columns[0].distinct.texts) if columns else 0

    def of(self, items: Items) -> Dataset:
        """The rated items, with their mean attributes as PI and their rows of `items` as ids."""
        located = item_rows(
            self.table, items, self.id_name, self.names, PHOTO_HEADINGS, may_lack=True
        )
        note_left_out(items, located, self.table.path)
        rows, means = mean_by_item(located, self.values)
        known = ~np.isnan(means)
        if (scored := known[:, 0].sum()) < LEAST_SCORES:
            raise InputError(
                f"{self.table.path}: {scored} readable photos have a '{self.names[0]}'. "
                f"Training needs at least {LEAST_SCORES}, and does better with hundreds."
            )
        log.info(
            "Of %d photos, %d have a score and %d have attributes.",
            len(items.ids), scored, known[:, 1:].any(axis=1).sum(),
        )  # fmt: skip
        names = {"target_names": tuple(self.names[:1]), "priv_names": tuple(self.names[1:])}
        X = items.X if len(rows) == len(items.X) else items.X[rows]
        return Dataset(X, means[:, 0], means[:, 1:], ids=rows, **names)  # type: ignore[arg-type]


def read_ratings(
    source: Source, score: str, attributes: Sequence[str], id_column: str | None = None
) -> Ratings:
    """An attribute is a column of numbers, or of yes and no."""
    table = read_table(source, empty_rows=True)
    only = table.names[0] if table.arrays and len(table.names) == 1 else score
    names = [table.column(only).name, *table.like(attributes)]
    if names[0] in names[1:]:
        raise InputError(f"{table.path}: column '{names[0]}' is named twice. Name it once.")
    columns = list(map(table.column, names))
    values = [columns[0].numbers]
    values += [c.numbers if holds_quantities(c) else read_yes_no([c]).Y[:, 0] for c in columns[1:]]
    for column, numbers in zip(columns, values, strict=True):
        if len(np.unique(numbers[~np.isnan(numbers)])) < 2:
            raise InputError(
                f"{column.place()} needs at least two different values. An empty cell means "
                "unknown, so write 0 for no."
            )
    return Ratings(table, id_column, names, np.column_stack(values))
