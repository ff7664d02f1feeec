"""One column of a user's table, read as text or as numbers."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from privml_cli.errors import InputError
from privml_cli.inputs.numerals import (
    CURRENCIES,
    MISSING,
    NOTATIONS,
    decimal_mark,
    floats,
    looks_numeric,
    readings,
    with_marks_swapped,
)
from privml_cli.storage.formulas import unguarded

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

    @property
    def counts(self) -> np.ndarray:
        return np.bincount(self.of_row, minlength=len(self.texts))


@dataclass(frozen=True, eq=False)
class Column:
    """`written` is text, unless the file knows types, as Parquet and arrays do."""

    name: str
    written: pa.ChunkedArray | np.ndarray
    lines: np.ndarray
    path: Path
    separator: str = ""
    declared: str = ""  #: numeric or nominal, if the file says so
    is_guarded: bool = False  #: whether privml may have put apostrophes before formulas

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: np.ndarray) -> "Column":
        return replace(self, written=self.written.take(rows), lines=self.lines[rows])

    def place(self, row: int | None = None) -> str:
        line = "" if row is None else f":{self.lines[row]}"
        return f"{self.path}{line}: column '{self.name}'"

    def refusal(self, wrong: np.ndarray, problem: str) -> InputError:
        """An error that quotes the first of the cells that the mask `wrong` marks."""
        row = int(np.argmax(wrong))
        text = self.distinct.texts[self.distinct.of_row[row]]
        return InputError(f"{self.place(row)}: '{text:.60}' {problem}")

    @cached_property
    def strings(self) -> pa.ChunkedArray:
        """Each cell as it is written; null where it is empty."""
        cells = self.written
        if isinstance(cells, np.ndarray):
            plain = cells if cells.dtype.kind in "biufM" else cells.tolist()
            cells = pa.chunked_array([pa.array(plain, from_pandas=True)])
        try:
            return cells.cast(pa.string())
        except pa.ArrowException:
            raise InputError(f"{self.place()} holds neither numbers nor text. Remove it.") from None

    @cached_property
    def distinct(self) -> Distinct:
        trimmed = pc.utf8_trim_whitespace(self.strings.fill_null(""))
        encoded = trimmed.dictionary_encode().combine_chunks()
        texts = encoded.dictionary.to_pylist()
        return Distinct(
            list(map(unguarded, texts)) if self.is_guarded else texts, encoded.indices.to_numpy()
        )

    @cached_property
    def text(self) -> np.ndarray:
        return np.array(self.distinct.texts, np.dtypes.StringDType())[self.distinct.of_row]

    @cached_property
    def folded(self) -> np.ndarray:
        return self.each(fold)

    def each(self, change: Callable[[str], object]) -> np.ndarray:
        """`change` of each cell, worked out once for each distinct one."""
        return np.array([change(cell) for cell in self.distinct.texts])[self.distinct.of_row]

    def where(self, test: Callable[[str], bool], pattern: str) -> np.ndarray:
        """Which cells pass `test`. Only those in which Arrow finds `pattern` are tried."""
        texts = self.distinct.texts
        passed = pc.match_substring_regex(pa.array(texts, pa.string()), pattern).to_numpy(False)
        passed[passed] = [test(texts[number]) for number in np.flatnonzero(passed)]
        return passed[self.distinct.of_row]

    @cached_property
    def is_number(self) -> np.ndarray:
        """Which cells can be read as numbers."""
        return self.where(looks_numeric, r"^[^:/A-DF-Za-df-z]+$")

    @cached_property
    def missing(self) -> np.ndarray:
        if self._quick is not None:
            return np.isnan(self._quick)
        return self.where(lambda cell: fold(cell) in MISSING, r"^\D*$")

    def complete(self) -> "Column":
        """The column itself, if no cell is empty."""
        if "" in self.distinct.texts:
            row = int(np.argmax(self.text == ""))
            raise InputError(f"{self.place(row)}: the cell is empty. Fill it in.")
        return self

    @property
    def is_plain(self) -> bool:
        """Whether every cell is a number with no grouping or unit, or missing."""
        return self._quick is not None

    @cached_property
    def is_numeric(self) -> bool:
        if self.is_plain or self.declared == "numeric":
            return True
        return bool(np.sum(self.is_number) >= MOSTLY * np.sum(~self.missing))

    @cached_property
    def numbers(self) -> np.ndarray:
        """Floats, NaN where missing. The whole column decides what a comma or a point means."""
        return self.numbers_with(self.mark)

    @cached_property
    def mark(self) -> str:
        """The decimal mark that fits every cell."""
        if self._plain is None and self._quick is not None:
            return ","
        is_open = self.separator == ";" and not decimal_mark(self.strings)
        if self._plain is not None and not (is_open and self.holds(r"\.")):
            return "."
        return self._only_mark()

    def numbers_with(self, mark: str) -> np.ndarray:
        """Each cell by itself. `mark` decides those that can be read in two ways."""
        values = self._plain
        if values is not None and mark == "," and not self.is_typed and self.holds(r"\."):
            values = None
        elif values is None and mark == ",":
            values = self._quick
        if values is None:
            values = self.each(lambda cell: _value(cell, mark))
            if (wrong := np.isnan(values) & ~self.missing).any():
                raise self.refusal(wrong, "is not a number. Mend it or leave it empty.")
        if np.isinf(values).any():
            raise self.refusal(np.isinf(values), "is infinite. Leave it empty.")
        return values

    def is_copy_of(self, other: "Column") -> bool:
        """Whether it has the other's values wherever that has one, and these vary."""
        if self.is_plain and other.is_plain:
            ours, theirs = self.numbers, other.numbers
        elif self.is_plain or other.is_plain:
            return False
        else:
            ours, theirs = self.text, other.text
        given = ~other.missing
        return np.array_equal(ours[given], theirs[given]) and len(np.unique(theirs[given])) > 1

    def holds(self, pattern: str) -> bool:
        """Whether the regular expression is found in some cell."""
        return bool(pc.any(pc.match_substring_regex(self.strings, pattern)).as_py())

    @property
    def is_typed(self) -> bool:
        """Whether the file holds numbers as such, so that they have no spelling."""
        if isinstance(self.written, np.ndarray):
            return self.written.dtype.kind in "biuf"
        return pa.types.is_integer(self.written.type) or pa.types.is_floating(self.written.type)

    @cached_property
    def _plain(self) -> np.ndarray | None:
        """The values if every cell is missing or a number as programs write it."""
        return np.array(self.written, float) if self.is_typed else floats(self.strings)

    @cached_property
    def _quick(self) -> np.ndarray | None:
        """The same, or else the values if a decimal comma is all that keeps them from being so."""
        if self._plain is not None or decimal_mark(self.strings) != ",":
            return self._plain
        return floats(with_marks_swapped(self.strings))

    def _only_mark(self) -> str:
        texts, of_row = self.distinct.texts, self.distinct.of_row
        found = {n: readings(text) for n, text in enumerate(texts) if fold(text) not in MISSING}
        if len(signs := [sign for sign in CURRENCIES if any(sign in text for text in texts)]) > 1:
            raise self.refusal(
                self.each(lambda text: signs[1] in text),
                f"stands among amounts in {signs[0]}. Convert them to one currency.",
            )
        marks = set(NOTATIONS)
        for number, reading in found.items():
            if not (marks := marks & set(reading)):
                cause = "mixes decimal commas and points" if reading else "is not a number"
                raise self.refusal(of_row == number, f"{cause}. Mend it or leave it empty.")
        # Spreadsheets and comma-separated files use the point, unless a cell shows otherwise.
        if len(marks) == 2 and self.separator not in {",", ""}:
            for number, reading in found.items():
                is_doubtful = "," in texts[number] or self.separator == ";"
                if is_doubtful and reading["."] != reading[","]:
                    raise self.refusal(
                        of_row == number,
                        f"may be {reading['.']:g} or {reading[',']:g}. Save the table as .xlsx, "
                        "or with commas between cells and decimal points.",
                    )
        return max(marks)


def _value(cell: str, mark: str) -> float:
    found = readings(cell)
    return found.get(mark, next(iter(found.values()), np.nan))
