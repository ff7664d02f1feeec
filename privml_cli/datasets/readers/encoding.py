"""Turns a table's columns into a matrix, the same way at training and at prediction."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.datasets.readers.table import Table
from privml_cli.errors import InputError

MAX_CATEGORIES = 1000


@dataclass(frozen=True)
class Encoding:
    """For each column its categories, or None if it holds numbers. Missing cells become NaN."""

    columns: dict[str, list[str] | None]
    notes: tuple[str, ...] = ()

    @classmethod
    def learn(cls, table: Table, names: Sequence[str]) -> "Encoding":
        """Columns that are empty, or that name each row, say nothing and are left out."""
        columns: dict[str, list[str] | None] = {}
        notes = []
        for column in map(table.column, names):
            if column.missing.all():
                notes.append(f"Column '{column.name}' is empty and is left out.")
            elif column.is_numeric:
                columns[column.name] = None
            elif len(column.categories) == (~column.missing).sum() > 2:
                notes.append(
                    f"Column '{column.name}' has another text in each row and is left out."
                )
            elif len(column.categories) > MAX_CATEGORIES:
                raise InputError(
                    f"{column.place()} has more than {MAX_CATEGORIES} different texts. "
                    "Ignore it, or make it the group."
                )
            else:
                columns[column.name] = column.categories
        return cls(columns, tuple(notes))

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each column of the matrix."""
        return tuple(
            f"{name}={category}" if categories else name
            for name, categories in self.columns.items()
            for category in (_indicated(categories) if categories else [""])
        )

    def apply(self, table: Table) -> np.ndarray:
        """One column a number and one a category; a category never seen gives zeros."""
        blocks = [np.empty((len(table), 0))]
        for name, categories in self.columns.items():
            if categories is None:
                blocks.append(table.column(name).numbers[:, None])
            else:
                codes = table.column(name).codes(categories)[:, None]
                shown = np.arange(len(categories))[-len(_indicated(categories)) :]
                blocks.append(np.where(np.isnan(codes), np.nan, codes == shown))
        return np.hstack(blocks)


def _indicated(categories: list[str]) -> list[str]:
    """Two categories need only one indicator."""
    return categories[1:] if len(categories) == 2 else categories
