"""The one table reader: CSV, TSV and spreadsheets, as people really save them."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, suggest
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats.body import Body, read_body
from privml_cli.inputs.formats.rows import SAMPLE_ROWS, open_rows
from privml_cli.inputs.numerals import MISSING, looks_numeric

log = logging.getLogger(__name__)
SUMMARIES = dict.fromkeys(["total", "totals", "grand total", "sum"], np.nansum) | dict.fromkeys(
    ["mean", "average"], np.nanmean
)


@dataclass(frozen=True)
class Table:
    """Named columns. Names are matched whatever their letter case and spacing."""

    path: Path
    columns: dict[str, Column]

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns.values()]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())).lines)

    def __contains__(self, name: str) -> bool:
        return fold(name) in self.columns

    def column(self, name: str) -> Column:
        if name not in self:
            raise InputError(f"{self.path} has no column '{name}'. {suggest(name, self.names)}")
        return self.columns[fold(name)]


def read_table(path: Path, separator: str | None = None, *, repeats: bool = False) -> Table:
    """Read a table with a header. Titles above it, empty rows and empty columns are passed over.

    With `repeats`, a name may head several columns, and the later ones get their position added.
    """
    rows = open_rows(path, separator)
    sample = list(islice(rows.lines, SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{path} is empty. Give a table with a header and some rows.")
    start = _header_position([cells for _, cells in sample])
    line, header = sample[start][0], [" ".join(name.split()) for name in sample[start][1]]
    if all(looks_numeric(name) for name in header if name) and not _counts_up(header):
        raise InputError(f"{path}:{line}: the table has no header. Add a line of column names.")
    rest = chain(sample[start + 1 :], rows.lines)
    body = read_body(path, replace(rows, lines=rest), sample[start])
    body = body[_data_rows(path, body, rows.separator)]
    columns: dict[str, Column] = {}
    for position, name in enumerate(header):
        if repeats and fold(name) in columns:
            name = f"{name} (column {position + 1})"
        cells = body.cells.column(position)
        column = Column(name or f"column {position + 1}", cells, body.lines, path, rows.separator)
        if not name and (column.missing.all() or _counts_up(column.text.tolist())):
            continue
        if fold(column.name) in columns:
            raise InputError(f"{path}:{line}: two columns are named '{name}'. Rename one.")
        columns[fold(column.name)] = column
    return Table(path, columns)


def _header_position(rows: list[list[str]]) -> int:
    """The first row that is about as wide as the table; those above it are titles."""
    filled = [[i for i, cell in enumerate(row) if cell.strip()] for row in rows]
    last = Counter(places[-1] for places in filled).most_common(1)[0][0]
    widest = max(len(places) for places in filled)
    for position, places in enumerate(filled):
        below = rows[position + 1] if position + 1 < len(rows) else []
        is_comment = rows[position][0].startswith("# ") and below
        ends_unnamed = len(places) == widest - 1 > 1 and len(rows[position]) > last
        reaches = places[-1] >= last or (ends_unnamed and any(map(looks_numeric, below)))
        if reaches and 2 * len(places) >= widest and not is_comment:
            return position
    return 0


def _data_rows(path: Path, body: Body, separator: str) -> slice:
    """All rows but a first one of units, and a last one of totals or means."""
    lines, cells = body.lines, body.cells.columns
    if len(lines) < 4:
        return slice(None)

    def between(rows: slice) -> Iterator[tuple[int, Column]]:
        columns = (Column("", column[rows], lines[rows], path, separator) for column in cells)
        return ((i, c) for i, c in enumerate(columns) if c.is_numeric and not c.missing.all())

    first, last = ([column[row].as_py() or "" for column in cells] for row in (0, -1))
    has_units = False
    if not any(map(looks_numeric, first)):
        units = [first[i] for i, _ in between(slice(1, SAMPLE_ROWS))]
        has_units = sum(fold(unit) not in MISSING for unit in units) > 1
    has_summary = False
    if summarise := SUMMARIES.get(next(filter(None, map(fold, last)), "").rstrip(":")):
        columns = between(slice(int(has_units), None))
        numbers = (column.numbers for i, column in columns if looks_numeric(last[i]))
        has_summary = any(np.isclose(n[-1], summarise(n[:-1]), rtol=0.01) for n in numbers)
    for is_there, line, what in (
        (has_units, lines[0], "units"),
        (has_summary, lines[-1], "totals"),
    ):
        if is_there:
            log.info("%s:%d holds %s, not data, and is left out.", path, line, what)
    return slice(int(has_units), -1 if has_summary else None)


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells are row or column numbers, as data frames write them."""
    given = [cell for cell in cells if cell]
    return any(given == [str(i + first) for i in range(len(given))] for first in (0, 1))
