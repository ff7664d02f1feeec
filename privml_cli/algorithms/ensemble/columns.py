"""A data frame or an array as one float matrix, in which categories are codes and gaps are NaN."""

from collections.abc import Sequence
from typing import Any

import numpy as np

#: For each column of categories in a data frame, by position: its values as text, in code order.
Levels = dict[int, list[str]]
MOST_CODES = 2**20


def learn_levels(table: Any, categorical: Sequence[int] | None) -> Levels:
    """A frame's categories are the columns named by position, and those that hold no numbers."""
    if not hasattr(table, "iloc"):
        return {}
    frame = table.to_frame() if table.ndim == 1 else table
    return {
        at: sorted(set(_as_text(column).dropna()))
        for at, (_, column) in enumerate(frame.infer_objects().items())
        if column.dtype.kind not in "biufmM" or at in listed(categorical)
    }


def coded(table: Any, levels: Levels) -> Any:
    """A frame of floats alone, with dates in days. A category that is not in `levels` is a gap."""
    if not (levels or hasattr(table, "iloc")):
        return table
    import pandas as pd

    frame = pd.DataFrame(table).infer_objects()
    for at, (_, column) in enumerate(frame.items()):
        if at in levels:
            codes = pd.Index(levels[at]).get_indexer(_as_text(column))
            frame.isetitem(at, np.where(codes < 0, np.nan, codes))
        elif column.dtype.kind == "M":
            frame.isetitem(at, days(column))
        elif column.dtype.kind == "m":
            frame.isetitem(at, column / pd.Timedelta(days=1))
    return frame


def days(moments: Any) -> np.ndarray:
    """Dates as days since 1970; numbers as they are."""
    import pandas as pd

    moments = pd.Series(moments).infer_objects()
    if moments.dtype.kind not in "biuf":
        start = pd.Timestamp(0, tz="UTC")
        moments = (pd.to_datetime(moments, utc=True) - start) / pd.Timedelta(days=1)
    return moments.to_numpy(float, na_value=np.nan)


def listed(categorical: Sequence[int] | None) -> list[int]:
    return [] if categorical is None else [int(column) for column in categorical]


def checked_codes(X: np.ndarray, categorical: Sequence[int] | None, levels: Levels) -> list[int]:
    """The columns of X that hold codes, once it is sure that they do."""
    columns = sorted({*listed(categorical), *levels})
    if columns and not 0 <= columns[0] <= columns[-1] < X.shape[1]:
        raise ValueError(f"The categorical columns must lie between 0 and {X.shape[1] - 1}.")
    codes = np.nan_to_num(X[:, columns])
    if np.any((codes < 0) | (codes >= MOST_CODES) | (codes % 1 != 0)):
        raise ValueError("A categorical column must hold codes 0, 1, 2 and so on, or NaN.")
    return columns


def _as_text(column: Any) -> Any:
    """Whole numbers read alike whether or not a gap has made their column one of floats."""
    column = column.astype("category")
    names = {
        value: str(int(value) if isinstance(value, float) and value.is_integer() else value)
        for value in column.cat.categories
    }
    return column.map(names).astype(object)
