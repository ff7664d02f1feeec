"""The one table of an Excel or OpenDocument workbook."""

import zipfile
from pathlib import Path

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from privml_cli.errors import InputError
from privml_cli.inputs.formats.grid import Grid, check_size
from privml_cli.storage.archives import check_growth

SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}


def read_workbook(path: Path) -> Grid:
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
    check_size(path, tables[0].total_height, tables[0].total_width)
    rows = tables[0].to_python(skip_empty_area=False) or [[""]]
    columns = [pa.array(map(_text, column), pa.string()) for column in zip(*rows, strict=True)]
    cells = pa.table(columns, names=list(map(str, range(len(columns)))))
    return Grid(cells, np.arange(1, len(rows) + 1), np.full(len(rows), len(columns)))


def _text(cell: object) -> str | None:
    return (str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)) or None
