"""Penalties on a function's roughness along the neighbour graph."""

import numpy as np
from scipy import sparse

from privml_cli.algorithms.shared.graph import laplacian, neighbour_graph
from privml_cli.algorithms.shared.neighbours import Neighbours, nearest_neighbours

PENALTIES = ("laplacian", "heat", "hessian")
#: With this many columns, products take most of a search, and single precision ranks them well.
SINGLE_PRECISION_FROM = 50
HESSIAN_NEIGHBOURS, HESSIAN_DIMENSION = 10, 2
BLOCK = 1024


def roughness(X: np.ndarray, penalty: str, neighbours: int) -> sparse.csr_array:
    """The Laplacian of the binary or heat-kernel graph, or the Hessian energy with L's trace."""
    if penalty not in PENALTIES:
        raise ValueError(f"penalty must be one of {', '.join(PENALTIES)}, not {penalty!r}.")
    if len(X) == 1:
        return sparse.csr_array((1, 1))
    wanted = max(neighbours, HESSIAN_NEIGHBOURS) if penalty == "hessian" else neighbours
    near = nearest_neighbours(for_distances(X), min(wanted, len(X) - 1))
    linked = Neighbours(near.indices[:, :neighbours], near.distances[:, :neighbours])
    L = laplacian(neighbour_graph(linked, float(penalty == "heat"), scale="mean"))
    if penalty != "hessian":
        return L
    energy = hessian_energy(X, near.indices[:, :HESSIAN_NEIGHBOURS], HESSIAN_DIMENSION)
    return energy * (L.trace() / energy.trace())


def for_distances(X: np.ndarray) -> np.ndarray:
    """Rows with the same distances, in the precision that these need."""
    if X.shape[1] < SINGLE_PRECISION_FROM:
        return X
    return np.subtract(X, X[0], out=np.empty(X.shape, np.float32))


def hessian_energy(X: np.ndarray, near: np.ndarray, dimension: int) -> sparse.csr_array:
    """Ω, for which fᵀ Ω f sums the squared norms of f's Hessian at the items (Kim et al. 2009).

    Each Hessian is that of a quadratic, fitted to f on the item's neighbours `near` in the
    coordinates of their `dimension` leading directions.
    """
    n = len(X)
    patches = np.column_stack([np.arange(n), near])
    blocks = (X[patches[top : top + BLOCK]] for top in range(0, n, BLOCK))
    fits = np.concatenate(
        [_hessian_fits(patch[:, 1:] - patch[:, :1], dimension) for patch in blocks]
    )
    _, entries, size = fits.shape
    columns = np.repeat(patches, entries, axis=0).ravel()
    E = sparse.csr_array(
        (fits.ravel(), columns, size * np.arange(n * entries + 1)), (n * entries, n)
    )
    return sparse.csr_array(E.T @ E)


def _hessian_fits(offsets: np.ndarray, dimension: int) -> np.ndarray:
    """For each patch, the matrix from f on it to the entries of the fitted Hessian."""
    values, vectors = np.linalg.eigh(offsets @ offsets.mT)
    values, vectors = values[:, None, -dimension:], vectors[:, :, -dimension:]
    reach = values[:, :, -1:]
    # In units of the patch's size, and without directions that are only rounding.
    local = vectors * np.sqrt(np.where(values > 1e-10 * reach, values / reach, 0))
    r, s = np.triu_indices(local.shape[2])
    terms = np.concatenate([local, local[:, :, r] * local[:, :, s]], axis=2)
    fits = np.linalg.pinv(terms, rtol=1e-8)[:, local.shape[2] :]
    fits *= np.where(r == s, 2, np.sqrt(2))[:, None] / reach
    return np.concatenate([-fits.sum(axis=2, keepdims=True), fits], axis=2)
