"""The convex relaxation of I-optimal design, in which each item gets a weight instead of a label.

minimise over g ≥ 0:  tr G_g + price Σ g_i,  where G_g = (I + G diag(g))⁻¹ G
"""

import warnings

import numpy as np
from scipy import linalg, optimize
from sklearn.exceptions import ConvergenceWarning

from privml_cli.algorithms.active.covariance import Covariance

MAX_STEPS = 200
PRICE_CUTS = 6
ENTRANTS = 16  #: items that may join the support in one step, or half its size if that is more


def heaviest(G: Covariance, k: int, allowed: np.ndarray) -> np.ndarray:
    """The k allowed items with most weight, at the first price that leaves k of them positive.

    The price starts at a tenth of the least that makes every weight 0, and falls tenfold each time.
    """
    norms = G.squared_norms()
    price, weights = norms[allowed].max(), np.zeros(len(G))
    for _ in range(PRICE_CUTS):
        price /= 10
        weights = relaxed_weights(G, price, allowed, weights)
        if np.count_nonzero(weights) >= k:
            break
    return np.lexsort([-norms, -weights, ~allowed])[:k]


def relaxed_weights(
    G: Covariance, price: float, allowed: np.ndarray, start: np.ndarray, tol: float = 1e-6
) -> np.ndarray:
    """The optimal g, by Newton steps on its support and the items that most want to join it.

    It stops when the projected gradient is at most `tol` times the price.
    """
    weights, norms = start.copy(), G.squared_norms()
    for _ in range(MAX_STEPS):
        support = np.flatnonzero(weights)
        gradient = price - norms + _Restricted(G, support).fall_in_norms(weights[support])
        wanting = np.flatnonzero(allowed & (weights == 0) & (gradient < -tol * price))
        if not len(wanting) and np.all(np.abs(gradient[support]) <= tol * price):
            return weights
        entrants = wanting[np.argsort(gradient[wanting])[: max(ENTRANTS, len(support) // 2)]]
        items = np.concatenate([support, entrants])
        weights[items] = _Restricted(G, items).newton_step(weights[items], gradient[items], price)
    warnings.warn("The relaxed design did not converge.", ConvergenceWarning, stacklevel=2)
    return weights


class _Restricted:
    """The problem when only `items` have weight: G_g = G − G[:, items] X G[items, :]."""

    def __init__(self, G: Covariance, items: np.ndarray) -> None:
        self.G, self.rows = G, G.rows(items)
        self.block, self.squared = self.rows[:, items], self.rows @ self.rows.T

    def fall_in_norms(self, weights: np.ndarray) -> np.ndarray:
        """‖G[:, j]‖² − ‖G_g[:, j]‖² for every item j."""
        mixed = self._X(weights) @ self.rows
        return np.sum(mixed * (2 * (self.G @ self.rows.T).T - self.squared @ mixed), axis=0)

    def newton_step(self, weights: np.ndarray, gradient: np.ndarray, price: float) -> np.ndarray:
        """Towards the non-negative minimum of the quadratic model, as far as the cost falls."""
        left = np.eye(len(weights)) - self.block @ self._X(weights)
        hessian = 2 * (left @ self.block) * (left @ self.squared @ left.T)
        root = linalg.cholesky(hessian + 1e-9 * np.diag(hessian.diagonal()))
        aim = root @ weights - linalg.solve_triangular(root, gradient, trans="T")
        step = optimize.nnls(root, aim, maxiter=30 * len(aim))[0] - weights
        before = self._cost(weights, price)
        # The allowance lets the last steps through, whose gains are below the cost's rounding.
        while self._cost(weights + step, price) > before + 1e-10 * abs(before):
            step /= 2
        return weights + step

    def _cost(self, weights: np.ndarray, price: float) -> float:
        return price * weights.sum() - np.sum(self._X(weights) * self.squared)

    def _X(self, weights: np.ndarray) -> np.ndarray:
        system = np.eye(len(weights)) + weights[:, None] * self.block
        return np.linalg.solve(system, np.diag(weights))
