"""GraphTED's prior: a function smooth along the neighbour graph, plus one smooth in space."""

import numpy as np
from scipy import sparse

from privml_cli.algorithms.active.covariance import Covariance
from privml_cli.algorithms.active.inverse import sparse_inverse
from privml_cli.algorithms.graphs.graph import laplacian, neighbour_graph
from privml_cli.algorithms.graphs.neighbours import nearest_neighbours

ANCHORS_AN_ITEM = 3
BLOCK = 32  #: rows finished at a time, so that they stay in the cache


def blended(
    X: np.ndarray, neighbours: int, decay: float, graph: float, kernel: float
) -> np.ndarray:
    """graph R + kernel K, with R the correlations of (L + decay I)⁻¹ and K the default RBF kernel.

    One symmetric product gives the distances for both.
    """
    if len(X) == 1:
        return np.full((1, 1), graph + kernel)
    centred = X - X.mean(axis=0)
    halves = centred @ centred.T
    own = halves.diagonal() / 2
    np.subtract(own, halves, out=halves)
    halves += own[:, None]  # half of each squared distance, whose mean is 2 own.mean()
    near = nearest_neighbours(halves, min(neighbours, len(X) - 1), precomputed=True)
    L = laplacian(neighbour_graph(near))
    inverse = sparse_inverse(L + decay * sparse.eye_array(len(X), format="csr"))
    scale, rate = np.sqrt(graph / inverse.diagonal()), -0.5 / own.mean()
    P = halves if halves.dtype == float else np.empty(halves.shape)
    for top in range(0, len(X), BLOCK):
        rows = slice(top, top + BLOCK)
        R = inverse.rows(rows) * scale * scale[rows, None]
        np.add(R, kernel * np.exp(rate * halves[rows]), out=P[rows])
    return P


def extended(P: np.ndarray, X: np.ndarray, anchors: np.ndarray) -> Covariance:
    """From the covariance P of the rows `anchors` to that of all rows, with the same variance.

    Every other row follows the mean value of its nearest anchors.
    """
    count = min(ANCHORS_AN_ITEM, len(anchors))
    near = nearest_neighbours(X[anchors], count, X).indices
    near[anchors] = np.arange(len(anchors))[:, None]
    weights = np.sqrt(P[0, 0] / P[near[:, :, None], near[:, None, :]].sum(axis=(1, 2)))
    rows = np.repeat(np.arange(len(X)), count)
    return Covariance(P, sparse.csr_array((weights[rows], (rows, near.ravel())), (len(X), len(P))))
