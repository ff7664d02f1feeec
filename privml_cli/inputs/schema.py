"""Turns a table's columns into a matrix, the same way at training and at prediction."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.table import Table

MAX_CATEGORIES = 1000
ROW_NUMBER = re.compile(r"(.*[ _.])?id|index|row|unnamed: 0")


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
            if reason := _why_useless(column):
                notes.append(f"Column '{column.name}' {reason} and is left out.")
            elif column.is_numeric:
                columns[column.name] = None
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


def _why_useless(column: Column) -> str:
    given = int((~column.missing).sum())
    if not given:
        return "is empty"
    if column.is_numeric:
        is_counter = ROW_NUMBER.fullmatch(fold(column.name)) and len(column.categories) == given
        return "numbers the rows" if is_counter else ""
    distinct = len(column.categories)
    if distinct == 1 and given == len(column.lines):
        return "has one value"
    is_unique = distinct == given > 2 or distinct > max(given / 2, 20)
    return "has another text in most rows" if is_unique else ""


def _indicated(categories: list[str]) -> list[str]:
    """Two categories need only one indicator."""
    return categories[1:] if len(categories) == 2 else categories
