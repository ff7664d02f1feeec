"""Targets and privileged information of which some rows are missing."""

from typing import Any

import numpy as np
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.validation import validate_data

from privml_cli.algorithms.shared.privileged import moments


def validate_partly_labelled(
    estimator: Any,
    X: Any,
    y: Any,
    *,
    numeric: bool = True,
    multi_output: bool = False,
    allow_nan: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """X and y, checked as for `fit`. y may lack labels, and with `allow_nan` X may have gaps."""
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    finite = "allow-nan" if allow_nan else True
    X = validate_data(estimator, X, dtype=np.float64, ensure_all_finite=finite)
    dtype = np.float64 if numeric else None
    y = check_array(y, dtype=dtype, ensure_2d=False, ensure_all_finite="allow-nan", input_name="y")
    check_consistent_length(X, y)
    if not has_label(y).any():
        raise ValueError("Input y contains NaN only. At least one row needs a label.")
    return X, y if multi_output else column_or_1d(y, warn=True)


def has_label(y: np.ndarray) -> np.ndarray:
    """Which rows hold neither NaN nor None."""
    is_given = (y == y) & (np.not_equal(y, None) if y.dtype == object else True)  # type: ignore[call-overload]
    return is_given.reshape(len(y), -1).all(axis=1)


def annotated_rows(X_priv: np.ndarray) -> np.ndarray:
    """Which rows have some PI. If none has, a fit would silently be a plain one."""
    is_annotated = ~np.isnan(X_priv).all(axis=1)
    if not is_annotated.any():
        raise ValueError("X_priv is NaN throughout. At least one row needs to be annotated.")
    return is_annotated


def standardised(values: np.ndarray) -> np.ndarray:
    """Columns of mean 0 and deviation 1, with the mean in place of NaN."""
    mean, deviation = moments(values)
    return np.nan_to_num((values - mean) / deviation)
