"""The cells of a text table or a sheet, before any row is known to be the header."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa

from privml_cli.errors import InputError

MAX_CELLS = 500_000_000
ROWS_PER_BLOCK = 64

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Grid:
    cells: pa.Table  #: all text, and null where a cell is empty
    lines: np.ndarray  #: the line on which each row begins
    widths: np.ndarray  #: how many cells each row has; a blank line has none
    separator: str = ""  #: a sheet has none

    def take(self, rows: np.ndarray) -> "Grid":
        is_run = len(rows) and rows[-1] - rows[0] + 1 == len(rows)
        cells = self.cells.slice(rows[0], len(rows)) if is_run else self.cells.take(rows)
        return Grid(cells, self.lines[rows], self.widths[rows], self.separator)

    def written(self) -> Iterator[Line]:
        """Every row as it stands in the file."""
        start, size = 0, ROWS_PER_BLOCK
        while len(widths := self.widths[start : start + size]):
            block = self.cells.slice(start, size).columns[: max(widths.max(), 1)]
            rows = np.column_stack([column.fill_null("").to_numpy() for column in block])
            for line, row, width in zip(self.lines[start:], rows, widths, strict=False):
                yield int(line), row[:width].tolist()
            start, size = start + size, min(2 * size, 2**22 // len(block) + 1)

    def filled(self) -> Iterator[Line]:
        """The rows that are not empty."""
        for line, cells in self.written():
            if any(map(str.strip, cells)):
                yield line, [cell.lstrip(" ") for cell in cells]


def check_size(path: Path, rows: int, width: int) -> None:
    if rows * width > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells. Save it as .npz instead.")
