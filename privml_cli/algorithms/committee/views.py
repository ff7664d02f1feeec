"""The features that the committee's ridge models see, and the graph that smooths them."""

import numpy as np
from scipy import sparse

from privml_cli.algorithms.shared.collection import UNLABELLED
from privml_cli.algorithms.shared.embedding import (
    is_descriptor,
    leading_components,
    unit_on_average,
    unit_rows,
)
from privml_cli.algorithms.shared.graph import neighbour_graph
from privml_cli.algorithms.shared.kernels import Kernel, Nystrom
from privml_cli.algorithms.shared.neighbours import nearest_neighbours
from privml_cli.algorithms.shared.privileged import moments

COMPONENTS = 256
LANDMARKS = 384
NEIGHBOURS = 10
#: A constant column of this size acts as an intercept that the ridge penalty hardly touches.
INTERCEPT = 3


def embed(X: np.ndarray, codes: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """Centred rows of about length 1, from square roots if no feature is negative.

    The columns are standardised if that brings labelled items of one class closer together.
    """
    X = np.sqrt(X) if X.min() >= 0 else X
    mean, deviation = (moment.astype(X.dtype) for moment in moments(X))
    X, known = X - mean, codes != UNLABELLED
    shape = unit_rows if is_descriptor(X) else unit_on_average
    scales = [np.ones_like(deviation), deviation][:: 1 if is_descriptor(X) else -1]
    scale = max(scales, key=lambda scale: _purity(shape(X[known] / scale), codes[known]))
    return leading_components(shape(X / scale).astype(np.float32, copy=False), COMPONENTS, rng)


def random_walk(Z: np.ndarray, classes: int) -> sparse.csr_array:
    """The transition matrix of the neighbour graph. Small classes get fewer neighbours."""
    k = min(NEIGHBOURS, max(len(Z) // classes - 1, 1))
    W = neighbour_graph(nearest_neighbours(Z, k), sharpness=4, scale="own", symmetrise="mean")
    return (sparse.diags_array(1 / W.sum(axis=1)) @ W).astype(np.float32)


def smoothed(walk: sparse.csr_array, values: np.ndarray, reach: float, steps: int) -> np.ndarray:
    """`steps` steps of F ← reach · walk F + (1 − reach) · values, from F = values."""
    step, kept = reach * walk, (1 - reach) * values
    for _ in range(steps):
        values = step @ values
        values += kept
    return values


def views(Z: np.ndarray, walk: sparse.csr_array, rng: np.random.RandomState) -> list[np.ndarray]:
    """A linear view, a kernel view, and a sharper kernel view that follows the graph far."""

    def kernel_features(gamma: float) -> np.ndarray:
        basis = Nystrom.fit(Kernel("rbf", gamma), Z, LANDMARKS, rng, cutoff=1e-4)
        return basis.transform(Z, np.float32)

    return [
        _with_intercept(smoothed(walk, Z, reach=0.6, steps=3)),
        _with_intercept(smoothed(walk, kernel_features(1), reach=0.5, steps=2)),
        _with_intercept(smoothed(walk, kernel_features(2), reach=0.95, steps=15)),
    ]


def _purity(X: np.ndarray, codes: np.ndarray) -> float:
    """The share of the items' nearest neighbours that have their class."""
    k = int(np.clip(len(X) // (codes.max() + 1) - 1, 1, NEIGHBOURS))
    return float(np.mean(codes[nearest_neighbours(X, k).indices] == codes[:, None]))


def _with_intercept(features: np.ndarray) -> np.ndarray:
    centred = unit_on_average(features - features.mean(axis=0))
    return np.column_stack([centred, np.full(len(centred), INTERCEPT, centred.dtype)])
