"""One column of a user's table, read as text, numbers or categories."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from privml_cli.errors import InputError
from privml_cli.inputs.numerals import (
    MISSING,
    NOTATIONS,
    decimal_mark,
    floats,
    looks_numeric,
    readings,
    with_marks_swapped,
)

#: A column with at least this share of numbers is numeric, and its other cells are mistakes.
MOSTLY = 0.8


def fold(text: str) -> str:
    """Text without the differences that a reader would overlook: case, spacing, a full stop."""
    words = unicodedata.normalize("NFKC", text).replace("\u200b", "").split()
    return " ".join(words).casefold().removesuffix(".")


@dataclass(frozen=True)
class Distinct:
    """A column's texts in the order that they first come, and each row's position among them."""

    texts: list[str]
    of_row: np.ndarray


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    written: pa.ChunkedArray | np.ndarray
    lines: np.ndarray
    path: Path
    separator: str

    def place(self, row: int | None = None) -> str:
        line = "" if row is None else f":{self.lines[row]}"
        return f"{self.path}{line}: column '{self.name}'"

    @property
    def cells(self) -> np.ndarray:
        """Each cell as it is written."""
        return np.array(self._strings.fill_null("").to_numpy(), np.dtypes.StringDType())

    @cached_property
    def distinct(self) -> Distinct:
        trimmed = pc.utf8_trim_whitespace(self._strings.fill_null(""))
        encoded = trimmed.dictionary_encode().combine_chunks()
        return Distinct(encoded.dictionary.to_pylist(), encoded.indices.to_numpy())

    @cached_property
    def text(self) -> np.ndarray:
        return self._each(str)

    @cached_property
    def folded(self) -> np.ndarray:
        return self._each(fold)

    @cached_property
    def missing(self) -> np.ndarray:
        if self._quick is not None:
            return np.isnan(self._quick)
        return self._each(lambda cell: fold(cell) in MISSING)

    def complete(self) -> "Column":
        """The column itself, if no cell is empty."""
        if "" in self.distinct.texts:
            row = int(np.argmax(self.text == ""))
            raise InputError(f"{self.place(row)}: the cell is empty. Fill it in.")
        return self

    @cached_property
    def is_numeric(self) -> bool:
        if self._quick is not None:
            return True
        return bool(np.sum(self._each(looks_numeric)) >= MOSTLY * np.sum(~self.missing))

    @cached_property
    def numbers(self) -> np.ndarray:
        """Floats, NaN where missing. The whole column decides what a comma or a point means."""
        values = self._quick
        if values is None or self._may_group_thousands:
            values = np.full(len(self.lines), np.nan)
            values[~self.missing] = self._in_one_notation(np.flatnonzero(~self.missing))
        if len(infinite := np.flatnonzero(np.isinf(values))):
            raise InputError(f"{self.place(infinite[0])}: the number is infinite. Leave it empty.")
        return values

    @cached_property
    def categories(self) -> list[str]:
        """The distinct values in order, each in the spelling that it has first."""
        given = np.flatnonzero(~self._by_text(self.missing))
        _, first = np.unique(self._keys(self._plain is not None)[given], return_index=True)
        return [self.distinct.texts[position] for position in given[first]]

    def codes(self, categories: list[str]) -> np.ndarray:
        """Each cell's position in `categories`; NaN where it is missing and -1 where unknown."""
        numeric = self._plain is not None and all(map(looks_numeric, categories))
        known = {
            (readings(c).get(".") if numeric else fold(c)): i for i, c in enumerate(categories)
        }
        found = np.array([known.get(key, -1) for key in self._keys(numeric).tolist()])
        return np.where(self.missing, np.nan, found[self.distinct.of_row])

    def _keys(self, numeric: bool) -> np.ndarray:
        """For each distinct text, what those that mean the same have in common."""
        if numeric and self._plain is not None:
            return self._by_text(self._plain)
        return np.array([fold(text) for text in self.distinct.texts])

    def _by_text(self, values: np.ndarray) -> np.ndarray:
        """From a value for each row to one for each distinct text."""
        by_text = np.empty(len(self.distinct.texts), values.dtype)
        by_text[self.distinct.of_row] = values
        return by_text

    def _each(self, change: Callable[[str], object]) -> np.ndarray:
        """`change` of each cell, worked out once for each distinct one."""
        return np.array([change(cell) for cell in self.distinct.texts])[self.distinct.of_row]

    @cached_property
    def _strings(self) -> pa.ChunkedArray:
        if isinstance(self.written, pa.ChunkedArray):
            return self.written
        return pa.chunked_array([self.written.tolist()], pa.string())

    @cached_property
    def _plain(self) -> np.ndarray | None:
        """The values if every cell is missing or a number as programs write it."""
        return floats(self._strings)

    @cached_property
    def _quick(self) -> np.ndarray | None:
        """The same, or else the values if a decimal comma is all that keeps them from being so."""
        if self._plain is not None or decimal_mark(self._strings) != ",":
            return self._plain
        return floats(with_marks_swapped(self._strings))

    @property
    def _may_group_thousands(self) -> bool:
        """Whether points in threes may, as in a file with semicolons."""
        is_open = self.separator == ";" and not decimal_mark(self._strings)
        return is_open and bool(pc.any(pc.match_substring(self._strings, ".")).as_py())

    def _in_one_notation(self, rows: np.ndarray) -> list[float]:
        found = [readings(cell) for cell in self.text[rows].tolist()]
        marks = set(NOTATIONS)
        for row, reading in zip(rows, found, strict=True):
            if not (marks := marks & set(reading)):
                cause = "mixes decimal commas and points" if reading else "is not a number"
                raise InputError(
                    f"{self.place(row)}: '{self.text[row]}' {cause}. Mend it or leave it empty."
                )
        # Spreadsheets and comma-separated files use the point, unless a cell shows otherwise.
        if len(marks) == 2 and self.separator not in {",", ""}:
            for row, reading in zip(rows, found, strict=True):
                doubtful = "," in self.text[row] or self.separator == ";"
                if doubtful and reading["."] != reading[","]:
                    raise InputError(
                        f"{self.place(row)}: '{self.text[row]}' may be {reading['.']:g} or "
                        f"{reading[',']:g}. Save the table as .xlsx, or with commas between "
                        "cells and decimal points."
                    )
        return [reading[max(marks)] for reading in found]
