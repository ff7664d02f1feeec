"""Puts features on one scale, as methods built on distances need."""

from typing import Literal

import numpy as np

Scale = Literal["min-max", "unit", "tf-idf", "none"]
#: Products of multiples of this add up without rounding, so equal distances stay equal, and the
#: same neighbours are found on every processor.
GRAIN = 2.0**-20
MOSTLY_ZEROS = 0.8


def rescale(X: np.ndarray, scale: Scale = "min-max") -> np.ndarray:
    """Puts features on one scale, over all rows. No label is read.

    Parameters
    ----------
    X : ndarray
        A matrix, or an object array of bags. A missing value takes its column's mean.
    scale : {"min-max", "unit", "tf-idf", "none"}, default="min-max"
        "min-max" maps each column to 0..1 and "unit" each row to length 1. "tf-idf" is "unit" after
        each column is weighed by ln(rows / (1 + its non-zero rows)).

    Returns
    -------
    ndarray
        In the form of X.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import rescale
    >>> rescale(np.array([[0, 10], [1, np.nan], [4, 30]])).tolist()
    [[0.0, 0.0], [0.25, 0.5], [1.0, 1.0]]
    """
    if X.dtype == object:
        bags = np.split(rescale(np.concatenate(X), scale), np.cumsum([len(b) for b in X[:-1]]))
        return np.fromiter(bags, object, len(X))
    X = np.asarray(X, np.float64)
    if (missing := np.isnan(X)).any():
        X = np.where(missing, np.nansum(X, axis=0) / np.maximum((~missing).sum(axis=0), 1), X)
    if scale == "none":
        return X
    if scale == "min-max":
        X, size = X - X.min(axis=0), np.ptp(X, axis=0)
    else:
        if scale == "tf-idf":
            X = X * np.log(len(X) / (1 + np.count_nonzero(X, axis=0))).clip(min=0)
        size = np.linalg.norm(X, axis=1, keepdims=True)
    return np.round(X / (GRAIN * np.where(size > 0, size, 1))) * GRAIN


def looks_like_counts(X: np.ndarray) -> bool:
    """Whether a matrix is non-negative and mostly zeros, as counts of words are."""
    return bool(X.min() >= 0 and np.count_nonzero(X) <= (1 - MOSTLY_ZEROS) * X.size)
