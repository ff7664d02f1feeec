"""The kinds of column. Each is learned once, and then reads every cell by itself."""

from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from privml_cli.inputs.categories import categories_of, codes_among
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.dates import date_order, days_since_1970, holds_dates
from privml_cli.inputs.id_columns import counts_rows, has_id_heading, holds_codes, is_whole
from privml_cli.inputs.numerals import is_bound
from privml_cli.inputs.yes_no import WORDS

#: A column keeps its commonest categories apart, and pools the others.
MOST_CATEGORIES = 1000
#: Among more than this many categories, one that occurs only once is pooled too.
FEW_CATEGORIES = 20
#: A value is far outside the training range if it misses it by this share of its width.
FAR = 0.5
DAYS_A_YEAR = 365.2425
MONDAY = 4  #: the first after 1970-01-01


@dataclass(frozen=True)
class Cells:
    """A column as read: one or more series of floats, and what to say of some of its rows."""

    series: list[np.ndarray]
    doubtful: np.ndarray
    remark: str


@dataclass(frozen=True)
class Range:
    low: float = -np.inf
    high: float = np.inf

    def is_far(self, values: np.ndarray) -> np.ndarray:
        margin = FAR * (self.high - self.low)
        return (values < self.low - margin) | (values > self.high + margin)

    def checked(self, series: list[np.ndarray]) -> Cells:
        return Cells(series, self.is_far(series[0]), "is far outside the training range")


@dataclass(frozen=True)
class Number(Range):
    word: ClassVar = "number"
    mark: str = ""  #: the decimal mark; a model that stored none goes by the column

    def parts(self) -> list[str]:
        return [""]

    def read(self, column: Column) -> Cells:
        if (self.low, self.high) == (0, 1) and not column.is_plain:
            column = _with_digits_for_words(column)
        values = column.numbers_with(self.mark or column.mark)
        if (is_far := self.is_far(values)).any() and not column.is_typed:
            others = column.numbers_with("," if self.mark == "." else ".")
            if (doubtful := is_far & ~self.is_far(others)).any():
                row = np.argmax(doubtful)
                raise column.refusal(
                    doubtful,
                    f"is {values[row]:g} as the training file spelled numbers, but only "
                    f"{others[row]:g} is near its values. Write it with a decimal '{self.mark}'.",
                )
        return self.checked([values])


@dataclass(frozen=True)
class Date(Range):
    word: ClassVar = "date"
    order: str = ""
    cycles: list[str] = field(default_factory=list)  #: those of weekday, season and hour that vary

    def parts(self) -> list[str]:
        waves = [f" ({cycle}, {wave})" for cycle in self.cycles for wave in ("sine", "cosine")]
        return ["", *waves, *([" (weekend)"] if "weekday" in self.cycles else [])]

    def read(self, column: Column) -> Cells:
        days = days_since_1970(column, self.order)
        turns = _turns(days)
        waves = [f(2 * np.pi * turns[cycle]) for cycle in self.cycles for f in (np.sin, np.cos)]
        weekend = np.where(np.isnan(days), np.nan, turns["weekday"] >= 5 / 7)
        return self.checked([days, *waves, *([weekend] if "weekday" in self.cycles else [])])


@dataclass(frozen=True)
class YesNo:
    word: ClassVar = "yes/no"

    def parts(self) -> list[str]:
        return [""]

    def read(self, column: Column) -> Cells:
        values = column.each(lambda text: WORDS.get(fold(text), np.nan)).astype(float)
        return Cells(
            [values],
            np.isnan(values) & ~column.missing,
            "is neither yes nor no, and counts as missing",
        )


@dataclass(frozen=True)
class Category:
    """Reads codes from 0. All of `rare` share the last."""

    word: ClassVar = "category"
    names: list[str]
    rare: list[str] = field(default_factory=list)

    @property
    def levels(self) -> list[str]:
        return [*self.names, "(rare)"] if self.rare else self.names

    def parts(self) -> list[str]:
        return [""]

    def read(self, column: Column) -> Cells:
        codes = np.minimum(codes_among(column, self.names + self.rare), len(self.names))
        is_new = codes < 0
        return Cells([np.where(is_new, np.nan, codes)], is_new, "is new, and counts as missing")


Kind = Number | Date | YesNo | Category


def kind_of(column: Column, is_time: bool = False) -> Kind | str:
    """The column's kind, or else why it is no feature."""
    if column.missing.all():
        return "is empty"
    if column.declared != "nominal" and holds_dates(column):
        return _date(column)
    if not is_time and counts_rows(column):
        return "counts the rows"
    is_coded = holds_codes(column) or (has_id_heading(column) and is_whole(column))
    is_nominal = column.declared == "nominal" and not set(column.distinct.texts) <= {"", "0", "1"}
    if is_time or (holds_quantities(column) and not (is_coded or is_nominal)):
        return number_kind(column)
    return _category(column)


def holds_quantities(column: Column) -> bool:
    """Whether the column is one of numbers. If some cells only come near, that is an error."""
    if column.is_plain or column.declared == "nominal":
        return column.is_plain
    is_number, is_near = column.is_number, column.where(is_bound, r"^[<>≤≥~≈]")
    if is_number.any() and is_near.any():
        raise column.refusal(is_near, "is not a number. Write one, or leave the cell empty.")
    numbers, texts = (
        len(np.unique(column.distinct.of_row[rows])) for rows in (is_number, ~is_number)
    )
    return column.is_numeric or numbers > max(FEW_CATEGORIES, 10 * texts)


def number_kind(column: Column) -> Number:
    return Number(float(np.nanmin(column.numbers)), float(np.nanmax(column.numbers)), column.mark)


def _date(column: Column) -> Date:
    """A cycle counts if the dates go round it twice, or a year once, and it varies among them."""
    days = days_since_1970(column, order := date_order(column))
    days = days[~np.isnan(days)]
    least = {"weekday": 14, "season": 365, "hour": 2}
    cycles = [
        c for c, turn in _turns(days).items() if np.ptp(days) >= least[c] and np.ptp(turn) > 0.02
    ]
    return Date(float(days.min()), float(days.max()), order, cycles)


def _turns(days: np.ndarray) -> dict[str, np.ndarray]:
    """How far each moment is through each cycle, from 0 to 1."""
    return {
        "weekday": (np.floor(days) - MONDAY) % 7 / 7,
        "season": days / DAYS_A_YEAR % 1,
        "hour": days % 1,
    }


def _category(column: Column) -> Kind | str:
    found = categories_of(column)
    if {WORDS.get(fold(name)) for name in found.names} == {0, 1}:
        return YesNo()
    counts = np.bincount(found.codes[found.codes >= 0])
    if len(counts) == 1 and counts.sum() == len(column):
        return "has one value"
    if len(counts) == counts.sum() > 2 or len(counts) > max(counts.sum() / 2, FEW_CATEGORIES):
        return "names the rows" if counts.max() == 1 else "has another text in most rows"
    is_rare = np.argsort(-counts, kind="stable").argsort() >= MOST_CATEGORIES
    if len(counts) > FEW_CATEGORIES:
        is_rare |= counts == 1
    names = np.array(found.names, object)
    return Category(names[~is_rare].tolist(), names[is_rare].tolist())


def _with_digits_for_words(column: Column) -> Column:
    return replace(column, written=column.each(lambda text: str(WORDS.get(fold(text), text))))
