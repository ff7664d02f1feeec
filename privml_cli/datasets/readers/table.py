"""The one table reader: CSV, TSV and spreadsheets, as people really save them."""

import csv
import io
import logging
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

import numpy as np

from privml_cli.datasets.readers.column import MISSING, Column, fold, looks_numeric
from privml_cli.datasets.readers.text import MAX_BYTES, read_text
from privml_cli.errors import InputError, suggest

log = logging.getLogger(__name__)
SUMMARIES = dict.fromkeys(["total", "totals", "grand total", "sum"], np.nansum) | dict.fromkeys(
    ["mean", "average"], np.nanmean
)
SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
SEPARATORS = "\t;|,"
RULE = " -–—=`"
SAMPLE_ROWS = 60
MAX_CELLS = 500_000_000
CELLS_PER_BLOCK = 500_000

Line = tuple[int, list[str]]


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
    rows, separator = read_rows(path, separator)
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        raise InputError(f"{path} is empty. Give a table with a header and some rows.")
    start = _header_position([cells for _, cells in sample])
    line, header = sample[start][0], [" ".join(name.split()) for name in sample[start][1]]
    if all(looks_numeric(name) for name in header if name) and not _counts_up(header):
        raise InputError(f"{path}:{line}: the table has no header. Add a line of column names.")
    lines, cells = _body(path, chain(sample[start + 1 :], rows), sample[start][1])
    keep = _data_rows(path, lines, cells, separator)
    lines, cells = lines[keep], cells[:, keep]
    columns: dict[str, Column] = {}
    for position, name in enumerate(header):
        if repeats and fold(name) in columns:
            name = f"{name} (column {position + 1})"
        column = Column(name or f"column {position + 1}", cells[position], lines, path, separator)
        if not name and (column.missing.all() or _counts_up(column.text.tolist())):
            continue
        if fold(column.name) in columns:
            raise InputError(f"{path}:{line}: two columns are named '{name}'. Rename one.")
        columns[fold(column.name)] = column
    return Table(path, columns)


def read_rows(path: Path, separator: str | None = None) -> tuple[Iterator[Line], str]:
    """The rows that are not empty, each with its line number; and the separator between cells."""
    if path.suffix.lower() in SPREADSHEETS:
        return _sheet_rows(path), ""
    return _text_rows(path, separator)


def _text_rows(path: Path, separator: str | None) -> tuple[Iterator[Line], str]:
    text = read_text(path)
    # Excel writes, and obeys, a first line such as `sep=;`.
    if text[:4].lower() == "sep=" and text[5:6] in "\r\n":
        separator, text = text[4], text[5:]

    def rows(text: str, separator: str) -> Iterator[Line]:
        stream = io.StringIO(text, newline=None)
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
        try:
            yield from ((reader.line_num, row) for row in reader if any(map(str.strip, row)))
        except csv.Error as error:
            raise InputError(f"{path}:{reader.line_num}: {error}. Check the quotes.") from None

    def regularity(separator: str) -> tuple[int, int]:
        """How many of the first rows it splits into the same number of cells, and that number."""
        try:
            widths = Counter(len(row) for _, row in islice(rows(start, separator), SAMPLE_ROWS))
        except InputError:
            return 0, 0
        return max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))

    start = text[: 2**22]
    separator = separator or max(SEPARATORS, key=lambda s: regularity(s)[0])
    return rows(text, separator), separator


def _sheet_rows(path: Path) -> Iterator[Line]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    path.stat()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError(f"{path} unpacks to more than {MAX_BYTES >> 30} GB, the limit.")
    try:
        book = CalamineWorkbook.from_path(str(path))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except CalamineError as error:
        raise InputError(f"{path} is not a spreadsheet ({error}). Save it as .xlsx.") from None
    tables = [sheet for sheet in sheets if sheet.width > 1 and sheet.height > 1] or sheets[:1]
    if len(tables) > 1:
        names = [sheet.name for sheet in tables]
        raise InputError(f"{path} has several tables ({', '.join(names)}). Save one by itself.")
    for line, row in enumerate(tables[0].to_python(skip_empty_area=False), 1):
        cells = [str(c).removesuffix(".0") if isinstance(c, float) else str(c) for c in row]
        if any(map(str.strip, cells)):
            yield line, cells


def _header_position(rows: list[list[str]]) -> int:
    """The first row that is about as wide as the table; those above it are titles."""
    filled = [[i for i, cell in enumerate(row) if cell.strip()] for row in rows]
    last = Counter(places[-1] for places in filled).most_common(1)[0][0]
    widest = max(len(places) for places in filled)
    for position, places in enumerate(filled):
        is_comment = rows[position][0].startswith("# ") and position + 1 < len(rows)
        if places[-1] >= last and 2 * len(places) >= widest and not is_comment:
            return position
    return 0


def _body(path: Path, rows: Iterator[Line], header: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """The line number of each row, and the cells with one column a row of the array."""
    width = len(header)
    lines: list[int] = []
    blocks = []
    while block := list(islice(rows, CELLS_PER_BLOCK // width + 1)):
        block = [(line, cells) for line, cells in block if cells != header and not _is_rule(cells)]
        for line, cells in block:
            if any(map(str.strip, cells[width:])):
                raise InputError(
                    f"{path}:{line}: this row has {len(cells)} cells, the header {width}. "
                    "Quote any cell that holds the separator."
                )
            cells[:] = cells[:width] + [""] * (width - len(cells))
        lines += (line for line, _ in block)
        if len(lines) * width > MAX_CELLS:
            raise InputError(f"{path} has more than {MAX_CELLS:,} cells. Save it as .npz instead.")
        if block:
            blocks.append(np.array([cells for _, cells in block], np.dtypes.StringDType()).T)
    if not lines:
        raise InputError(f"{path} has a header but no rows.")
    return np.array(lines), np.concatenate(blocks, axis=1)


def _is_rule(cells: list[str]) -> bool:
    """Whether the row is only dashes or the like, drawn for the eye."""
    return not (cells[0].strip(RULE) or "".join(cells).strip(RULE))


def _data_rows(path: Path, lines: np.ndarray, cells: np.ndarray, separator: str) -> slice:
    """All rows but a first one of units, and a last one of totals or means."""
    if len(lines) < 4:
        return slice(None)

    def between(rows: slice) -> Iterator[tuple[int, Column]]:
        columns = (Column("", column[rows], lines[rows], path, separator) for column in cells)
        return ((i, c) for i, c in enumerate(columns) if c.is_numeric and not c.missing.all())

    first, last = cells[:, 0].tolist(), cells[:, -1].tolist()
    has_units = False
    if not any(map(looks_numeric, first)):
        units = [first[i] for i, _ in between(slice(1, SAMPLE_ROWS))]
        has_units = sum(fold(unit) not in MISSING for unit in units) > 1
    has_summary = False
    if summarise := SUMMARIES.get(next(filter(None, map(fold, last)), "").rstrip(":")):
        numbers = (column.numbers for _, column in between(slice(int(has_units), None)))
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
