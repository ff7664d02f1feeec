"""The neighbour graph as this family and the bag methods use it."""

import numpy as np
from scipy import sparse

from privml_cli.algorithms.shared.graph import laplacian, neighbour_graph
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

SHARPNESS = 4.0


def affinity(X: np.ndarray, k: int, *, precomputed: bool = False) -> sparse.csr_array:
    """Links to the k nearest, weighted exp(−4 d_ij² / r_i r_j) with r the k-th's distance."""
    neighbours = nearest_neighbours(X, min(k, len(X) - 1), precomputed=precomputed)
    return neighbour_graph(neighbours, SHARPNESS)


def roughness(X: np.ndarray, k: int) -> sparse.csr_array:
    """The graph's Laplacian over its mean degree."""
    L = laplacian(affinity(X, k))
    return L / L.diagonal().mean()
