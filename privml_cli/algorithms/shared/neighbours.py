"""Exact nearest neighbours in tiles, so that no n x n matrix is ever built."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from privml_cli.compiling import njit

#: A tile of inner products that stays in the processor's cache.
TILE = (512, 1024)
ONE_TILE_UP_TO = 2048
GROUPS = 64  #: a multiple of the widest vector


@dataclass(frozen=True)
class Neighbours:
    """For each query its k nearest items, nearest first; equal distances go by index.

    Parameters
    ----------
    indices : ndarray of shape (n_queries, k)
        The items' row numbers.
    distances : ndarray of shape (n_queries, k)
        Their distances from the query.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import Neighbours
    >>> pair = Neighbours(np.array([[1], [0]]), np.array([[2.5], [2.5]]))
    >>> pair.indices.shape
    (2, 1)
    """

    indices: np.ndarray
    distances: np.ndarray


def nearest_neighbours(
    X: np.ndarray,
    k: int,
    queries: np.ndarray | None = None,
    *,
    precomputed: bool = False,
) -> Neighbours:
    """The k rows of X nearest to each query, by Euclidean distance.

    Parameters
    ----------
    X : ndarray of shape (n_items, n_features)
        The items. Float32 is searched in float32, which is twice as fast; anything else in float64.
    k : int
        How many neighbours.
    queries : ndarray, default=None
        By default the rows of X, and then none is its own neighbour.
    precomputed : bool, default=False
        Whether the queries are rows of distances to the items.

    Returns
    -------
    Neighbours
        Their row numbers and distances, nearest first.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import nearest_neighbours
    >>> X = np.array([[0.0], [1.0], [3.0]])
    >>> nearest_neighbours(X, 1).indices.tolist()
    [[1], [0], [1]]
    """
    own = queries is None
    if not 0 < k <= len(X) - own:
        raise ValueError(f"Cannot find {k} neighbours among {len(X) - own} items.")
    dtype: type[np.floating] = np.float32 if X.dtype == np.float32 else np.float64
    X = np.asarray(X, dtype)
    asked = X if queries is None else np.asarray(queries, dtype)
    if precomputed:
        offsets = np.zeros(len(X), dtype)
    else:
        # Centring guards the precision; a whole-numbered centre keeps ties among integers exact.
        if (centre := X.mean(axis=0).round()).any():
            X = X - centre
            asked = X if own else asked - centre
        offsets = np.einsum("ij,ij->i", X, X)
    indices = np.zeros((len(asked), k), np.intp)
    scores = np.empty((len(asked), k), dtype)
    # A small set is one tile, and the product of a matrix with itself takes half the work.
    height, width = (len(X),) * 2 if own and len(X) <= ONE_TILE_UP_TO else TILE
    weight = dtype(1 if precomputed else -2)
    for top, left in product(range(0, len(asked), height), range(0, len(X), width)):
        rows, columns = slice(top, top + height), slice(left, left + width)
        tile = asked[rows, columns] if precomputed else asked[rows] @ X[columns].T
        tile = np.ascontiguousarray(tile)
        if left == 0:
            scores[rows] = _ceilings(tile, weight, offsets[columns], k + own)
        skipped = top if own else -1
        _keep_nearest(tile, weight, offsets[columns], left, skipped, scores[rows], indices[rows])
    if precomputed:
        return Neighbours(indices, scores.astype(float))
    squares = scores + np.einsum("ij,ij->i", asked, asked)[:, None].astype(float)
    return Neighbours(indices, np.sqrt(squares.clip(min=0)))


def without_self(found: Neighbours, items: np.ndarray, queries: np.ndarray) -> Neighbours:
    """`found` among the rows `items` for the rows `queries`, as rows and without the query's own.

    Where a query is not in its list, the last entry goes.
    """
    rows = items[found.indices]
    others = np.argsort(rows == queries[:, None], axis=1, kind="stable")[:, :-1]
    return Neighbours(*(np.take_along_axis(a, others, 1) for a in (rows, found.distances)))


def _ceilings(tile: np.ndarray, weight: np.floating, offsets: np.ndarray, k: int) -> np.ndarray:
    """For each row, a score just above the best of k groups of items. Few others are below it."""
    least = np.full((len(tile), GROUPS * (1 + 2 * k // GROUPS)), np.inf, tile.dtype)
    _keep_least(tile, weight, offsets, least)
    return np.nextafter(np.sort(least)[:, k - 1 : k], np.inf)


@njit(cache=True, nogil=True)
def _keep_least(
    tile: np.ndarray, weight: np.floating, offsets: np.ndarray, least: np.ndarray
) -> None:
    """Deal each row's items out to groups, like cards, and keep each group's least score."""
    groups = least.shape[1]
    for i in range(len(tile)):
        for start in range(0, len(offsets), groups):
            for group in range(min(groups, len(offsets) - start)):
                j = np.uintp(start + group)  # known not to be negative, so the loop is vectorised
                least[i, group] = min(least[i, group], weight * tile[i, j] + offsets[j])


@njit(cache=True, nogil=True)
def _keep_nearest(
    tile: np.ndarray,
    weight: np.floating,
    offsets: np.ndarray,
    left: int,
    top: int,
    scores: np.ndarray,
    indices: np.ndarray,
) -> None:
    """Merge a tile into each row's sorted list. Row i skips item `top + i`, unless top is -1."""
    last = scores.shape[1] - 1
    words = np.zeros(len(offsets) // 8 + 1, np.uint64)
    nearer = words.view(np.uint8)
    found = np.empty(len(nearer), np.intp)
    for i in range(len(tile)):
        worst, count = scores[i, last], 0
        for j in range(len(offsets)):
            nearer[j] = weight * tile[i, j] + offsets[j] < worst
        for word in range(len(words)):  # eight flags at a time, as few are set
            if words[word]:
                for j in range(8 * word, 8 * word + 8):
                    found[count] = j
                    count += nearer[j]
        end = last if left else 0  # the first free place, or else the last
        for j in found[:count]:
            score, item = weight * tile[i, j] + offsets[j], left + j
            if score < scores[i, last] and (top < 0 or item != top + i):
                at, end = end, min(end + 1, last)
                while at and scores[i, at - 1] > score:
                    scores[i, at], indices[i, at] = scores[i, at - 1], indices[i, at - 1]
                    at -= 1
                scores[i, at], indices[i, at] = score, item
