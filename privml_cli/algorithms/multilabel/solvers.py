"""ADMM for a quadratic plus a penalty, and its step for the nuclear norm."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.exceptions import ConvergenceWarning

#: The penalty rho adapts for this many steps only, so that ADMM's convergence proof still holds.
ADAPTIVE_STEPS = 100
IMBALANCE = 3


@dataclass(frozen=True)
class ADMMResult:
    solution: np.ndarray
    steps: int


def admm(
    minimise: Callable[[np.ndarray, float, np.ndarray], np.ndarray],
    shrink: Callable[[np.ndarray, float], np.ndarray],
    start: np.ndarray,
    rho: float,
    tol: float,
    max_iter: int,
) -> ADMMResult:
    """The Z that minimises f(Z) + g(Z).

    `minimise(V, rho, guess)` is argmin f(F) + rho/2 ‖F − V‖², or a step towards it from `guess`.
    `shrink(V, rho)` is the same for g. It stops when F − Z and the change in Z are both below
    `tol` times the size of the solution.
    """
    F, Z, U = start, start, np.zeros_like(start)
    for step in range(max_iter):
        F = minimise(Z - U, rho, F)
        previous, Z = Z, shrink(F + U, rho)
        U += F - Z
        if not step:
            least_size = np.linalg.norm(F)
        apart, moved = np.linalg.norm(F - Z), np.linalg.norm(Z - previous)
        if max(apart, moved) <= tol * max(np.linalg.norm(Z), least_size):
            return ADMMResult(Z, step + 1)
        if step < ADAPTIVE_STEPS and max(apart, moved) > IMBALANCE * min(apart, moved):
            factor = 2 if apart > moved else 0.5
            rho, U = rho * factor, U / factor
    warnings.warn(
        f"ADMM did not converge in {max_iter} steps. Raise max_iter or tol.",
        ConvergenceWarning,
        stacklevel=2,
    )
    return ADMMResult(Z, max_iter)


def shrink_singular_values(V: np.ndarray, amount: float) -> np.ndarray:
    """argmin amount ‖Z‖_* + ½‖Z − V‖², through the smaller of the two Gram matrices."""
    if not amount:
        return V
    if len(V) < V.shape[1]:
        return shrink_singular_values(V.T, amount).T
    squares, vectors = np.linalg.eigh(V.T @ V)
    kept = 1 - amount / np.maximum(np.sqrt(squares.clip(min=0)), amount)
    return V @ (vectors * kept @ vectors.T)
