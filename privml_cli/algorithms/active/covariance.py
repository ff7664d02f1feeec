"""The covariance of a function's values on the items, before and after labels with unit noise."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import solve_triangular

from privml_cli.compiling import njit

BLOCK = 512  #: rows or rank-one updates handled at a time


@dataclass(frozen=True)
class Covariance:
    """G = F P Fᵀ for features F, dense or sparse, whose weights have covariance P.

    Without features G is P itself, which may be stored in single precision: sums over it are taken
    in double. With features, no n x n matrix is ever built.
    """

    P: np.ndarray
    F: Any = None

    def __len__(self) -> int:
        return (self.P if self.F is None else self.F).shape[0]

    def __matmul__(self, values: np.ndarray) -> np.ndarray:
        return self.to_items(self.P @ self.to_weights(values))

    def to_items(self, weights: np.ndarray) -> np.ndarray:
        return weights if self.F is None else self.F @ weights

    def to_weights(self, values: np.ndarray) -> np.ndarray:
        return values if self.F is None else self.F.T @ values

    def of_items(self, matrix: np.ndarray, items: Any) -> np.ndarray:
        """(F matrix)[items]."""
        return matrix[items] if self.F is None else self.F[items] @ matrix

    def on_weights(self, M: Any) -> Any:
        """Fᵀ M F: a quadratic form in the values, as one in the weights. None stands for I."""
        if self.F is None:
            return M
        if M is None:
            return self.F.T @ self.F
        return self.F.T @ (M @ self.F)

    def rows(self, items: np.ndarray) -> np.ndarray:
        """G[items, :]."""
        return self.to_items(self.of_items(self.P, items).T).T

    def diagonal(self) -> np.ndarray:
        if self.F is None:
            return self.P.diagonal().astype(float)
        blocks = (self.F[top : top + BLOCK] for top in range(0, len(self), BLOCK))
        return np.concatenate([(block * (block @ self.P)).sum(axis=1) for block in blocks])

    def squared_norms(self, M: Any = None) -> np.ndarray:
        """The diagonal of G M G. None stands for I."""
        if self.F is None:
            return _squares(self.P) if M is None else np.einsum("ij,ij->j", self.P, M @ self.P)
        return Covariance(self.P @ (self.on_weights(M) @ self.P), self.F).diagonal()

    def among(self, items: np.ndarray) -> "Covariance":
        """G[items, items], for sorted and distinct items."""
        if len(items) == len(self):
            return self
        if self.F is None:
            return Covariance(self.P[items].take(items, axis=1))
        if len(items) > len(self.P):
            return Covariance(self.P, self.F[items])
        return Covariance(self.of_items(self.of_items(self.P, items).T, items))

    def scaled(self, factor: float) -> "Covariance":
        return Covariance(factor * self.P, self.F)

    def penalised(self, M: Any) -> "Covariance":
        """(I + G M)⁻¹ G, the covariance once fᵀ M f joins the loss. G need not be invertible."""
        return self.solved(np.eye(len(self.P)) + (self.on_weights(M) @ self.P).T)

    def solved(self, system: np.ndarray) -> "Covariance":
        """With P replaced by system⁻¹ P, which must be symmetric but for rounding."""
        P = np.linalg.solve(system, self.P)
        return Covariance((P + P.T) / 2, self.F)

    def given(self, labelled: np.ndarray) -> "Covariance":
        """G − G[:, S] (I + G[S, S])⁻¹ G[S, :], the covariance once the items S have labels."""
        P = self.P
        for start in range(0, len(labelled), BLOCK):
            items = labelled[start : start + BLOCK]
            cross = self.of_items(P, items)
            root = np.linalg.cholesky(self.of_items(cross.T, items) + np.eye(len(items)))
            U = solve_triangular(root, cross, lower=True, check_finite=False)
            P = P - U.T @ U
        return Covariance(P, self.F)

    def mean(self, labelled: np.ndarray, y: np.ndarray) -> np.ndarray:
        """G[:, S] (I + G[S, S])⁻¹ y, the regularised least-squares fit on every item."""
        cross = self.of_items(self.P, labelled).T
        system = self.of_items(cross, labelled) + np.eye(len(labelled))
        return self.to_items(cross @ np.linalg.solve(system, y))


class Posterior:
    """A covariance under a run of picks, as a pivoted Cholesky factorisation: F (P − UᵀU) Fᵀ."""

    def __init__(self, start: Covariance) -> None:
        self.start = Covariance(np.ascontiguousarray(start.P), start.F)
        self.variance = start.diagonal()
        self._buffer = np.empty((BLOCK, len(start.P)))
        self._U = self._buffer[:0]

    def __matmul__(self, values: np.ndarray) -> np.ndarray:
        weights = self.start.to_weights(values)
        product = _symmetric_product(self.start.P, weights)
        return self.start.to_items(product - (self._U @ weights) @ self._U)

    def rows(self, items: np.ndarray) -> np.ndarray:
        return self.start.to_items(self._cross(items).T).T

    def observe(self, item: int) -> np.ndarray:
        """Give `item` a label, and return the c for which the covariance fell by c cᵀ."""
        if len(self._U) == BLOCK:  # so that a pick costs no more after thousands of others
            self.start = Covariance(self.start.P - self._U.T @ self._U, self.start.F)
            self._U = self._buffer[:0]
        u = self._cross([item])[0] / np.sqrt(1 + self.variance[item])
        self._U = self._buffer[: len(self._U) + 1]
        self._U[-1] = u
        fall = self.start.to_items(u)
        self.variance -= fall**2
        return fall

    def _cross(self, items: Any) -> np.ndarray:
        of_items = self.start.of_items
        return of_items(self.start.P, items) - of_items(self._U.T, items) @ self._U


@njit(cache=True, nogil=True, fastmath={"contract"})
def _squares(A: np.ndarray) -> np.ndarray:
    """Each column's sum of squares."""
    total = np.zeros(A.shape[1])
    for i in range(len(A)):
        for j in range(len(total)):
            total[j] += np.float64(A[i, j]) ** 2
    return total


@njit(cache=True, nogil=True, fastmath={"contract", "reassoc"})
def _symmetric_product(P: np.ndarray, x: np.ndarray) -> np.ndarray:
    """P x, from the lower triangle alone, two rows at a time."""
    product = np.zeros(len(x))
    if len(x) % 2:
        product[0] = P[0, 0] * x[0]
    for i in range(len(x) % 2, len(x), 2):
        a, b, x_a, x_b = P[i], P[i + 1], x[i], x[i + 1]
        sum_a, sum_b = a[i] * x_a + b[i] * x_b, b[i] * x_a + b[i + 1] * x_b
        for j in range(i):
            sum_a += a[j] * x[j]
            sum_b += b[j] * x[j]
            product[j] += a[j] * x_a + b[j] * x_b
        product[i], product[i + 1] = sum_a, sum_b
    return product
