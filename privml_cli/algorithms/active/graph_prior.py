"""GraphTED's prior: a function smooth along the neighbour graph, plus one smooth in space."""

import numpy as np
from scipy import sparse

from privml_cli.algorithms.active.covariance import Covariance
from privml_cli.algorithms.active.inverse import sparse_inverse
from privml_cli.algorithms.shared.graph import laplacian, neighbour_graph
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

ANCHORS_AN_ITEM = 3
WIDE = 128
BLOCK = 32  #: rows finished at a time, so that they stay in the cache


def blended(
    X: np.ndarray, neighbours: int, decay: float, graph: float, kernel: float
) -> np.ndarray:
    """graph R + kernel K, with R the correlations of (L + decay I)⁻¹ and K the default RBF kernel.

    One product gives the distances for both, and the answer has the precision of X.
    """
    if len(X) == 1:
        return np.full((1, 1), graph + kernel)
    centred = X - X.mean(axis=0)
    own = np.einsum("ij,ij->i", centred, centred)
    P = _squared_distances(centred, own)
    near = nearest_neighbours(P, min(neighbours, len(X) - 1), precomputed=True)
    L = laplacian(neighbour_graph(near))
    inverse = sparse_inverse(L + decay * sparse.eye_array(len(X), format="csr"), X.dtype)
    rate = -0.5 / own.mean()  # the mean squared distance is twice the mean squared norm
    for top in range(0, len(X), BLOCK):
        rows = P[top : top + BLOCK]
        rows *= rate
        np.multiply(kernel, np.exp(rows, out=rows), out=rows)
    inverse.add_to(P, np.sqrt(graph / inverse.diagonal()))
    return P


def _squared_distances(X: np.ndarray, squared_norms: np.ndarray) -> np.ndarray:
    """Narrow rows take two more columns and no further pass; wide ones half a product."""
    if X.shape[1] < WIDE:
        ones = np.ones(len(X), X.dtype)
        return np.column_stack([X, squared_norms, ones]) @ np.vstack(
            [-2 * X.T, ones, squared_norms]
        )
    scaled = X * 2**0.5
    distances = scaled @ scaled.T
    np.subtract(squared_norms, distances, out=distances)
    distances += squared_norms[:, None]
    return distances


def extended(P: np.ndarray, X: np.ndarray, anchors: np.ndarray, rows: np.ndarray) -> Covariance:
    """From the covariance P of the sorted rows `anchors` to that of `rows`, with the same variance.

    A row that is no anchor follows the mean value of its nearest anchors.
    """
    P, count = np.asarray(P, float), min(ANCHORS_AN_ITEM, len(anchors))
    near = nearest_neighbours(X[anchors], count, X[rows]).indices
    is_anchor = np.isin(rows, anchors)
    near[is_anchor] = np.searchsorted(anchors, rows[is_anchor])[:, None]
    weights = np.sqrt(P[0, 0] / P[near[:, :, None], near[:, None, :]].sum(axis=(1, 2)))
    own = np.repeat(np.arange(len(rows)), count)
    return Covariance(P, sparse.csr_array((weights[own], (own, near.ravel())), (len(rows), len(P))))
