"""Exact nearest neighbours in tiles, so that no n x n matrix is ever built."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numba import njit

#: A tile of inner products that stays in the processor's cache.
TILE = (512, 1024)
ONE_TILE_UP_TO = 2048
STRIDE = 32


@dataclass(frozen=True)
class Neighbours:
    """For each query its k nearest items, nearest first; equal distances go by index."""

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

    Without `queries`, the rows of X are the queries, and none is its own neighbour. With
    `precomputed`, the queries are rows of distances to the items. Float32 input is searched in
    float32, which is twice as fast; anything else in float64.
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
        centre = X.mean(axis=0).round()
        X = X - centre
        asked = X if own else asked - centre
        offsets = np.einsum("ij,ij->i", X, X)
    indices = np.zeros((len(asked), k), np.intp)
    scores = np.full((len(asked), k), np.inf, dtype)
    # A small set is one tile, and the product of a matrix with itself takes half the work.
    height, width = (len(X),) * 2 if own and len(X) <= ONE_TILE_UP_TO else TILE
    weight = dtype(1 if precomputed else -2)
    for top, left in product(range(0, len(asked), height), range(0, len(X), width)):
        rows, columns = slice(top, top + height), slice(left, left + width)
        tile = asked[rows, columns].copy() if precomputed else asked[rows] @ X[columns].T
        skipped = top if own else -1
        _keep_nearest(tile, weight, offsets[columns], left, skipped, scores[rows], indices[rows])
    if precomputed:
        return Neighbours(indices, scores.astype(float))
    squares = scores + np.einsum("ij,ij->i", asked, asked)[:, None].astype(float)
    return Neighbours(indices, np.sqrt(squares.clip(min=0)))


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
    for i in range(len(tile)):
        for start in range(0, len(offsets), STRIDE):
            row, shift = tile[i, start : start + STRIDE], offsets[start : start + STRIDE]
            worst, nearer = scores[i, last], 0
            for j in range(len(row)):  # branch-free, so it is vectorised; most strides end here
                nearer += weight * row[j] + shift[j] < worst
            for j in range(len(row) if nearer else 0):
                score, item = weight * row[j] + shift[j], left + start + j
                if score < scores[i, last] and (top < 0 or item != top + i):
                    at = last
                    while at and scores[i, at - 1] > score:
                        scores[i, at], indices[i, at] = scores[i, at - 1], indices[i, at - 1]
                        at -= 1
                    scores[i, at], indices[i, at] = score, item
