"""Parquet files and data frames, as named Arrow columns of their own types."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from privml_cli.errors import InputError
from privml_cli.inputs.formats.grid import check_size
from privml_cli.storage.archives import ALWAYS_ALLOWED_ARRAY_BYTES, check_growth

Named = tuple[str, pa.ChunkedArray]
#: What pandas calls an index that has no name.
UNNAMED_INDEX = "__index_level_0__"


def read_parquet(path: Path) -> list[Named]:
    from pyarrow import parquet

    path.stat()
    try:
        with parquet.ParquetFile(path) as file:
            about = file.metadata
            check_size(path, about.num_rows, about.num_columns)
            sizes = (about.row_group(n).total_byte_size for n in range(about.num_row_groups))
            check_growth(path, sizes, ALWAYS_ALLOWED_ARRAY_BYTES)
            return list(_flat(file.read()))
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} cannot be read as Parquet ({error}). Save it again.") from None


def frame_columns(frame: Any) -> list[Named]:
    """The columns of a pandas or Polars frame, or of a series. An index of names is one of them."""
    if hasattr(frame, "to_frame"):
        frame = frame.to_frame(frame.name or "y")
    if not hasattr(frame, "select_dtypes"):
        return list(_flat(pa.table(frame)))
    mixed = [name for name, cells in frame.items() if _holds_text(cells)]
    frame = frame.astype(dict.fromkeys(mixed, "string")).rename(columns=str)
    if frame.columns.has_duplicates:
        raise InputError("Two columns of the data frame have the same name. Rename one.")
    return list(_flat(pa.Table.from_pandas(frame)))


def _holds_text(cells: Any) -> bool:
    return cells.dtype == object and any(isinstance(cell, str) for cell in cells)


def _flat(table: pa.Table) -> Iterator[Named]:
    """A column of vectors gives one for each place, and a list of texts one text."""
    table = table.flatten()
    for name, cells in zip(table.column_names, table.columns, strict=True):
        if not hasattr(cells.type, "value_field"):
            yield "" if name == UNNAMED_INDEX else name, cells
        elif pa.types.is_floating(cells.type.value_type):
            for place in range(pc.max(pc.list_value_length(cells)).as_py() or 0):
                yield f"{name}{place + 1}", pc.list_element(cells, place)
        else:
            yield name, pc.binary_join(cells.cast(pa.list_(pa.string())), "; ")
