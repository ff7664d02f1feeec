"""Compiled work on a Cholesky factor H = RᵀR, where R is upper triangular and stored by rows.

The solves are bound by memory, so they read R once for all their vectors, which BLAS does not, and
four rows at a time. R may be a larger buffer, of which they use the leading block.
Unsigned indices spare the checks that would stop the loops from vectorising.
"""

import numpy as np
from numpy import uintp
from scipy.linalg import get_lapack_funcs

from privml_cli.compiling import njit

#: A kernel that another calls is inlined. Linked, it would round differently in the process that
#: compiles it than in those that load it from the cache.
compiled = njit(
    cache=True, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy", inline="always"
)


def cholesky(H: np.ndarray) -> np.ndarray:
    """R, written over the upper triangle of `H`. The lower triangle is neither read nor cleared."""
    factor, failed = get_lapack_funcs("potrf", (H,))(H.T, lower=1, clean=0, overwrite_a=1)
    if failed:
        raise np.linalg.LinAlgError("The kernel matrix is not positive semidefinite.")
    return factor.T


@compiled
def forward(R: np.ndarray, x: np.ndarray) -> None:
    """Replace each row of `x` by R⁻ᵀ times it."""
    size = x.shape[1]
    for j in range(0, size, 4):
        end = min(j + 4, size)
        for k in range(len(x)):
            for row in range(j, end):
                x[k, row] /= R[row, row]
                for i in range(row + 1, end):
                    x[k, i] -= x[k, row] * R[row, i]
            if end < size:
                a, b, c, d = x[k, j], x[k, j + 1], x[k, j + 2], x[k, j + 3]
                for i in range(uintp(end), uintp(size)):
                    x[k, i] -= a * R[j, i] + b * R[j + 1, i] + c * R[j + 2, i] + d * R[j + 3, i]


@compiled
def backward(R: np.ndarray, x: np.ndarray) -> None:
    """Replace each row of `x` by R⁻¹ times it."""
    size = x.shape[1]
    for j in range((size - 1) // 4 * 4, -1, -4):
        end = min(j + 4, size)
        for k in range(len(x)):
            if end < size:
                a, b, c, d = x[k, j], x[k, j + 1], x[k, j + 2], x[k, j + 3]
                for i in range(uintp(end), uintp(size)):
                    a, b = a - R[j, i] * x[k, i], b - R[j + 1, i] * x[k, i]
                    c, d = c - R[j + 2, i] * x[k, i], d - R[j + 3, i] * x[k, i]
                x[k, j], x[k, j + 1], x[k, j + 2], x[k, j + 3] = a, b, c, d
            for row in range(end - 1, j - 1, -1):
                for i in range(row + 1, end):
                    x[k, row] -= R[row, i] * x[k, i]
                x[k, row] /= R[row, row]


@compiled
def strike(R: np.ndarray, solved: np.ndarray, alive: np.ndarray, gone: int) -> None:
    """Take one variable out of H by Givens rotations, and out of `solved`, which `forward` gave.

    Nothing moves: the variable's row becomes one of the identity, and its column of `solved` zero.
    """
    size = len(alive)
    for j in range(gone + 1, size):
        if alive[j] and R[gone, j] != 0:
            length = np.sqrt(R[j, j] ** 2 + R[gone, j] ** 2)
            cos, sin = R[j, j] / length, R[gone, j] / length
            for i in range(uintp(j), uintp(size)):
                a, b = R[j, i], R[gone, i]
                R[j, i], R[gone, i] = cos * a + sin * b, cos * b - sin * a
            for k in range(len(solved)):
                a, b = solved[k, j], solved[k, gone]
                solved[k, j], solved[k, gone] = cos * a + sin * b, cos * b - sin * a
    for j in range(gone, size):
        R[gone, j] = j == gone
    for k in range(len(solved)):
        solved[k, gone] = 0
    alive[gone] = False


@compiled
def close_up(R: np.ndarray, kept: np.ndarray) -> None:
    """Move the variables that were not struck to the front."""
    first = 0
    while first < len(kept) and kept[first] == first:
        first += 1
    for j in range(len(kept)):
        for i in range(uintp(max(j, first)), uintp(len(kept))):
            R[j, i] = R[uintp(kept[j]), uintp(kept[i])]


@compiled
def solve_small(system: np.ndarray) -> np.ndarray:
    """Solve a few definite equations, whose last column is the right side, by elimination."""
    order = len(system)
    for a in range(order):
        for b in range(order):
            ratio = system[b, a] / system[a, a] if a != b else 0.0
            for c in range(order + 1):
                system[b, c] -= ratio * system[a, c]
    solution = np.empty(order)
    for a in range(order):
        solution[a] = system[a, order] / system[a, a]
    return solution
