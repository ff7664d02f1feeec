"""Solves the linear systems of a graph's Laplacian."""

import warnings
from functools import partial

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from privml_cli.algorithms.shared.conjugate_gradients import conjugate_gradients
from privml_cli.compiling import njit

#: The bound on each column's residual, relative to its right-hand side.
TOLERANCE = 1e-5
MAX_STEPS = 10_000


def solve_laplacian(W: sparse.csr_array, degrees: np.ndarray, right: np.ndarray) -> np.ndarray:
    """A solution F of (diag(degrees) − W) F = right, scaled to a unit diagonal on the way."""
    roots = degrees**-0.5
    weights = W.data * roots[W.indices] * np.repeat(roots, np.diff(W.indptr))
    apply = partial(_multiply, W.indptr.astype(np.int64), W.indices.astype(np.uint32), weights)
    solved = conjugate_gradients(apply, right * roots[:, None], MAX_STEPS, TOLERANCE)
    if not solved.converged:
        warnings.warn("Conjugate gradients did not converge.", ConvergenceWarning, stacklevel=2)
    return solved.solution * roots[:, None]


@njit(cache=True, nogil=True, fastmath={"contract"})
def _multiply(
    starts: np.ndarray, columns: np.ndarray, weights: np.ndarray, V: np.ndarray
) -> np.ndarray:
    """(I − A) V. Taking a row's entries two at a time halves the writes."""
    out = np.empty_like(V)
    for i in range(len(V)):
        for j in range(V.shape[1]):
            out[i, j] = V[i, j]
        for at in range(starts[i], starts[i + 1], 2):
            then = min(at + 1, starts[i + 1] - 1)
            a, b = weights[at], weights[then] * (then > at)
            first, second = columns[at], columns[then]
            for j in range(V.shape[1]):
                out[i, j] = out[i, j] - a * V[first, j] - b * V[second, j]
    return out
