"""Numbers as programs write them, a column at a time, and as people do, a cell at a time."""

import re
import unicodedata
from contextlib import suppress
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "?", "-", "–", "—"}
CURRENCIES = "$€£¥"
GLANCE = 10  #: cells that are looked at before a whole column is tried
_PLAIN = re.compile(r"[-+]?([\d.]+(e[-+]?\d+)?|inf(inity)?|nan)")
_SWAP = bytes.maketrans(b".,", b",.")
_DECORATION = re.compile(rf"[\s'’{CURRENCIES}]")
_ACCOUNTING_MINUS = re.compile(r"\((.+)\)|(.+)-")
_BOUND = re.compile(r"[<>≤≥~≈]=?(.+)")
NOTATIONS = {
    ".": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(,\d{2,3})*,\d{3}|(?=\.\d))(\.\d*)?(e[-+]?\d+)?"),
    ",": re.compile(r"[-+]?(\d+|[1-9]\d{0,2}(\.\d{3})+|(?=,\d))(,\d*)?(e[-+]?\d+)?"),
}


def floats(cells: pa.ChunkedArray) -> np.ndarray | None:
    """The values, NaN where missing, if each other cell is a number as programs write it."""
    first = (cell.strip().lower() for cell in cells[:GLANCE].to_pylist() if cell)
    # A cast that fails still visits every cell, so most columns of text are spared it.
    if not all(cell in MISSING or _PLAIN.fullmatch(cell) for cell in first):
        return None
    with suppress(pa.ArrowInvalid):
        return _cast(cells)
    trimmed = pc.ascii_trim_whitespace(cells)
    with suppress(pa.ArrowInvalid):
        is_missing = pc.is_in(pc.ascii_lower(trimmed), pa.array(MISSING))
        return _cast(pc.if_else(is_missing, None, trimmed))
    return None


def _cast(cells: pa.ChunkedArray) -> np.ndarray:
    return cells.cast(pa.float64()).to_numpy().copy()  # Arrow's own memory is read-only


def with_marks_swapped(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Each comma becomes a point, and each point a comma."""

    def swapped(chunk: pa.Array) -> pa.Array:
        *layout, text = chunk.buffers()
        buffers = [*layout, pa.py_buffer(bytes(text or b"").translate(_SWAP))]
        return pa.Array.from_buffers(chunk.type, len(chunk), buffers, offset=chunk.offset)

    return pa.chunked_array(map(swapped, cells.chunks), cells.type)


def decimal_mark(cells: pa.ChunkedArray) -> str | None:
    """The mark of the first cell that can be read in only one way, if one comes soon."""
    found = (readings(cell.as_py()) for cell in islice(cells.drop_null(), GLANCE))
    return next((min(marks) for marks in found if len(marks) == 1), None)


def looks_numeric(cell: str) -> bool:
    return bool(readings(cell))


def is_bound(cell: str) -> bool:
    """Whether the cell is like `<12`: about a number, and yet none."""
    return bool((bound := _BOUND.fullmatch(cell)) and looks_numeric(bound[1]))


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
