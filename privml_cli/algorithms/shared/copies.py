"""Finds the copies of a row, so that a split can keep them on one side."""

from typing import Any

import numpy as np

#: Equal rows are copies if there are this many times more of them than chance explains.
BEYOND_CHANCE = 3
#: A row that is seen over this many times, and is over this share of all rows, is a common case.
COMMON_COUNT, COMMON_SHARE = 10, 0.02


def units_of(X: Any, groups: np.ndarray | None = None) -> np.ndarray | None:
    """The groups, joined wherever they hold copies of one row; None if there are neither.

    Where features take few values, different items have equal rows, and new items will too. Those
    are no copies: rows count as such only if their values, drawn column by column, would rarely
    meet. X may also hold images, or a bag of instances a row.
    """
    if not isinstance(X, np.ndarray) or (originals := _originals(X)) is None:
        return groups
    if groups is None:
        return originals
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    names, index = np.unique(groups, return_inverse=True)
    links = coo_array((np.ones(len(X)), (index, index[originals])), shape=(len(names),) * 2)
    return connected_components(links, directed=False)[1][index]


def _originals(X: np.ndarray) -> np.ndarray | None:
    """For each row the first that it is a copy of, or else itself; None if there is no copy."""
    is_numeric, first = X.dtype.kind in "biuf", np.arange(len(X))
    seen: dict[int, int] = {}
    for row in _sharing_a_sum(X) if is_numeric else range(len(X)):
        first[row] = seen.setdefault(hash(_content(X[row])), row)
    sizes = np.bincount(first, minlength=len(X))
    repeated = np.flatnonzero((sizes > 1) & (sizes <= max(COMMON_COUNT, COMMON_SHARE * len(X))))
    if len(repeated) and is_numeric:
        repeated = repeated[_beyond_chance(X.reshape(len(X), -1), repeated, sizes[repeated])]
    return np.where(np.isin(first, repeated), first, np.arange(len(X))) if len(repeated) else None


def _sharing_a_sum(X: np.ndarray) -> list[int]:
    """The only rows that can equal another."""
    sums = X.sum(axis=tuple(range(1, X.ndim)))
    _, index, counts = np.unique(sums, return_inverse=True, return_counts=True)
    return np.flatnonzero(counts[index] > 1).tolist()


def _content(row: Any) -> bytes:
    row = np.asarray(row)
    return (row + 0.0 if row.dtype.kind == "f" else row).tobytes()  # −0 equals 0


def _beyond_chance(X: np.ndarray, rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    expected, allowed = np.full(len(rows), float(len(X))), (sizes - 1) / BEYOND_CHANCE
    for column in X.T:
        _, index, counts = np.unique(column, return_inverse=True, return_counts=True)
        expected *= counts[index[rows]] / len(X)
        if np.all(expected < allowed):
            break
    return expected < allowed
