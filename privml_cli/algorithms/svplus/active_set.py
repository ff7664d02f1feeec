"""An active-set method on the dual, which turns a rough solution into an exact one.

Each round frees some multipliers that violate optimality and takes Newton steps on all the free
ones. One that meets a bound on the way is struck from the Cholesky factor. Tiny proximal terms on
the multipliers and intercepts make every system definite, and leave no trace in the limit.
"""

import numpy as np
from numba import uintp
from scipy.linalg.blas import dtrsm

from privml_cli.algorithms.svplus.problem import Problem, Solution, strung
from privml_cli.algorithms.svplus.triangular import (
    backward,
    cholesky,
    compacted,
    compiled,
    forward,
    solve_small,
    strike,
)

RIDGE = 1e-12
BATCH = 48
ROUNDS = 500
STATS = {}


def refine(problem: Problem, start: Solution, tol: float) -> Solution:
    """The better of `start` and what the method finds from there."""
    is_hard = np.isinf(problem.hinges.cost)
    walk = _Walk(problem, start)
    STATS.update(piv=0, rounds=0)
    # A smooth slack function rests on zero at a few rows, but ADMM spreads those multipliers over
    # hundreds. They are found again from nothing, while the others wait.
    walk.multipliers[is_hard] = 0
    for _ in range(ROUNDS if is_hard.any() else 0):
        if not walk.improve(is_hard, LOOSE):
            break
    STATS.update(piv1=STATS["piv"], r1=STATS["rounds"], F1=walk.alive.sum())
    walk.free(problem.hinges.inside(walk.multipliers * ~is_hard))
    walk.descend()
    best, stalls = start, 0
    for _ in range(ROUNDS):
        if not walk.improve(True, 1e-3 * tol):
            found = problem.certify(walk.functions, walk.multipliers)
            stalls += found.gap > best.gap / 2
            best = min(best, found, key=lambda solution: solution.gap)
            if best.gap <= tol or stalls > 3:
                break
            walk.descend()
    STATS.update(F=walk.alive.sum())
    return best


LOOSE = 1e-3


