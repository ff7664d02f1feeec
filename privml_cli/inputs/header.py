"""Finds a grid's header and its rows of data, among titles, rules, units and totals."""

import logging
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats.grid import Grid
from privml_cli.inputs.numerals import MISSING, is_bound, looks_numeric
from privml_cli.storage.formulas import unguarded

log = logging.getLogger(__name__)
SAMPLE_ROWS = 60
SPACES, RULE = " \t\xa0", "-–—=`"
SUMMARIES = dict.fromkeys(["total", "totals", "grand total", "sum"], np.nansum) | dict.fromkeys(
    ["mean", "average"], np.nanmean
)


@dataclass(frozen=True)
class Placement:
    """Where a table lies in its grid."""

    grid: Grid
    header_row: int
    names: list[str]
    rows: np.ndarray
    is_empty: np.ndarray  #: for each of `rows`


def find_placement(path: Path, grid: Grid) -> Placement:
    """A blank line is no row, unless the table has one column. A row of empty cells is one."""
    sample = list(islice(grid.filled(), SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{path} is empty. Give a table with a header and some rows.")
    position = _header_position(first_rows := [cells for _, cells in sample])
    line, written = sample[position]
    names = [" ".join(unguarded(name).split()) for name in written]
    # Between commas, a decimal comma in each row would look the same.
    if grid.separator != "," and _heads_row_names(first_rows[position:]):
        names.insert(0, "")
    if all(looks_numeric(name) for name in names if name) and not counts_up(names):
        raise InputError(f"{path}:{line}: the table has no header. Add a line of column names.")
    header_row = int(np.searchsorted(grid.lines, line))
    rows = np.arange(header_row + 1, len(grid.lines))
    is_empty = _all_read(grid, rows, [], SPACES)
    if len(names) > 1:
        is_filler = is_empty & (grid.widths[rows] <= 1)
    else:
        is_filler = np.logical_and.accumulate((is_empty & (grid.widths[rows] == 0))[::-1])[::-1]
    is_filler |= _all_read(grid, rows, written, SPACES) | _are_rules(grid, rows, is_empty)
    rows, is_empty = rows[~is_filler], is_empty[~is_filler]
    if is_empty.all():
        raise InputError(f"{path} has a header but no rows.")
    _check_widths(path, grid, rows, len(names))
    is_data = ~np.isin(rows, _units_and_totals(path, grid, rows[~is_empty]))
    return Placement(grid, header_row, names, rows[is_data], is_empty[is_data])


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are row or column numbers, as data frames write them."""
    given = [cell for cell in cells if cell]
    return any(given == [str(i + first) for i in range(len(given))] for first in (0, 1))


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
        is_wide = reaches and 2 * len(places) >= widest
        if (is_wide or _heads_row_names(rows[position:])) and not is_comment:
            return position
    return 0


def _heads_row_names(rows: list[list[str]]) -> bool:
    """Whether the first row is a header as R's `write.table` writes it: one cell short."""
    header, *body = rows
    if len(header) < 2 or not all(header) or any(map(looks_numeric, header)):
        return False
    is_wider = {len(row) for row in body} == {len(header) + 1} and any(row[-1] for row in body)
    return is_wider and any(map(looks_numeric, body[0])) and not _are_column_numbers(body[0])


def _are_column_numbers(cells: list[str]) -> bool:
    """Whether the numbers after the first cell go up in ones, as years in a header do."""
    numbers = [cell for cell in cells[1:] if looks_numeric(cell)]
    if len(numbers) < 2 or not all(map(str.isdecimal, numbers)):
        return False
    return bool((np.diff(list(map(int, numbers))) == 1).all())


def _all_read(grid: Grid, rows: np.ndarray, texts: list[str], padding: str) -> np.ndarray:
    """Which of `rows` hold `texts` and then nothing, but for `padding`."""
    fitting = rows
    for position, column in enumerate(grid.cells.itercolumns()):
        if not len(fitting):
            break
        text = texts[position].strip(padding) if position < len(texts) else ""
        cells = pc.utf8_trim(column.take(fitting).fill_null(""), padding)
        fitting = fitting[pc.equal(cells, text).to_numpy()]
    return np.isin(rows, fitting)


def _are_rules(grid: Grid, rows: np.ndarray, is_empty: np.ndarray) -> np.ndarray:
    """Lines of dashes. A single dash in each cell is no rule, but a row of missing values."""
    is_rule = _all_read(grid, rows, [], SPACES + RULE) & ~is_empty
    for place, (_, cells) in zip(
        np.flatnonzero(is_rule), grid.take(rows[is_rule]).written(), strict=True
    ):
        is_rule[place] = any(len(cell.strip(SPACES)) > 2 for cell in cells)
    return is_rule


def _check_widths(path: Path, grid: Grid, rows: np.ndarray, width: int) -> None:
    for line, cells in grid.take(rows[grid.widths[rows] > width]).written():
        if any(map(str.strip, cells[width:])):
            raise InputError(
                f"{path}:{line}: this row has {len(cells)} cells, the header {width}. "
                "Quote any cell that holds the separator, or give every column a heading."
            )


def _units_and_totals(path: Path, grid: Grid, rows: np.ndarray) -> list[int]:
    """The first of `rows` if it holds units, and the last if it holds totals or means."""
    if len(rows) < 4:
        return []

    def numeric(among: np.ndarray) -> Iterator[tuple[int, Column]]:
        part = grid.take(among)
        columns = (Column("", c, part.lines, path, grid.separator) for c in part.cells.columns)
        return ((i, c) for i, c in enumerate(columns) if c.is_numeric and not c.missing.all())

    first, last = (_row(grid.cells, row) for row in rows[[0, -1]])
    found = {}
    if not any(looks_numeric(cell) or is_bound(cell) for cell in first):
        units = [first[i] for i, _ in numeric(rows[1:SAMPLE_ROWS])]
        named = sum(fold(unit) not in MISSING for unit in units)
        has_nothing_else = sum(map(bool, units)) == sum(map(bool, first)) < len(first)
        if named > 1 or (named and has_nothing_else):
            found[rows[0]] = "units"
    if summarise := SUMMARIES.get(next(filter(None, map(fold, last)), "").rstrip(":")):
        numbers = (c.numbers for i, c in numeric(rows[len(found) :]) if looks_numeric(last[i]))
        if any(np.isclose(n[-1], summarise(n[:-1]), rtol=0.01) for n in numbers):
            found[rows[-1]] = "totals"
    for row, what in found.items():
        log.info("%s:%d holds %s, not data, and is left out.", path, grid.lines[row], what)
    return list(found)


def _row(cells: pa.Table, row: int) -> list[str]:
    return [column[row].as_py() or "" for column in cells.itercolumns()]
