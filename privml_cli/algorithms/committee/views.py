"""The features that the committee's ridge models see, and the graph that smooths them."""

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from privml_cli.algorithms.shared.cells import close_neighbours
from privml_cli.algorithms.shared.embedding import (
    leading_components,
    unit_length,
    unit_on_average,
)
from privml_cli.algorithms.shared.graph import neighbour_graph
from privml_cli.algorithms.shared.kernels import Kernel, Nystrom
from privml_cli.compiling import njit

COMPONENTS = 256
LANDMARKS = 384
NEIGHBOURS = 10
ORDERING_COLUMNS = 32
#: A constant column of this size acts as an intercept that the ridge penalty hardly touches.
INTERCEPT = 3


def embed(X: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """The centred rows X at about length 1, along their leading components."""
    return leading_components(unit_length(X).astype(np.float32, copy=False), COMPONENTS, rng)


def random_walk(Z: np.ndarray, classes: int, rng: np.random.RandomState) -> sparse.csr_array:
    """The transition matrix of the neighbour graph. Small classes get fewer neighbours."""
    k = min(NEIGHBOURS, max(len(Z) // classes - 1, 1))
    W = neighbour_graph(close_neighbours(Z, k, rng), sharpness=4, scale="own", symmetrise="mean")
    return (sparse.diags_array(1 / W.sum(axis=1)) @ W).astype(np.float32)


def smoothed(
    walk: sparse.csr_array, values: np.ndarray, reach: float, steps: int,
    order: np.ndarray | None = None,
) -> np.ndarray:  # fmt: skip
    """`steps` steps of F ← reach · walk F + (1 − reach) · values, from F = values.

    The `order` of the rows changes only the time, which for wide rows goes to fetching them.
    """
    order = np.arange(len(values)) if order is None else order
    F = values = np.ascontiguousarray(values)
    weights, kept = (reach * walk.data).astype(F.dtype), F.dtype.type(1 - reach)
    buffers = np.empty_like(F), np.empty_like(F)
    for step in range(steps):
        _smooth_once(walk.indptr, walk.indices, weights, F, kept, values, order, buffers[step % 2])
        F = buffers[step % 2]
    return F


@njit(cache=True, nogil=True, fastmath={"contract"})
def _smooth_once(
    starts: np.ndarray, columns: np.ndarray, weights: np.ndarray, F: np.ndarray,
    kept: np.floating, values: np.ndarray, order: np.ndarray, out: np.ndarray,
) -> None:  # fmt: skip
    """out = (the sparse matrix) F + kept · values, in one pass over memory."""
    for i in order:
        row, own = out[i], values[i]
        for j in range(len(row)):
            row[j] = kept * own[j]
        for link in range(starts[i], starts[i + 1]):
            weight, other = weights[link], F[columns[link]]
            for j in range(len(row)):
                row[j] += weight * other[j]


def views(Z: np.ndarray, walk: sparse.csr_array, rng: np.random.RandomState) -> list[np.ndarray]:
    """A linear view, a kernel view, and a sharper kernel view that follows the graph far."""

    def kernel_features(gamma: float) -> np.ndarray:
        basis = Nystrom.fit(Kernel("rbf", gamma), Z, LANDMARKS, rng, cutoff=1e-4)
        return basis.transform(Z, np.float32)

    order = KDTree(Z[:, :ORDERING_COLUMNS]).indices  # near items share neighbours in the cache
    return [
        _with_intercept(smoothed(walk, Z, reach=0.6, steps=3, order=order)),
        _with_intercept(smoothed(walk, kernel_features(1), reach=0.5, steps=2, order=order)),
        _with_intercept(smoothed(walk, kernel_features(2), reach=0.95, steps=15, order=order)),
    ]


def _with_intercept(features: np.ndarray) -> np.ndarray:
    centred = unit_on_average(features - features.mean(axis=0))
    return np.column_stack([centred, np.full(len(centred), INTERCEPT, centred.dtype)])
