"""Ways to prepare features that use no labels."""

from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd


def unit_rows(X: np.ndarray) -> np.ndarray:
    """X with each row at length 1. A row of zeros stays."""
    lengths = np.sqrt(np.einsum("ij,ij->i", X, X))
    return X / np.where(lengths > 0, lengths, 1)[:, None]


def leading_components(X: np.ndarray, count: int, random_state: Any) -> np.ndarray:
    """X along about its `count` leading principal axes; X itself if it is no wider than that."""
    if X.shape[1] <= count:
        return X
    left, values, _ = randomized_svd(X, min(count, len(X)), n_iter=2, random_state=random_state)
    return np.ascontiguousarray(left * values)
