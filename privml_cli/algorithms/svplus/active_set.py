"""An active-set method on the dual, which turns a rough solution into an exact one.

Each round frees some multipliers that violate optimality and takes Newton steps on all the free
ones. One that meets a bound on the way is struck from the Cholesky factor. Tiny proximal terms on
the multipliers and intercepts make every system definite, and leave no trace in the limit.
"""

from contextlib import suppress

import numpy as np
from numpy import uintp

from privml_cli.algorithms.svplus.problem import Problem, Solution, strung
from privml_cli.algorithms.svplus.spaces import Functions
from privml_cli.algorithms.svplus.triangular import (
    backward,
    cholesky,
    close_up,
    compiled,
    forward,
    solve_small,
    strike,
)

RIDGES = (1e-14, 1e-12, 1e-10, 1e-6)  #: shares of the diagonal; the first that works is used
SOFTNESS = 1e-7  #: the weight of the intercepts' proximal term
BATCH = 48
SPREAD = np.linspace(0, 1, BATCH, endpoint=False) ** 2
EXTRA = 500  #: multipliers freed at the start beyond those that can stay so
ROUNDS = 1000
STALLS = 3
SPARSE = 0.5  #: the largest share of rows on the floor with which earlier multipliers are of use
ROUGHLY = 1e-3  #: the most by which the slack functions miss their floor before all else may move
#: The violations that are let pass, over the tolerance: at first, and if the gap stays open.
NEARLY, EXACTLY = 0.1, 1e-3


def refine(problem: Problem, start: Solution, tol: float, earlier: np.ndarray) -> Solution:
    """The better of `start` and what the method finds from there.

    `earlier` are the multipliers that ADMM began with, which on a path are a neighbour's solution.
    """
    # A smooth slack function rests on zero at a few rows, but ADMM spreads those multipliers over
    # hundreds. They are found again from nothing while the others wait, and to the full
    # accuracy, as a round costs a tenth of what it will once all are in the factor.
    threshold = NEARLY * tol
    is_hard = np.isinf(problem.hinges.cost)
    intercepts = np.concatenate([f.intercept for f in start.functions])
    resting = earlier * is_hard
    if np.count_nonzero(resting) > SPARSE * is_hard.sum():
        resting = np.zeros(len(earlier))
    walk = _Walk(problem, start.multipliers * ~is_hard + resting, intercepts.copy())
    if resting.any():
        walk.descend(np.flatnonzero(resting))
    for _ in range(ROUNDS):
        if not walk.improve(is_hard, min(threshold, ROUGHLY)):
            break
    walk.intercepts[0] = intercepts[0]  # nothing held it meanwhile
    walk.refresh()
    # No more multipliers are free at the optimum than the functions have dimensions.
    rank = sum(block.count * (block.space.rank + 1) for block in problem.blocks)
    walk.descend(problem.hinges.inside(walk.multipliers * ~is_hard)[: rank + EXTRA])
    best, stalls = start, 0
    for number in range(1, ROUNDS + 1):
        is_stuck = not walk.improve(True, threshold)
        # Rounding errors can keep violators coming after the gap has closed.
        if is_stuck or number % 100 == 0:
            found = problem.certify(walk.refresh(), walk.multipliers)
            stalls += is_stuck and threshold <= EXACTLY * tol and found.gap > best.gap / 2
            if is_stuck:
                threshold = max(threshold / 10, EXACTLY * tol)
            best = min(best, found, key=lambda solution: solution.gap)
            if best.gap <= tol or stalls > STALLS:
                break
            walk.descend(walk.members[:0])
    return best


