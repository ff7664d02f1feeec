"""CSV and its kin, through Arrow's parser."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from privml_cli.errors import InputError
from privml_cli.inputs.formats.grid import Grid, check_size
from privml_cli.inputs.formats.text import read_text

SEPARATORS = "\t;|,"
SAMPLE_LINES = 60
BYTES_PER_BLOCK = 2**24


def read_delimited(path: Path, separator: str | None = None) -> Grid:
    """Rows may differ in length. By default the separator is the one that splits most alike."""
    text = read_text(path)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if declared := re.match(r"sep=([\t -~])\n", text, re.I):  # Excel writes and obeys this line
        separator, text = declared[1], text[declared.end() - 1 :]
    if separator == " ":
        text = re.sub(r"(?m)^[ \t]+|[ \t]+$", "", re.sub(r"[ \t]+", " ", text))
    utf8 = (text if text.endswith("\n") else f"{text}\n").encode()
    ends = np.flatnonzero(np.frombuffer(utf8, np.uint8) == ord("\n"))
    start = utf8[: ends[:SAMPLE_LINES][-1] + 1].splitlines(keepends=True)
    sample = b"".join(line.replace(b'"', b"") if line.count(b'"') % 2 else line for line in start)
    widths = {s: _usual_width(sample, s) for s in separator or SEPARATORS}
    separator = max(widths, key=lambda s: widths[s][1])
    width, is_blank = widths[separator][0], np.diff(ends, prepend=-1) == 1
    check_size(path, len(ends), width)
    if b' "' in utf8 or _has_open_quotes(utf8, ends):
        utf8 = _with_checked_quotes(path, utf8, separator)
    cells, counts = _all_rows(path, utf8, separator, width)
    lines = np.arange(1, len(cells) + 1)
    if len(cells) < len(ends):
        breaks = sum(pc.count_substring(c.fill_null(""), "\n").to_numpy() for c in cells.columns)
        lines += np.cumsum(breaks) - breaks
    return Grid(cells, lines, np.where(is_blank[lines - 1], 0, counts), separator)


def _rows_of_width(
    utf8: bytes, separator: str, width: int
) -> tuple[pa.Table, list[csv.InvalidRow]]:
    """The rows that have that many cells, blank lines among them, and then the others."""
    names, others = [str(position) for position in range(width)], []

    def set_aside(row: csv.InvalidRow) -> str:
        others.append(row)
        return "skip"

    cells = csv.read_csv(
        pa.py_buffer(utf8),
        csv.ReadOptions(use_threads=False, block_size=BYTES_PER_BLOCK, column_names=names),
        csv.ParseOptions(
            delimiter=separator, newlines_in_values=True, ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(
            check_utf8=False, column_types=dict.fromkeys(names, pa.string()), null_values=[""],
            strings_can_be_null=True,
        ),
    )  # fmt: skip
    return cells, others


def _usual_width(sample: bytes, separator: str) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it."""
    _, split = _rows_of_width(sample, separator, 1)
    return max(
        Counter(row.actual_columns for row in split).items(), key=lambda n: n[1], default=(1, 0)
    )


def _all_rows(path: Path, utf8: bytes, separator: str, width: int) -> tuple[pa.Table, np.ndarray]:
    """Every row, padded to the longest, and how many cells each had."""
    try:
        cells, others = _rows_of_width(utf8, separator, width)
    except pa.ArrowInvalid:
        raise InputError(
            f"{path} has a row of over {BYTES_PER_BLOCK >> 20} MB, the limit. Check the quotes."
        ) from None
    counts = np.full(len(cells) + len(others), width)
    if not others:
        return cells, counts
    places = np.array([row.number - 1 for row in others])
    counts[places] = [row.actual_columns for row in others]
    check_size(path, len(counts), widest := max(width, counts.max()))
    padded = "".join(f"{r.text}{separator * (widest - r.actual_columns)}\n" for r in others)
    parts = [_rows_of_width(padded.encode(), separator, widest)[0], cells]
    order = np.argsort(np.append(places, np.delete(np.arange(len(counts)), places)))
    return pa.concat_tables(parts, promote_options="default").take(order), counts


def _has_open_quotes(utf8: bytes, ends: np.ndarray) -> bool:
    """Whether some line has an odd number of quotation marks."""
    if b'"' not in utf8:
        return False
    quotes = np.flatnonzero(np.frombuffer(utf8, np.uint8) == ord('"'))
    return bool((np.searchsorted(quotes, ends) % 2).any())


def _with_checked_quotes(path: Path, utf8: bytes, separator: str) -> bytes:
    """Arrow knows no space before a quoted cell, and lets an open quote swallow later rows."""
    inside = b"[^%s\n]" % re.escape(separator.encode())
    quoted = re.compile(rb'(?<!%s) *+("(?:[^"]++|"")*+)("%s*+)?' % (inside, inside))

    def checked(cell: re.Match[bytes]) -> bytes:
        if cell[2] is None or (b"\n" in cell[1] and cell[2].strip() != b'"'):
            line = utf8.count(b"\n", 0, cell.start()) + 1
            raise InputError(
                f"{path}:{line}: a quotation mark opens a cell on line {line}, and none closes it. "
                "Close it, or remove it."
            )
        return cell[1] + cell[2]

    return quoted.sub(checked, utf8)
