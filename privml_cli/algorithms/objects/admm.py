"""Linear SVR for many outputs, with order constraints between the scores, by ADMM.

With scores F = XW + 1b', the objective has two halves that each have a cheap proximal step: the
norm of W, which is one ridge fit for all outputs, and the losses on F, which couple only scores
that share a pair. The iteration is ADMM's Douglas-Rachford form. A step costs two products with
an n x d matrix.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import svd

from privml_cli.compiling import njit

RELAXATION = 1.7
STEPS_PER_CHECK = 10
SWEEPS = 3  #: over the pairs' multipliers in a step; they start from the last step's


@dataclass(frozen=True)
class ThinSVD:
    """The thin SVD of the centred features. It serves every penalty, target and pair."""

    mean: np.ndarray
    left: np.ndarray
    values: np.ndarray
    right: np.ndarray

    @classmethod
    def of(cls, X: np.ndarray) -> "ThinSVD":
        mean = X.mean(axis=0, dtype=np.float64).astype(X.dtype)
        left, values, right = svd(X - mean, full_matrices=False, check_finite=False)
        return cls(mean, np.ascontiguousarray(left), values[:, None].astype(np.float64), right)

    def gather(self, columns: np.ndarray) -> np.ndarray:
        """X' times `columns`, for centred X, in the coordinates of `right`."""
        return self.values * (self.left.T @ columns.astype(self.left.dtype))

    def spread(self, weights: np.ndarray) -> np.ndarray:
        """The centred scores of `weights`, which are in the coordinates of `right`."""
        return self.left @ (self.values * weights).astype(self.left.dtype)


@dataclass(frozen=True)
class Losses:
    """Σ costs · max(0, |F − targets| − epsilon)^power + pair_cost Σ max(0, margin − F[a] + F[b]).

    `power` is 1 or 2. Each row (a, b) of `pairs` holds two positions in the flattened F.
    """

    targets: np.ndarray
    costs: np.ndarray
    epsilon: float
    power: int
    pairs: np.ndarray
    margin: float = 0.0
    pair_cost: float = 0.0

    def __call__(self, scores: np.ndarray) -> float:
        outside = np.maximum(np.abs(scores - self.targets) - self.epsilon, 0)
        above, below = scores.ravel()[self.pairs.T]
        short = np.maximum(self.margin - above + below, 0)
        return float(np.vdot(self.costs, outside**self.power) + self.pair_cost * short.sum())


@dataclass(frozen=True)
class LinearFit:
    coef: np.ndarray  #: a row for each output
    intercept: np.ndarray
    objective: float
    gap: float  #: the objective is at most this share above the optimum
    iterations: int


def solve(basis: ThinSVD, losses: Losses, tol: float, max_iter: int) -> LinearFit:
    """Minimise ‖W‖²/2 + losses(XW + 1b') until the relative duality gap is below `tol`."""
    state, omega = np.zeros_like(losses.targets), np.zeros(len(losses.pairs))
    rho = losses.costs.max() / 2
    least = 1e-6 * losses.costs.sum()  # an optimum of 0 has no relative gap
    before = None
    for step in range(1, max_iter + 1):
        wanted, alpha = _loss_step(state, losses, rho, omega)
        reflected = 2 * wanted - state
        level = reflected.mean(axis=0)
        weights = basis.gather(reflected) / (basis.values**2 + 1 / rho)
        scores = basis.spread(weights) + level
        if step % STEPS_PER_CHECK and step < max_iter:
            state += RELAXATION * (scores - wanted)
            continue
        pull = rho * (wanted - state)
        objective = np.vdot(weights, weights) / 2 + losses(scores)
        gap = (objective - _lower_bound(basis, losses, pull, alpha, omega)) / max(objective, least)
        if gap <= tol:
            break
        if before:
            rho = _balanced(rho, wanted - before[0], pull - before[1], step)
        before = wanted, pull
        state = wanted - pull / rho + RELAXATION * (scores - wanted)
    coef = weights.T @ basis.right
    return LinearFit(coef, level - coef @ basis.mean, float(objective), float(gap), step)