class _Walk:
    """A dual point, and the Cholesky factor of the Hessian on its `members` that are `alive`."""

    def __init__(self, problem: Problem, multipliers: np.ndarray, intercepts: np.ndarray) -> None:
        self.problem, self.multipliers, self.intercepts = problem, multipliers, intercepts
        self.members, self.alive, self.R = np.empty(0, np.intp), np.empty(0, bool), np.empty((0, 0))
        self._blocks = [block for block in problem.blocks for _ in range(block.count)]
        self._scales = np.array([b.space.scale / b.reg + 1 / b.rho for b in self._blocks])
        self.refresh()

    def refresh(self) -> list[Functions]:
        """The point's functions, computed anew and so free of the updates' rounding errors."""
        self._weights = self.problem.weights(self.multipliers)
        functions = self.problem.functions(self._weights, self.intercepts.copy())
        self._values = strung(functions)
        self._gradient = self.problem.hinges.shortfall(self._values)
        return functions

    def improve(self, eligible: np.ndarray | bool, threshold: float) -> bool:
        """Do one round, unless no eligible multiplier violates optimality by `threshold`."""
        gradient, cost = self._gradient, self.problem.hinges.cost
        can_move = np.where(gradient > 0, self.multipliers < cost, self.multipliers > 0)
        violation = np.abs(gradient) * (can_move & eligible)
        violation[self.members[self.alive]] = 0
        (found,) = (violation > threshold).nonzero()
        found = found[np.argsort(-violation[found])]
        if len(found) > BATCH:
            # The worst violators are neighbours that stand in for each other, so spread the batch.
            found = found[(SPREAD * (len(found) - BATCH)).astype(int) + np.arange(BATCH)]
        if len(found):
            self.descend(found)
        return len(found) > 0

    def descend(self, new: np.ndarray) -> None:
        """Free the `new` multipliers, and minimise over all that are free."""
        problem, intercepts, weights = self.problem, self.intercepts.copy(), self._weights
        self._border(new)
        solved = np.empty((1 + len(self._blocks), len(self.members)))
        solved[1:], imbalance = problem.pull[:, self.members], problem.imbalance(weights)
        solved[0] = self._gradient[self.members] - self._scales * imbalance @ solved[1:]
        forward(self.R, solved)
        _descend(
            self.R, solved, self.alive, self.members, problem.hinges.cost, self.multipliers,
            self.intercepts, imbalance, SOFTNESS / self._scales,
        )  # fmt: skip
        self._weights = problem.weights(self.multipliers)
        change = problem.functions(self._weights - weights, self.intercepts - intercepts)
        self._values += strung(change)
        self._gradient = problem.hinges.shortfall(self._values)

    def _border(self, new: np.ndarray) -> None:
        """Drop the struck members from the factor, and append `new`."""
        close_up(self.R, self.alive.nonzero()[0])
        self.members = np.concatenate([self.members[self.alive], new])
        old, size = len(self.members) - len(new), len(self.members)
        self.alive = np.ones(size, bool)
        if size > len(self.R):
            # An odd width keeps the rows from competing for the same cache sets.
            self.R, smaller = np.empty(((size + size // 4 + 2 * BATCH) | 1,) * 2), self.R
            self.R[:old, :old] = smaller[:old, :old]
        H = self._hessian(old)
        border, corner = H[:, :old].copy(), H[:, old:]
        forward(self.R, border)
        self.R[:old, old:size] = border.T
        scale = corner.diagonal() + self._scales.min()
        self.R[old:size, old:size] = _ridged_factor(corner - border @ border.T, scale)

    def _hessian(self, first: int) -> np.ndarray:
        """Its rows for the members from `first` on, and its columns for all.

        Each kernel has a constant added, as in an augmented Lagrangian. That changes no step, but
        keeps the equations for the intercepts well conditioned when the kernels have a low rank.
        """
        problem, H = self.problem, np.zeros((len(self.members) - first, len(self.members)))
        at, sign = (a[self.members].ravel() for a in (problem.hinges.at, problem.hinges.sign))
        owner = np.where(sign, problem.owner[at], len(self._blocks))
        for number, block in enumerate(self._blocks):
            (terms,) = (owner == number).nonzero()
            members, rows, signs = terms // 2, at[terms] - problem.starts[number], sign[terms]
            new = slice(members.searchsorted(first), None)
            _scatter(
                H, members[new] - first, members, signs[new] / block.reg, signs,
                self._scales[number] * block.reg, *block.space.entries(rows[new], rows),
            )  # fmt: skip
        return H


def _ridged_factor(H: np.ndarray, scale: np.ndarray) -> np.ndarray:
    for ridge in RIDGES[:-1]:
        with suppress(np.linalg.LinAlgError):
            return cholesky(H + np.diag(ridge * scale))
    return cholesky(H + np.diag(RIDGES[-1] * scale))


@compiled
def _scatter(
    H: np.ndarray, i: np.ndarray, j: np.ndarray, s: np.ndarray, t: np.ndarray,
    constant: float, K: np.ndarray, left: np.ndarray, right: np.ndarray,
) -> None:  # fmt: skip
    for a in range(len(i)):
        row, source, sign = uintp(i[a]), uintp(left[a]), s[a]
        for b in range(len(j)):
            H[row, uintp(j[b])] += sign * t[b] * (K[source, uintp(right[b])] + constant)


@compiled
def _descend(
    R: np.ndarray, solved: np.ndarray, alive: np.ndarray, members: np.ndarray, cost: np.ndarray,
    multipliers: np.ndarray, intercepts: np.ndarray, imbalance: np.ndarray, softness: np.ndarray,
) -> None:  # fmt: skip
    """Newton steps until one is whole. `solved` is R⁻ᵀ of the gradient, and then of each pull."""
    step = np.empty((1, len(members)))
    while True:
        shift = _intercept_step(solved, imbalance, softness)
        for k in range(len(members)):
            step[0, k] = solved[0, k]
            for f in range(len(shift)):
                step[0, k] -= shift[f] * solved[f + 1, k]
        backward(R, step)
        share, blocked = 1.0, -1
        for k in range(len(members) - 1, -1, -1):
            r, change = members[k], step[0, k]
            room = cost[r] - multipliers[r] if change > 0 else multipliers[r]
            if change != 0 and room / abs(change) == 0:
                share = 0.0
                strike(R, solved, alive, k)
            elif room < share * abs(change):
                share, blocked = room / abs(change), k
        if share == 0:
            continue
        for k, r in enumerate(members):
            multipliers[r] = min(max(multipliers[r] + share * step[0, k], 0.0), cost[r])
            solved[0, k] *= 1 - share
        for f in range(len(shift)):
            intercepts[f] += share * shift[f]
            imbalance[f] *= 1 - share
        if blocked < 0:
            return
        multipliers[members[blocked]] = cost[members[blocked]] if step[0, blocked] > 0 else 0.0
        strike(R, solved, alive, blocked)


@compiled
def _intercept_step(solved: np.ndarray, imbalance: np.ndarray, softness: np.ndarray) -> np.ndarray:
    """The change of the intercepts with which the Newton step balances the weights."""
    count = len(imbalance)
    system = np.empty((count, count + 1))
    for a in range(count):
        for b in range(count + 1):
            total, other = 0.0, (b + 1) % (count + 1)
            for k in range(solved.shape[1]):
                total += solved[a + 1, k] * solved[other, k]
            system[a, b] = total
        system[a, a] += softness[a] + 1e-14 * system[a, a]
        system[a, count] += imbalance[a]
    return solve_small(system)
