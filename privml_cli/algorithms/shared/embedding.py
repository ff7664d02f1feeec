"""Ways to prepare features that use no labels."""

from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

#: From this many columns on, features are taken for a descriptor, whose direction alone counts.
DESCRIPTOR_WIDTH = 32


def is_descriptor(X: np.ndarray) -> bool:
    return X.shape[1] >= DESCRIPTOR_WIDTH


def unit_on_average(X: np.ndarray) -> np.ndarray:
    """X times the one number that gives its rows a mean squared length of 1."""
    return X / (np.sqrt(np.einsum("ij,ij->i", X, X).mean()) or 1)


def unit_rows(X: np.ndarray) -> np.ndarray:
    """X with each row at length 1. A row of zeros stays."""
    lengths = np.sqrt(np.einsum("ij,ij->i", X, X))
    return X / np.where(lengths > 0, lengths, 1)[:, None]


def unit_length(X: np.ndarray) -> np.ndarray:
    """Each row of a descriptor at length 1, and other rows at that length on average."""
    return unit_rows(X) if is_descriptor(X) else unit_on_average(X)


def leading_components(X: np.ndarray, count: int, random_state: Any) -> np.ndarray:
    """X along about its `count` leading principal axes; X itself if it is no wider than that."""
    if X.shape[1] <= count:
        return X
    left, values, _ = randomized_svd(X, min(count, len(X)), n_iter=2, random_state=random_state)
    return np.ascontiguousarray(left * values)
