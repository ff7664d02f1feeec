"""Columns of a data set's own files, which a user may have opened and saved again."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats.rows import Line

HEADER_WITHIN = 10
IDS = range(2**31)
REMEDY = "Add the release's own file again."


def on_scale(column: Column, low: float, high: float) -> np.ndarray:
    """Ratings, NaN where missing. A spreadsheet in another language may turn 0.833 into 833."""
    if len(wrong := np.flatnonzero((column.numbers < low) | (column.numbers > high))):
        raise InputError(
            f"{column.place(wrong[0])}: '{column.text[wrong[0]]}' is not from {low} to {high}. "
            f"{REMEDY}"
        )
    return column.numbers


def whole_numbers(column: Column, allowed: range = IDS) -> np.ndarray:
    values = on_scale(column, allowed[0], allowed[-1])
    if len(wrong := np.flatnonzero(values != np.floor(values))):
        raise InputError(f"{column.place(wrong[0])}: expected a whole number. {REMEDY}")
    return values.astype(int)


def header_with(path: Path, rows: Iterator[Line], name: str) -> list[str]:
    """Reads `rows` up to the one that has a cell `name`."""
    for _, cells in islice(rows, HEADER_WITHIN):
        if any(fold(cell) == fold(name) for cell in cells):
            return cells
    raise InputError(f"{path} has no column '{name}'. {REMEDY}")


def named_cells(path: Path, rows: Iterator[Line], names: Sequence[str]) -> list[Line]:
    """Each row's cells under `names`. Unlike a table's, a row may be longer than the header."""
    header = header_with(path, rows, names[0])
    places = {fold(name): place for place, name in enumerate(header)}
    if absent := [name for name in names if fold(name) not in places]:
        raise InputError(f"{path} has no column '{absent[0]}'. {REMEDY}")
    wanted, padding = [places[fold(name)] for name in names], [""] * len(header)
    padded = ((line, cells + padding) for line, cells in rows if cells != header)
    if found := [(line, [cells[place] for place in wanted]) for line, cells in padded]:
        return found
    raise InputError(f"{path} has a header but no rows. {REMEDY}")
