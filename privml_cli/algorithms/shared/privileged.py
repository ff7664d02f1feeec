"""What all estimators with privileged information (PI) share."""

from typing import Any, ClassVar

import numpy as np


class PrivilegedMixin:
    """Asks for `X_priv`, so that GridSearchCV, cross_validate and Pipeline route and slice it."""

    __metadata_request__fit: ClassVar[dict[str, bool]] = {"X_priv": True}


def check_privileged(X_priv: Any, rows: int, *, allow_nan: bool = False) -> np.ndarray:
    """`X_priv` as a float matrix with one row for each row of X."""
    from sklearn.utils import check_array  # readers of files use `moments` alone

    if X_priv is None:
        raise ValueError(
            "This estimator needs privileged information: call fit(X, y, X_priv=...). "
            "It never falls back to a plain fit."
        )
    finite = "allow-nan" if allow_nan else True
    X_priv = check_array(
        X_priv, dtype=np.float64, ensure_2d=False, ensure_all_finite=finite, input_name="X_priv"
    )
    if len(X_priv) != rows:
        raise ValueError(f"X_priv has {len(X_priv)} rows, but X has {rows}.")
    return X_priv.reshape(rows, -1)


def moments(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and deviation, ignoring NaN. A constant column gets deviation 1."""
    known = ~np.isnan(values)
    count = np.maximum(known.sum(axis=0), 1)
    mean = np.sum(values, axis=0, where=known, dtype=np.float64) / count
    squares = np.square(values - mean.astype(values.dtype))
    deviation = np.sqrt(np.sum(squares, axis=0, where=known, dtype=np.float64) / count)
    noise = 10 * np.finfo(values.dtype).eps * np.abs(mean)
    return mean, np.where(deviation > noise, deviation, 1.0)
