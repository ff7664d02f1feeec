"""MarginTED's prior: a function smooth along mutual neighbours, plus one smooth in space."""

from typing import Any

import numpy as np
from scipy import sparse

from privml_cli.algorithms.active.inverse import sparse_inverse
from privml_cli.algorithms.shared.embedding import (
    is_descriptor,
    leading_components,
    unit_on_average,
    unit_rows,
)
from privml_cli.algorithms.shared.graph import neighbour_graph
from privml_cli.algorithms.shared.kernels import Kernel
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

COMPONENTS = 128
NEIGHBOURS = 10
#: The weight of a link beside that of a mutual one. Links that go one way often cross classes.
ONE_WAY = 0.05
DECAY = 0.003
KERNEL_WEIGHT = 2


def covariance(X: np.ndarray, random_state: Any) -> np.ndarray:
    """G = R + 2 exp(−‖z_i − z_j‖² / 2) + z_i·z_j, for two or more rows, in single precision.

    R holds the correlations of (L + 0.003 I)⁻¹, with L the graph's normalised Laplacian. Only
    descriptors get the linear term. In a few columns it would be sure of items far from any label.
    """
    Z = _embedded(X, random_state)
    G = Kernel("rbf", 0.5)(Z)
    G *= KERNEL_WEIGHT
    if is_descriptor(X):
        G += Z @ Z.T
    inverse = sparse_inverse(_graph_precision(Z), np.float32)
    inverse.add_to(G, inverse.diagonal() ** -0.5)
    return G


def _embedded(X: np.ndarray, random_state: Any) -> np.ndarray:
    """Centred rows z of about length 1. A descriptor's come from square roots, if it has them."""
    if not is_descriptor(X):
        return unit_on_average(X - X.mean(axis=0)).astype(np.float32)
    X = np.sqrt(X) if X.min() >= 0 else X
    centred = unit_on_average(X - X.mean(axis=0)).astype(np.float32)
    return unit_rows(leading_components(centred, COMPONENTS, random_state))


def _graph_precision(Z: np.ndarray) -> sparse.csr_array:
    near = nearest_neighbours(Z, min(NEIGHBOURS, len(Z) - 1))
    W = neighbour_graph(near, 4, "own", "min") + ONE_WAY * neighbour_graph(near, 4, "own", "mean")
    root = sparse.diags_array(W.sum(axis=1) ** -0.5)
    return sparse.csr_array((1 + DECAY) * sparse.eye_array(len(Z)) - root @ W @ root)
