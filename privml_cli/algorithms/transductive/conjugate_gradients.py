"""Conjugate gradients for many right-hand sides, with one pass over the matrix for all."""

import warnings

import numpy as np
from numba import njit
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

#: The bound on each column's residual, relative to its right-hand side.
TOLERANCE = 1e-5
MAX_STEPS = 10_000


def solve_laplacian(W: sparse.csr_array, degrees: np.ndarray, right: np.ndarray) -> np.ndarray:
    """A solution F of (diag(degrees) − W) F = right, scaled to a unit diagonal on the way."""
    roots = degrees**-0.5
    weights = W.data * roots[W.indices] * np.repeat(roots, np.diff(W.indptr))
    starts, columns = W.indptr.astype(np.uint64), W.indices.astype(np.uint32)
    solution, steps = _iterate(starts, columns, weights, right * roots[:, None])
    if steps == MAX_STEPS:
        warnings.warn("Conjugate gradients did not converge.", ConvergenceWarning, stacklevel=2)
    return solution * roots[:, None]


@njit(cache=True, nogil=True, fastmath={"contract"})
def _iterate(
    starts: np.ndarray, columns: np.ndarray, weights: np.ndarray, residual: np.ndarray
) -> tuple[np.ndarray, int]:
    """Solves (I − A) F = residual. A column stands still once it is solved."""
    n, width = residual.shape
    solution, direction, product = np.zeros((n, width)), residual.copy(), np.empty((n, width))
    squares = (residual * residual).sum(axis=0)
    goal = TOLERANCE**2 * squares
    for step in range(MAX_STEPS):
        is_open = squares > goal
        if not is_open.any():
            return solution, step
        curvature = _multiply(starts, columns, weights, direction, product)
        length = is_open * squares / np.maximum(curvature, 1e-300)
        before, squares = squares, np.zeros(width)
        for i in range(n):
            for j in range(width):
                residual[i, j] -= length[j] * product[i, j]
                squares[j] += residual[i, j] * residual[i, j]
        kept = is_open * squares / np.maximum(before, 1e-300)
        for i in range(n):
            for j in range(width):
                solution[i, j] += length[j] * direction[i, j]
                direction[i, j] = residual[i, j] + kept[j] * direction[i, j]
    return solution, MAX_STEPS


@njit(cache=True, nogil=True, fastmath={"contract"})
def _multiply(
    starts: np.ndarray, columns: np.ndarray, weights: np.ndarray, V: np.ndarray, out: np.ndarray
) -> np.ndarray:
    """Sets `out` to (I − A) V, and returns each column's inner product with V."""
    inner = np.zeros(V.shape[1])
    for i in range(len(V)):
        for j in range(V.shape[1]):
            out[i, j] = V[i, j]
        for at in range(starts[i], starts[i + 1]):
            weight, other = weights[at], columns[at]
            for j in range(V.shape[1]):
                out[i, j] -= weight * V[other, j]
        for j in range(V.shape[1]):
            inner[j] += out[i, j] * V[i, j]
    return inner
