"""Columns of yes and no, however they are spelled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column

WORDS = dict.fromkeys(["yes", "y", "true", "t"], 1) | dict.fromkeys(["no", "n", "false", "f"], 0)
REMEDY = "Write 1 for yes and 0 for no, and leave unknown labels empty."


@dataclass(frozen=True)
class YesNo:
    """`Y` is 1, 0 or NaN. `spellings[j]` is how column j writes no and yes."""

    Y: np.ndarray
    spellings: np.ndarray


def read_yes_no(columns: Sequence[Column]) -> YesNo:
    """No is 0 or −1, but not both: beside 0, a −1 often stands for unknown."""
    values = np.column_stack([_values(column) for column in columns])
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

    return YesNo(Y, np.array([[spelling(j, 0), spelling(j, 1)] for j in range(len(columns))]))


def _values(column: Column) -> np.ndarray:
    if column.is_numeric:
        values = column.numbers
    else:
        words = [WORDS.get(word, np.inf) for word in column.folded.tolist()]
        values = np.where(column.missing, np.nan, words)
    if len(rows := np.flatnonzero(~np.isin(values, (-1, 0, 1)) & ~column.missing)):
        raise InputError(
            f"{column.place(rows[0])}: '{column.text[rows[0]]}' is neither yes nor no. {REMEDY}"
        )
    return values
