"""The rows of a CSV, TSV or spreadsheet file, before any of them is known to be the header."""

import csv
import io
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from privml_cli.errors import InputError
from privml_cli.inputs.formats.text import read_text
from privml_cli.storage.archives import check_growth

SPREADSHEETS = {".xlsx", ".xlsm", ".xls", ".ods"}
SEPARATORS = "\t;|,"
SAMPLE_ROWS = 60

Line = tuple[int, list[str]]


@dataclass(frozen=True)
class Rows:
    """The rows that are not empty, each with its line number. A spreadsheet has no separator."""

    lines: Iterator[Line]
    separator: str = ""
    utf8: bytes = b""  #: all of a text file


def open_rows(path: Path, separator: str | None = None) -> Rows:
    if path.suffix.lower() in SPREADSHEETS:
        return Rows(_sheet_rows(path))
    text = read_text(path)
    # Excel writes, and obeys, a first line such as `sep=;`.
    if text[:4].lower() == "sep=" and text[5:6] in "\r\n":
        separator, text = text[4], text[5:]
    utf8 = text.encode()
    separator = separator or max(SEPARATORS, key=lambda s: _regularity(path, text[: 2**22], s))
    return Rows(_text_rows(path, utf8, separator), separator, utf8)


def _text_rows(path: Path, utf8: bytes, separator: str) -> Iterator[Line]:
    stream = io.TextIOWrapper(io.BytesIO(utf8), "utf-8")
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    try:
        yield from ((reader.line_num, row) for row in reader if any(map(str.strip, row)))
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}. Check the quotes.") from None


def _regularity(path: Path, start: str, separator: str) -> int:
    """How many of the first rows `separator` splits into the same number of cells."""
    if separator not in start:
        return 0
    try:
        rows = islice(_text_rows(path, start.encode(), separator), SAMPLE_ROWS)
        return max(Counter(len(row) for _, row in rows if len(row) > 1).values(), default=0)
    except InputError:
        return 0


def _sheet_rows(path: Path) -> Iterator[Line]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    path.stat()
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            check_growth(path, (member.file_size for member in archive.infolist()))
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
