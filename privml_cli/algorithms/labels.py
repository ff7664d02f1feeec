"""Targets of which some are missing."""

from typing import Any

import numpy as np
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.validation import validate_data


def validate_partly_labelled(estimator: Any, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
    """X and a numeric y as floats, checked as for `fit`. NaN in y marks a row without a label."""
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    X = validate_data(estimator, X, dtype=np.float64)
    y = check_array(
        y, dtype=np.float64, ensure_2d=False, ensure_all_finite="allow-nan", input_name="y"
    )
    check_consistent_length(X, y)
    if np.isnan(y).all():
        raise ValueError("Input y contains NaN only. At least one row needs a label.")
    return X, column_or_1d(y, warn=True)
