"""Numbers as programs write them, a column at a time, and as people do, a cell at a time."""

import re
import unicodedata

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

GLANCE = 20  #: cells that are looked at before a whole column is tried
_DECORATION = re.compile(r"[\s'’$€£¥]")
_ACCOUNTING_MINUS = re.compile(r"\((.+)\)|(.+)-")
NOTATIONS = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3}|(?=\.\d))(\.\d*)?(e[-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+|(?=,\d))(,\d*)?(e[-+]?\d+)?"),
}


def floats(cells: pa.ChunkedArray) -> np.ndarray | None:
    """The values, NaN for a null, if each cell is a number as programs write it."""
    try:
        cells[:GLANCE].cast(pa.float64())  # a cast that fails still visits every cell
        return cells.cast(pa.float64()).to_numpy().copy()  # Arrow's own memory is read-only
    except pa.ArrowInvalid:
        return None


def decimal_mark(cells: pa.ChunkedArray) -> str | None:
    """The mark of the first cell that can be read in only one way, if there is one."""
    found = map(readings, cells.to_pylist())
    return next((min(marks) for marks in found if len(marks) == 1), None)


def holds(cells: pa.ChunkedArray, mark: str) -> bool:
    return bool(pc.any(pc.match_substring(cells, mark)).as_py())


def looks_numeric(cell: str) -> bool:
    return bool(readings(cell))


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it."""
    text = _DECORATION.sub("", unicodedata.normalize("NFKC", cell).lower()).replace("−", "-")
    if negative := _ACCOUNTING_MINUS.fullmatch(text):
        text = f"-{negative[1] or negative[2]}"
    scale = 100 if text.endswith("%") else 1
    text = text.removesuffix("%")
    return {
        mark: float(text.replace(grouping, "").replace(mark, ".")) / scale
        for mark, grouping in (".,", ",.")
        if NOTATIONS[mark].fullmatch(text)
    }
