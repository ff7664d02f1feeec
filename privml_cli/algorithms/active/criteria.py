"""The greedy engine and its criteria. Each is a function of the covariance alone.

G is the prior covariance of the values, G_S that given the labelled items S, and d its diagonal.
"""

from typing import Any

import numpy as np

from privml_cli.algorithms.active.covariance import Covariance, Posterior

#: Scores that agree this closely are tied, so that rounding never decides a pick.
TIE = 1e-9
ROWS_AT_ONCE = 32


def first_best(scores: np.ndarray, allowed: np.ndarray) -> int:
    """The lowest allowed index among those with the highest score."""
    scores = np.where(allowed, scores, -np.inf)
    best = scores.max()
    return int(np.argmax(scores >= best - TIE * abs(best)))


class Criterion:
    """D-optimality, on which the others build: the largest d_j adds most to log det A."""

    def __init__(self, prior: Covariance, labelled: np.ndarray) -> None:
        self.posterior = Posterior(prior.given(labelled))

    def greedy(self, k: int, allowed: np.ndarray) -> np.ndarray:
        """k of the `allowed` items, each the best given those before it."""
        allowed = allowed.copy()
        picks = np.empty(k, np.intp)
        for turn in range(k):
            picks[turn] = item = self.best(allowed)
            allowed[item] = False
            self.update(item, self.posterior.observe(item))
        return picks

    def best(self, allowed: np.ndarray) -> int:
        return first_best(self.posterior.variance, allowed)

    def update(self, item: int, fall: np.ndarray) -> None:
        """Take note that `item` has a label, and that G_S fell by the outer square of `fall`."""


class AverageVariance(Criterion):
    """I-optimality: the largest fall in tr(M G_S), which is (G_S M G_S)_jj / (1 + d_j)."""

    def __init__(self, prior: Covariance, labelled: np.ndarray, M: Any = None) -> None:
        super().__init__(prior, labelled)
        self.M = M
        self.norms = self.posterior.start.squared_norms(M)

    def best(self, allowed: np.ndarray) -> int:
        return first_best(self.norms / (1 + self.posterior.variance), allowed)

    def update(self, item: int, fall: np.ndarray) -> None:
        weighted = fall if self.M is None else self.M @ fall
        self.norms -= fall * (2 * (self.posterior @ weighted) + fall * (fall @ weighted))


class WeightedVariance(AverageVariance):
    """I-optimality with a weight for each candidate: the largest weight times fall in tr G_S."""

    def __init__(self, prior: Covariance, labelled: np.ndarray, weights: np.ndarray) -> None:
        super().__init__(prior, labelled)
        self.weights = weights

    def best(self, allowed: np.ndarray) -> int:
        return first_best(self.weights * self.norms / (1 + self.posterior.variance), allowed)


class DependenceGain(AverageVariance):
    """The largest (1 + d_j)^(1 − weight) h_j^weight.

    1 + d_j is the factor by which det A grows, and h_j the rise in the expected HSIC fᵀ B f of the
    fitted values, tr(B (G − G_S)).
    """

    def __init__(self, prior: Covariance, labelled: np.ndarray, B: Any, weight: float) -> None:
        super().__init__(prior, labelled, B)
        self.weight = weight

    def best(self, allowed: np.ndarray) -> int:
        growth = 1 + self.posterior.variance
        rise = self.norms.clip(min=0) / growth
        return first_best(growth ** (1 - self.weight) * rise**self.weight, allowed)


class WorstVariance(Criterion):
    """G-optimality: the smallest max_i (d_i − G_S[i, j]² / (1 + d_j))."""

    def best(self, allowed: np.ndarray) -> int:
        variance = self.posterior.variance
        order = np.argsort(-variance)
        worst = np.full(len(variance), -np.inf)
        for top in range(0, len(order), ROWS_AT_ONCE):
            items = order[top : top + ROWS_AT_ONCE]
            if variance[items[0]] <= worst[allowed].min():
                break  # no label raises a variance, so the other rows are nobody's worst
            left = variance[items, None] - self.posterior.rows(items) ** 2 / (1 + variance)
            worst = np.maximum(worst, left.max(axis=0))
        return first_best(-worst, allowed)


class WeightVariance(Criterion):
    """A-optimality: the largest fall in the weights' total variance, (d_j − ‖β_j‖²) / (1 + d_j).

    β_j = (I + G[S, S])⁻¹ G[S, j]. The weights are in units that make their prior white, as under a
    ridge prior they are already.
    """

    def __init__(self, prior: Covariance, labelled: np.ndarray) -> None:
        super().__init__(prior, labelled)
        rows = prior.rows(labelled)
        self.beta = np.linalg.solve(rows[:, labelled] + np.eye(len(labelled)), rows)

    def best(self, allowed: np.ndarray) -> int:
        variance = self.posterior.variance
        norms = np.einsum("ij,ij->j", self.beta, self.beta)
        return first_best((variance - norms) / (1 + variance), allowed)

    def update(self, item: int, fall: np.ndarray) -> None:
        row = self.posterior.rows(np.array([item]))
        self.beta = np.vstack([self.beta - self.beta[:, [item]] * row, row])


class SmallestEigenvalue(Criterion):
    """E-optimality: the largest smallest eigenvalue of A, or the first one that a label can move.

    That is the least non-zero eigenvalue μ_j of G[S ∪ j, S ∪ j]. With G[S, S] = V diag(θ) Vᵀ and
    z = Vᵀ G[S, j], it is a root of G_jj − μ − Σ z_i² / (θ_i − μ): the one below θ_1 while some
    item adds a direction, and the one between θ_1 and θ_2 after that. Ties go to the larger d_j.
    """

    def __init__(self, prior: Covariance, labelled: np.ndarray) -> None:
        super().__init__(prior, labelled)
        self.prior, self.diagonal = prior, prior.diagonal()
        self.labelled, self.rows = labelled, prior.rows(labelled)

    def best(self, allowed: np.ndarray) -> int:
        theta, V = np.linalg.eigh(self.rows[:, self.labelled])
        kept = theta > TIE * self.diagonal.max()
        theta, items = theta[kept], np.flatnonzero(allowed)
        squares, own = (V[:, kept].T @ self.rows[:, items]) ** 2, self.diagonal[items]
        poles = np.concatenate([[0], theta, [theta.sum() + own.max()]])
        adds_direction = not kept.any() or (own - (1 / theta) @ squares > TIE * own).any()
        low, high = poles[:2] if adds_direction else poles[1:3]
        # Bisect for the largest root, and drop each item whose own root falls behind.
        while len(items) > 1 and high - low > TIE * high:
            middle = (low + high) / 2
            ahead = own - middle > (1 / (theta - middle)) @ squares
            if ahead.any():
                low, items, squares, own = middle, items[ahead], squares[:, ahead], own[ahead]
            else:
                high = middle
        return super().best(np.isin(np.arange(len(allowed)), items))

    def update(self, item: int, fall: np.ndarray) -> None:
        self.labelled = np.append(self.labelled, item)
        self.rows = np.vstack([self.rows, self.prior.rows(np.array([item]))])


CRITERIA: dict[str, type[Criterion]] = {
    "A": WeightVariance,
    "D": Criterion,
    "E": SmallestEigenvalue,
    "G": WorstVariance,
    "I": AverageVariance,
}