def _balanced(rho: float, moved: np.ndarray, pull_moved: np.ndarray, step: int) -> float:
    """Nearer to the penalty at which scores and multipliers move alike, by ever smaller steps."""
    primal, dual = np.linalg.norm(moved), np.linalg.norm(pull_moved)
    if not (primal and dual):
        return rho
    return float(rho * np.clip(dual / primal / rho, 0.01, 100) ** min(0.5, 20 / step))


def _lower_bound(
    basis: ThinSVD, losses: Losses, pull: np.ndarray, alpha: np.ndarray, omega: np.ndarray
) -> float:
    """The dual objective, once `alpha` has been moved so that each output's pull sums to 0."""
    excess = pull.sum(axis=0)
    room = losses.costs + np.sign(excess) * alpha if losses.power == 1 else np.abs(alpha)
    if (room.sum(axis=0) < np.abs(excess)).any():
        return 0.0
    shift = room * (excess / np.maximum(room.sum(axis=0), np.finfo(float).tiny))
    alpha, weights = alpha - shift, basis.gather(pull - shift)
    gain = np.vdot(alpha, losses.targets) - losses.epsilon * np.abs(alpha).sum()
    if losses.power == 2:
        gain -= np.vdot(alpha, alpha / np.where(losses.costs, losses.costs, 1)) / 4
    return float(gain + losses.margin * omega.sum() - np.vdot(weights, weights) / 2)


def _loss_step(
    state: np.ndarray, losses: Losses, rho: float, omega: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The proximal point of the losses, and the tubes' multipliers. Updates the pairs' `omega`."""
    scores, alpha = _proximal(
        state.ravel(), losses.targets.ravel(), losses.costs.ravel() / rho,
        float(losses.epsilon), losses.power, losses.pairs,
        float(losses.margin), float(losses.pair_cost), rho, omega,
    )  # fmt: skip
    return scores.reshape(state.shape), alpha.reshape(state.shape)


@njit(cache=True)
def _proximal(
    point: np.ndarray,
    targets: np.ndarray,
    weights: np.ndarray,
    epsilon: float,
    power: int,
    pairs: np.ndarray,
    margin: float,
    pair_cost: float,
    rho: float,
    omega: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Coordinate ascent on the pairs' multipliers. Given those, each score has a closed form."""
    pushed = point.copy()
    for p in range(len(pairs)):
        pushed[pairs[p, 0]] += omega[p] / rho
        pushed[pairs[p, 1]] -= omega[p] / rho
    for _ in range(SWEEPS):
        for p in range(len(pairs)):
            a, b = pairs[p, 0], pairs[p, 1]
            above = pushed[a] + _towards_tube(targets[a] - pushed[a], weights[a], epsilon, power)
            below = pushed[b] + _towards_tube(targets[b] - pushed[b], weights[b], epsilon, power)
            new = min(max(omega[p] + rho / 2 * (margin - above + below), 0.0), pair_cost)
            pushed[a] += (new - omega[p]) / rho
            pushed[b] -= (new - omega[p]) / rho
            omega[p] = new
    alpha = np.empty_like(point)
    for e in range(len(point)):
        move = _towards_tube(targets[e] - pushed[e], weights[e], epsilon, power)
        pushed[e] += move
        alpha[e] = rho * move
    return pushed, alpha


@njit(cache=True)
def _towards_tube(residual: float, weight: float, epsilon: float, power: int) -> float:
    """The move that minimises move²/2 + weight · max(0, |residual − move| − epsilon)^power."""
    outside = residual - min(max(residual, -epsilon), epsilon)
    return min(max(outside, -weight), weight) if power == 1 else outside * weight / (weight + 0.5)
