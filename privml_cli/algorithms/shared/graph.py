"""The symmetric nearest-neighbour graph and its Laplacian."""

from typing import Literal

import numpy as np
from scipy import sparse

from privml_cli.algorithms.shared.neighbours import Neighbours


def neighbour_graph(
    neighbours: Neighbours,
    sharpness: float = 0.0,
    scale: Literal["both", "own", "mean"] = "both",
    symmetrise: Literal["max", "mean", "min"] = "max",
) -> sparse.csr_array:
    """Link each item to its neighbours with weight exp(-sharpness d_ij^2 / s_ij); 0 gives ones.

    With r_i the distance to item i's last neighbour, s_ij is r_i r_j (`both`), r_i^2 (`own`) or
    the mean of d^2 over all links (`mean`). To `symmetrise` by `min` keeps mutual links only.
    """
    indices, distances = neighbours.indices, neighbours.distances
    n, k = indices.shape
    reach = distances[:, -1]
    scales = {
        "both": reach[:, None] * reach[indices],
        "own": reach[:, None] ** 2,
        "mean": np.mean(distances**2),
    }
    weights = np.exp(-sharpness * distances**2 / np.maximum(scales[scale], 1e-100))
    W = sparse.csr_array((weights.ravel(), indices.flatten(), k * np.arange(n + 1)), shape=(n, n))
    W.sort_indices()
    if symmetrise == "mean":
        return (W + W.T) / 2
    return W.maximum(W.T) if symmetrise == "max" else W.minimum(W.T)


def laplacian(W: sparse.csr_array) -> sparse.csr_array:
    """D - W."""
    return sparse.csr_array(sparse.diags_array(W.sum(axis=1)) - W)
