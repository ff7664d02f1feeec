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

    Parameters
    ----------
    neighbours : Neighbours
        Each item's nearest others.
    sharpness : float, default=0
        How fast the weights fall with distance.
    scale : {"both", "own", "mean"}, default="both"
        With r_i the distance to item i's last neighbour, s_ij is r_i r_j, r_i^2, or the mean of d^2
        over all links.
    symmetrise : {"max", "mean", "min"}, default="max"
        How a link's two directions join. `min` keeps mutual links only.

    Returns
    -------
    sparse matrix of shape (n_items, n_items)
        The symmetric weights.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import nearest_neighbours, neighbour_graph
    >>> X = np.array([[0.0], [1.0], [3.0]])
    >>> neighbour_graph(nearest_neighbours(X, 1)).toarray().tolist()
    [[0.0, 1.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 0.0]]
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
    """D - W, where the diagonal matrix D holds the degrees.

    Parameters
    ----------
    W : sparse matrix
        A graph's symmetric weights.

    Returns
    -------
    sparse matrix
        The graph's Laplacian.

    Examples
    --------
    >>> from scipy.sparse import csr_array
    >>> from privml_cli.algorithms import laplacian
    >>> laplacian(csr_array([[0.0, 2.0], [2.0, 0.0]])).toarray().tolist()
    [[2.0, -2.0], [-2.0, 2.0]]
    """
    return sparse.csr_array(sparse.diags_array(W.sum(axis=1)) - W)
