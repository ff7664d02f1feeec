"""One column of a user's table, read as text, numbers or categories."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "—"}
#: A column with at least this share of numbers is numeric, and its other cells are mistakes.
MOSTLY = 0.8
_DECORATION = re.compile(r"[\s'’$€£¥]")
_ACCOUNTING_MINUS = re.compile(r"\((.+)\)|(.+)-")
_NOTATIONS = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3}|(?=\.\d))(\.\d*)?(e[-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+|(?=,\d))(,\d*)?(e[-+]?\d+)?"),
}


def fold(text: str) -> str:
    """Text without the differences that a reader would overlook: case, spacing, a full stop."""
    words = unicodedata.normalize("NFKC", text).replace("\u200b", "").split()
    return " ".join(words).casefold().removesuffix(".")


def looks_numeric(cell: str) -> bool:
    return bool(_readings(cell))


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: np.ndarray
    lines: np.ndarray
    path: Path
    separator: str

    def place(self, row: int | None = None) -> str:
        line = "" if row is None else f":{self.lines[row]}"
        return f"{self.path}{line}: column '{self.name}'"

    @cached_property
    def text(self) -> np.ndarray:
        return np.array([cell.strip() for cell in self.cells.tolist()])

    @cached_property
    def folded(self) -> np.ndarray:
        distinct, index = np.unique(self.text, return_inverse=True)
        return np.array([fold(cell) for cell in distinct])[index]

    @cached_property
    def missing(self) -> np.ndarray:
        if self._plain is not None:
            return np.isnan(self._plain)
        return np.isin(self.folded, list(MISSING))

    def complete(self) -> "Column":
        """The column itself, if no cell is empty."""
        if len(empty := np.flatnonzero(self.text == "")):
            raise InputError(f"{self.place(empty[0])}: the cell is empty. Fill it in.")
        return self

    @cached_property
    def is_numeric(self) -> bool:
        if self._plain is not None:
            return True
        given = self.text[~self.missing].tolist()
        return sum(map(looks_numeric, given)) >= MOSTLY * len(given)

    @cached_property
    def numbers(self) -> np.ndarray:
        """Floats, NaN where missing. The whole column decides what a comma or a point means."""
        values = self._plain
        # In a file with semicolons, points in threes may group thousands: take the careful way.
        if values is None or self.separator == ";":
            values = np.full(len(self.cells), np.nan)
            values[~self.missing] = self._in_one_notation(np.flatnonzero(~self.missing))
        if len(infinite := np.flatnonzero(np.isinf(values))):
            raise InputError(f"{self.place(infinite[0])}: the number is infinite. Leave it empty.")
        return values

    @cached_property
    def categories(self) -> list[str]:
        """The distinct values in order, each in the spelling that it has first."""
        rows = np.flatnonzero(~self.missing)
        _, first = np.unique(self._keys[rows], return_index=True)
        return self.text[rows[first]].tolist()

    def codes(self, categories: list[str]) -> np.ndarray:
        """Each cell's position in `categories`; NaN where it is missing and -1 where unknown."""
        numeric = self._plain is not None and all(map(looks_numeric, categories))
        known = {
            (_readings(c).get(".") if numeric else fold(c)): i for i, c in enumerate(categories)
        }
        keys = self._keys if numeric else self.folded
        return np.where(self.missing, np.nan, [known.get(key, -1) for key in keys.tolist()])

    @property
    def _keys(self) -> np.ndarray:
        return self.folded if self._plain is None else self._plain

    @cached_property
    def _plain(self) -> np.ndarray | None:
        """The values if every cell is empty or a number as programs write it: the fast way."""
        values, given = np.full(len(self.cells), np.nan), self.cells.astype(bool)
        try:
            values[given] = (self.cells if given.all() else self.cells[given]).astype(float)
        except ValueError:
            return None
        # Python reads the name 1_2 as the number 12.
        is_name = (
            not np.any(values > np.floor(values)) and (np.strings.find(self.cells, "_") >= 0).any()
        )
        return None if is_name else values

    def _in_one_notation(self, rows: np.ndarray) -> list[float]:
        readings = [_readings(cell) for cell in self.text[rows].tolist()]
        marks = set(_NOTATIONS)
        for row, reading in zip(rows, readings, strict=True):
            if not (marks := marks & set(reading)):
                cause = "mixes decimal commas and points" if reading else "is not a number"
                raise InputError(
                    f"{self.place(row)}: '{self.text[row]}' {cause}. Mend it or leave it empty."
                )
        # Spreadsheets and comma-separated files use the point, unless a cell shows otherwise.
        if len(marks) == 2 and self.separator not in {",", ""}:
            for row, reading in zip(rows, readings, strict=True):
                doubtful = "," in self.text[row] or self.separator == ";"
                if doubtful and reading["."] != reading[","]:
                    raise InputError(
                        f"{self.place(row)}: '{self.text[row]}' may be {reading['.']:g} or "
                        f"{reading[',']:g}. Save the table as .xlsx, or with commas between "
                        "cells and decimal points."
                    )
        return [reading[max(marks)] for reading in readings]


def _readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it."""
    text = _DECORATION.sub("", unicodedata.normalize("NFKC", cell).lower()).replace("−", "-")
    if negative := _ACCOUNTING_MINUS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%")
    return {
        mark: float(text.replace(grouping, "").replace(mark, ".")) / scale
        for mark, grouping in (".,", ",.")
        if _NOTATIONS[mark].fullmatch(text)
    }
