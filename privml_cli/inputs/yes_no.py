"""Columns of yes and no, however they are spelled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column, fold

WORDS = dict.fromkeys(["yes", "y", "true", "t", "1", "1.0"], 1) | dict.fromkeys(
    ["no", "n", "false", "f", "0", "0.0"], 0
)
REMEDY = "Write 1 for yes and 0 for no, and leave unknown labels empty."


@dataclass(frozen=True)
class LabelMatrix:
    """`Y` is 1, 0 or NaN. `spellings[j]` is how column j writes no and yes."""

    Y: np.ndarray
    spellings: np.ndarray


def read_yes_no(columns: Sequence[Column]) -> LabelMatrix:
    """No is 0 or −1, but not both: beside 0, a −1 often stands for unknown."""
    values = np.column_stack([yes_or_no(column) for column in columns])
    if (values == 0).any() and len(negative := np.argwhere(values == -1)):
        row, position = negative[0]
        raise InputError(f"{columns[position].place(row)}: -1 may mean no or unknown. {REMEDY}")
    Y = values.clip(min=0)
    for column, y in zip(columns, Y.T, strict=True):
        if np.isnan(y).any() and not (y == 0).any():
            raise InputError(
                f"{column.place()} never says no, so there is nothing to learn it from. {REMEDY}"
            )

    def spelling(position: int, value: int) -> str:
        for other in (position, *range(len(columns))):
            if len(rows := np.flatnonzero(Y[:, other] == value)):
                return str(columns[other].text[rows[0]])
        return str(value)

    spellings = [[spelling(j, 0), spelling(j, 1)] for j in range(len(columns))]
    return LabelMatrix(Y, np.array(spellings))


def yes_or_no(column: Column) -> np.ndarray:
    """1 for yes, 0 or −1 for no, and NaN where missing."""
    if column.is_plain:
        values = column.numbers
    else:
        values = np.where(column.missing, np.nan, column.each(lambda t: WORDS.get(fold(t), np.inf)))
    if (wrong := ~np.isin(values, (-1, 0, 1)) & ~column.missing).any():
        raise column.refusal(wrong, f"is neither yes nor no. {REMEDY}")
    return values
