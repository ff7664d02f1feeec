"""The rows of a text table or a workbook, whichever a file is."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from privml_cli.inputs.formats import workbooks
from privml_cli.inputs.formats.delimited import read_delimited
from privml_cli.inputs.formats.grid import Grid
from privml_cli.inputs.formats.grid import Line as Line


@dataclass(frozen=True)
class Rows:
    """The rows that are not empty, each with its line number. A workbook has no separator."""

    lines: Iterator[Line]
    separator: str


def read_grid(path: Path, separator: str | None = None) -> Grid:
    if path.suffix.lower() in workbooks.SUFFIXES:
        return workbooks.read_workbook(path)
    return read_delimited(path, separator)


def open_rows(path: Path, separator: str | None = None) -> Rows:
    grid = read_grid(path, separator)
    return Rows(grid.filled(), grid.separator)
