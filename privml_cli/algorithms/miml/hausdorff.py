"""Hausdorff distances between bags, from tiles of one matrix product."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from privml_cli.algorithms.miml.base import StackedBags
from privml_cli.compiling import njit

#: Instances along each side of a tile that stays in the processor's cache.
TILE = 256
MAX_PAIRS = 30_000**2


def bag_distances(
    bags: Sequence[Any] | np.ndarray,
    others: Sequence[Any] | np.ndarray | None = None,
    kind: Literal["average", "max"] = "average",
) -> np.ndarray:
    """The Hausdorff distance from each of `bags` to each of `others`.

    It is taken over the distances from every instance of either bag to the nearest of the other.

    Parameters
    ----------
    bags : sequence of array-like
        Each bag is a matrix with a row an instance.
    others : sequence of array-like or None, default=None
        The bags to compare with; by default `bags` again.
    kind : {"average", "max"}, default="average"
        Whether the mean or the greatest of those distances is taken.

    Returns
    -------
    ndarray of shape (bags, others)
        The distances.

    Examples
    --------
    >>> from privml_cli.algorithms import bag_distances
    >>> bag_distances([[[0], [1]]], [[[0], [5]]]), bag_distances([[[0], [1]]], [[[0], [5]]], "max")
    (array([[1.25]]), array([[4.]]))
    """
    if kind not in {"average", "max"}:
        raise ValueError(f"kind must be 'average' or 'max', not {kind!r}.")
    A = StackedBags.of(bags)
    B = A if others is None else StackedBags.of(others)
    if len(A) * len(B) > MAX_PAIRS:
        raise ValueError(f"More than {MAX_PAIRS:,} pairs of bags. OFMIML needs no distances.")
    # Two more columns let one product give ‖a − b‖². A whole-numbered centre keeps ties exact.
    centre = B.instances.mean(axis=0).round()
    a, b = A.instances - centre, B.instances - centre
    left = np.column_stack([-2 * a, np.ones(len(a)), np.einsum("ij,ij->i", a, a)])
    right = np.column_stack([b, np.einsum("ij,ij->i", b, b), np.ones(len(b))])
    distances = np.empty((len(A), len(B)))
    column_groups = _groups(B)
    for number, (top, bottom) in enumerate(_groups(A)):
        rows = A.starts[top : bottom + 1]
        for first, last in column_groups[number if B is A else 0 :]:
            columns = B.starts[first : last + 1]
            tile = left[rows[0] : rows[-1]] @ right[columns[0] : columns[-1]].T
            block = _reduce(tile, rows - rows[0], columns - columns[0], kind == "max")
            distances[top:bottom, first:last] = block
            if B is A:
                distances[first:last, top:bottom] = block.T
    return distances


def _groups(stack: StackedBags) -> list[tuple[int, int]]:
    """Runs of whole bags with about TILE instances each."""
    _, firsts = np.unique(stack.starts[:-1] // TILE, return_index=True)
    return list(pairwise([*firsts, len(stack)]))


def _reduce(tile: np.ndarray, rows: np.ndarray, columns: np.ndarray, greatest: bool) -> np.ndarray:
    """Bag distances from squared instance distances; `rows` and `columns` delimit the bags."""
    to_rows = _directed(tile, rows, columns, greatest)
    to_columns = _directed(tile.T.copy(), columns, rows, greatest).T
    if greatest:
        return np.maximum(to_rows, to_columns)
    return (to_rows + to_columns) / (np.diff(rows)[:, None] + np.diff(columns))


@njit(cache=True, nogil=True, fastmath=True)
def _directed(
    tile: np.ndarray, rows: np.ndarray, columns: np.ndarray, greatest: bool
) -> np.ndarray:
    """The sum or the greatest, over each column bag, of the distances to each row bag."""
    found = np.empty((len(rows) - 1, len(columns) - 1))
    nearest = np.empty(tile.shape[1])
    for bag in range(len(found)):
        for j in range(len(nearest)):
            nearest[j] = tile[rows[bag], j]
        for i in range(rows[bag] + 1, rows[bag + 1]):
            row = tile[i]
            for j in range(len(nearest)):
                nearest[j] = min(nearest[j], row[j])
        for j in range(len(nearest)):
            nearest[j] = np.sqrt(max(nearest[j], 0.0))
        for other in range(found.shape[1]):
            total = 0.0
            for j in range(columns[other], columns[other + 1]):
                total = max(total, nearest[j]) if greatest else total + nearest[j]
            found[bag, other] = total
    return found
