"""Approximate neighbours for large collections: each item looks only in the cells around it."""

import numpy as np

from privml_cli.algorithms.shared.neighbours import Neighbours, nearest_neighbours, without_self

#: Up to here the exact search takes no longer.
EXACT_UP_TO = 20_000
CELL_SIZE = 400
#: An item can be found from this many of the cells whose centres are nearest to it.
CELLS_AN_ITEM = 12
CENTRING_STEPS = 2


def close_neighbours(X: np.ndarray, k: int, rng: np.random.RandomState) -> Neighbours:
    """k near rows for each row of X: the nearest, or in a large set nearly always so."""
    if len(X) <= EXACT_UP_TO:
        return nearest_neighbours(X, k)
    cells = nearest_neighbours(_centres(X, rng), CELLS_AN_ITEM, X).indices
    order = np.argsort(cells, axis=None, kind="stable")
    indices, distances = np.empty((len(X), k), np.intp), np.empty((len(X), k))
    for entries in np.split(order, np.cumsum(np.bincount(cells.ravel()))[:-1]):
        around, place = np.divmod(entries, CELLS_AN_ITEM)
        own = around[place == 0]
        if len(around) <= k:
            around = np.arange(len(X))
        if len(own):
            found = without_self(nearest_neighbours(X[around], k + 1, X[own]), around, own)
            indices[own], distances[own] = found.indices, found.distances
    return Neighbours(indices, distances)


def _centres(X: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """Random rows, moved by a few steps of k-means on a sample."""
    sample = X[rng.permutation(len(X))[: len(X) // 10]]
    centres = sample[: len(X) // CELL_SIZE].copy()
    for _ in range(CENTRING_STEPS):
        cell = nearest_neighbours(centres, 1, sample).indices[:, 0]
        np.add.at(centres, cell, sample)  # with the old centre, so that no cell is empty
        centres /= 1 + np.bincount(cell, minlength=len(centres))[:, None]
    return centres
