"""Conjugate gradients for many right-hand sides, with one pass over the matrix for all."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from privml_cli.compiling import njit

#: One row is too short for vector instructions, so the kernels take this many as one flat stretch.
STRETCH = 16


class LinearSolution(NamedTuple):
    solution: np.ndarray
    converged: bool


def conjugate_gradients(
    apply: Callable[[np.ndarray], np.ndarray],
    B: np.ndarray,
    steps: int,
    tol: float,
    guess: np.ndarray | None = None,
    diagonal: np.ndarray | None = None,
) -> LinearSolution:
    """Approaches the F with `apply(F) = B` from `guess`, or from zero, each column by itself.

    `apply` must be symmetric and positive semi-definite. Its `diagonal`, which may differ by
    column, is the preconditioner. A column stands still once its residual is `tol` times its B.
    """
    B = np.ascontiguousarray(B, float)
    F = np.zeros(B.shape) if guess is None else guess.copy()
    residual = B.copy() if guess is None else np.ascontiguousarray(B - apply(F))
    inverse = None if diagonal is None else np.divide(1, diagonal, out=np.empty(B.shape))
    direction = _scaled(residual, inverse).copy()
    sizes, goals = _dots(residual, direction), tol**2 * _dots(B, _scaled(B, inverse))
    converged = bool((sizes <= goals).all())
    for _ in range(steps):
        if converged:
            break
        converged = _step(F, residual, direction, apply(direction), inverse, sizes, goals)
    return LinearSolution(F, converged)


def _step(
    F: np.ndarray,
    residual: np.ndarray,
    direction: np.ndarray,
    image: np.ndarray,
    inverse: np.ndarray | None,
    sizes: np.ndarray,
    goals: np.ndarray,
) -> bool:
    """Updates the first three and `sizes` in place, and tells whether all columns are solved."""
    curvature, one = _dots(direction, image), np.ones(len(sizes))
    is_open = (sizes > goals) & (curvature > 0)
    length = np.divide(sizes, curvature, out=np.zeros(len(sizes)), where=is_open)
    _mix(residual, one, image, -length)
    steepest = _scaled(residual, inverse)
    after = _dots(residual, steepest)
    _mix(F, one, direction, length)
    kept = np.divide(after, sizes, out=np.zeros(len(sizes)), where=is_open)
    _mix(direction, kept, steepest, one)
    sizes[:] = after
    return bool((sizes <= goals).all())


def _scaled(V: np.ndarray, inverse: np.ndarray | None) -> np.ndarray:
    return V if inverse is None else V * inverse


@njit(cache=True, nogil=True, fastmath={"contract"})
def _mix(A: np.ndarray, a: np.ndarray, B: np.ndarray, b: np.ndarray) -> None:
    """Sets the row-major A to a A + b B, where a and b have a number for each column."""
    all_A, all_B, a, b = A.reshape(-1), B.ravel(), _stretched(a), _stretched(b)
    for start in range(0, A.size, len(a)):
        x, y = all_A[start : start + len(a)], all_B[start : start + len(a)]
        for at in range(len(x)):
            x[at] = a[at] * x[at] + b[at] * y[at]


@njit(cache=True, nogil=True, fastmath={"contract"})
def _dots(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    """The inner product of each column of A with the same of B."""
    all_A, all_B, sums = A.ravel(), B.ravel(), np.zeros(STRETCH * A.shape[1])
    for start in range(0, A.size, len(sums)):
        x, y = all_A[start : start + len(sums)], all_B[start : start + len(sums)]
        for at in range(len(x)):
            sums[at] += x[at] * y[at]
    dots = np.zeros(A.shape[1])
    for at in range(len(sums)):
        dots[at % len(dots)] += sums[at]
    return dots


@njit(cache=True, nogil=True)
def _stretched(row: np.ndarray) -> np.ndarray:
    rows = np.empty((STRETCH, len(row)))
    for i in range(STRETCH):
        for j in range(len(row)):
            rows[i, j] = row[j]
    return rows.ravel()