class _Walk:
    """A dual point, and the Cholesky factor of the Hessian on its `members` that are `alive`."""

    def __init__(self, problem: Problem, start: Solution) -> None:
        self.problem, self.multipliers = problem, start.multipliers.copy()
        self.intercepts = np.concatenate([f.intercept for f in start.functions])
        self.members, self.alive, self.R = np.empty(0, np.intp), np.empty(0, bool), np.empty((0, 0))
        self._blocks = [block for block in problem.blocks for _ in range(block.count)]
        self._softness = 1e-7 / np.array([b.space.scale / b.reg + 1 / b.rho for b in self._blocks])
        self._is_priced = False

    def improve(self, eligible: np.ndarray | bool, threshold: float) -> bool:
        """Do one round, unless no eligible multiplier violates optimality by `threshold`."""
        gradient, free = self._gradient(), self.members[self.alive]
        can_move = np.where(gradient > 0, self.multipliers < self._cost, self.multipliers > 0)
        violation = np.abs(gradient) * (can_move & eligible)
        violation[free] = 0
        found = np.flatnonzero(violation > threshold)
        if len(found):
            # The worst violators are neighbours that stand in for each other, so spread the batch.
            found = found[np.argsort(-violation[found])]
            self.free(found[:: -(-len(found) // BATCH)])
            self.descend()
        return len(found) > 0

    def free(self, new: np.ndarray) -> None:
        """Drop the struck members from the factor, and border it with `new`."""
        R, old = compacted(self.R, np.flatnonzero(self.alive)), self.members[self.alive]
        self.members = np.concatenate([old, new])
        self.alive = np.ones(len(self.members), bool)
        H = self._hessian(new, self.members)
        border, corner = H[:, : len(old)], H[:, len(old) :].copy()
        corner.flat[:: len(new) + 1] += RIDGE * (
            corner.diagonal() + self._blocks[0].space.scale + 1e-6
        )
        if border.size:
            border = dtrsm(1.0, R.T, border, side=1, lower=1, trans_a=1)
            corner -= border @ border.T
        self.R = np.empty((len(self.members),) * 2)
        self.R[: len(old), : len(old)], self.R[: len(old), len(old) :] = R, border.T
        self.R[len(old) :, len(old) :] = cholesky(corner)

    def descend(self) -> None:
        problem = self.problem
        solved = np.empty((1 + len(self._blocks), len(self.members)))
        solved[0], solved[1:] = self._gradient()[self.members], problem.pull[:, self.members]
        forward(self.R, solved)
        solved *= self.alive
        STATS["rounds"] += 1
        STATS['piv'] += _descend(
            self.R, solved, self.alive, self.members, self._cost, self.multipliers,
            self.intercepts, problem.imbalance(self.multipliers), self._softness,
        )  # fmt: skip
        self._is_priced = False

    @property
    def _cost(self) -> np.ndarray:
        return self.problem.hinges.cost

    def _gradient(self) -> np.ndarray:
        if not self._is_priced:
            self.functions = self.problem.functions(self.multipliers, self.intercepts.copy())
            self._shortfall = self.problem.hinges.shortfall(strung(self.functions))
            self._is_priced = True
        return self._shortfall

    def _hessian(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        H = np.zeros((len(rows), len(columns)))
        terms = zip(self._blocks, self._terms(rows), self._terms(columns), strict=True)
        for block, (i, left, s), (j, right, t) in terms:
            _scatter(H, i, j, s / block.reg, t, *block.space.entries(left, right))
        return H

    def _terms(self, hinges: np.ndarray) -> list[tuple[np.ndarray, ...]]:
        """Where those hinges touch each function: which hinge, which training row, and the sign."""
        problem = self.problem
        at, sign = problem.hinges.at[hinges].ravel(), problem.hinges.sign[hinges].ravel()
        owner = np.where(sign, problem.owner[at], len(self._blocks))
        touches = [np.flatnonzero(owner == number) for number in range(len(self._blocks))]
        return [
            (own // 2, at[own] - start, sign[own].astype(float))
            for own, start in zip(touches, problem.starts, strict=True)
        ]


@compiled
def _scatter(
    H: np.ndarray, i: np.ndarray, j: np.ndarray, s: np.ndarray, t: np.ndarray,
    K: np.ndarray, left: np.ndarray, right: np.ndarray,
) -> None:  # fmt: skip
    for a in range(len(i)):
        row, source, sign = uintp(i[a]), uintp(left[a]), s[a]
        for b in range(len(j)):
            H[row, uintp(j[b])] += sign * t[b] * K[source, uintp(right[b])]


@compiled
def _descend(
    R: np.ndarray, solved: np.ndarray, alive: np.ndarray, members: np.ndarray, cost: np.ndarray,
    multipliers: np.ndarray, intercepts: np.ndarray, imbalance: np.ndarray, softness: np.ndarray,
) -> int:  # fmt: skip
    """Newton steps until one is whole. `solved` is R⁻ᵀ of the gradient, and then of each pull."""
    step = np.empty((1, len(members)))
    pivots = 0
    while True:
        shift = _intercept_step(solved, imbalance, softness)
        for k in range(len(members)):
            step[0, k] = solved[0, k]
            for f in range(len(shift)):
                step[0, k] -= shift[f] * solved[f + 1, k]
        backward(R, step)
        share, blocked = 1.0, -1
        for k, r in enumerate(members):
            room = cost[r] - multipliers[r] if step[0, k] > 0 else multipliers[r]
            if room < share * abs(step[0, k]):
                share, blocked = room / abs(step[0, k]), k
        for k, r in enumerate(members):
            multipliers[r] = min(max(multipliers[r] + share * step[0, k], 0.0), cost[r])
            solved[0, k] *= 1 - share
        for f in range(len(shift)):
            intercepts[f] += share * shift[f]
            imbalance[f] *= 1 - share
        if blocked < 0:
            return pivots
        multipliers[members[blocked]] = cost[members[blocked]] if step[0, blocked] > 0 else 0.0
        strike(R, solved, alive, blocked)
        pivots += 1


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
