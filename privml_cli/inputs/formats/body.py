"""The cells under a table's header, by column, without the rows that only guide the eye."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from privml_cli.errors import InputError
from privml_cli.inputs.formats.rows import Line, Rows

RULE = " \t\xa0-–—=`"
MAX_CELLS = 500_000_000
CELLS_PER_BLOCK = 500_000
BYTES_PER_BLOCK = 2**24


@dataclass(frozen=True)
class Body:
    lines: np.ndarray  #: each row's line number
    cells: pa.Table  #: all text, and null where a cell is empty

    def __getitem__(self, rows: slice) -> "Body":
        return Body(self.lines[rows], self.cells[rows])


def read_body(path: Path, rows: Rows, header: Line) -> Body:
    """The rows after `header`, at which `rows` stands. A short row gets empty cells."""
    names = [str(position) for position in range(len(header[1]))]
    body = _at_once(path, rows, header[0], names) or _row_by_row(path, rows.lines, names)
    body = _without_fillers(body, header[1])
    if not len(body.lines):
        raise InputError(f"{path} has a header but no rows.")
    return body


def _at_once(path: Path, rows: Rows, header: int, names: list[str]) -> Body | None:
    """Through Arrow's parser, if each line is one full row and no space pads a quotation mark."""
    utf8 = rows.utf8
    if not utf8 or (b'"' in utf8 and b' "' in utf8) or not rows.separator.isascii():
        return None
    last = int(np.count_nonzero(np.frombuffer(utf8, np.uint8)[:-1] == ord("\n"))) + 1
    _check_size(path, last - header, len(names))
    try:
        cells = csv.read_csv(
            pa.py_buffer(utf8),
            csv.ReadOptions(block_size=BYTES_PER_BLOCK, skip_rows=header, column_names=names),
            csv.ParseOptions(
                delimiter=rows.separator, newlines_in_values=True, ignore_empty_lines=False
            ),
            csv.ConvertOptions(
                check_utf8=False,
                column_types=dict.fromkeys(names, pa.string()),
                null_values=[""],
                strings_can_be_null=True,
            ),
        )
    except pa.ArrowInvalid:
        return None
    return Body(np.arange(header, last) + 1, cells) if len(cells) == last - header else None


def _row_by_row(path: Path, rows: Iterator[Line], names: list[str]) -> Body:
    width, schema = len(names), pa.schema(dict.fromkeys(names, pa.string()))
    lines: list[int] = []
    blocks = []
    while block := list(islice(rows, CELLS_PER_BLOCK // width + 1)):
        for line, cells in block:
            if any(map(str.strip, cells[width:])) and "".join(cells).strip(RULE):
                raise InputError(
                    f"{path}:{line}: this row has {len(cells)} cells, the header {width}. "
                    "Quote any cell that holds the separator."
                )
        lines += (line for line, _ in block)
        _check_size(path, len(lines), width)
        columns = zip_longest(names, *(cells[:width] for _, cells in block))
        blocks.append(
            pa.record_batch([[c or None for c in cells] for _, *cells in columns], schema)
        )
    return Body(np.array(lines, int), pa.Table.from_batches(blocks, schema))


def _without_fillers(body: Body, header: list[str]) -> Body:
    """Less the rows that are empty, are only dashes or the like, or repeat the header."""
    blank = repeated = np.arange(len(body.lines))
    for name, column in zip(header, body.cells.itercolumns(), strict=True):
        if not len(blank) + len(repeated):
            break
        blank = blank[_reads(column.take(blank), "", RULE)]
        repeated = repeated[_reads(column.take(repeated), name.strip(" "), " ")]
    if not len(fillers := np.union1d(blank, repeated)):
        return body
    kept = np.delete(np.arange(len(body.lines)), fillers)
    return Body(body.lines[kept], body.cells.take(kept))


def _reads(cells: pa.ChunkedArray, text: str, padding: str) -> np.ndarray:
    return pc.equal(pc.utf8_trim(cells.fill_null(""), padding), text).to_numpy()


def _check_size(path: Path, rows: int, width: int) -> None:
    if rows * width > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells. Save it as .npz instead.")
