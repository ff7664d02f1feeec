"""ADMM in Douglas-Rachford form, with Anderson acceleration.

A step takes the hinges' proximal map p of the state t, fits the functions v to 2p − t by ridge
regression, and moves t by v − p.
"""

import numpy as np

from privml_cli.algorithms.svplus.problem import Problem, Solution
from privml_cli.algorithms.svplus.triangular import compiled, solve_small

MEMORY = 10
RELAXATION = 1.5


class Admm:
    """Iterates from a guess at the functions' `values` and at the `multipliers`."""

    def __init__(self, problem: Problem, values: np.ndarray, multipliers: np.ndarray) -> None:
        hinges = problem.hinges
        self.problem, self.steps, self.residual = problem, 0, np.inf
        self._multipliers = multipliers.clip(0, hinges.cost)
        self._give = problem.spread([1 / block.rho for block in problem.blocks])
        self._reach = hinges.sign * self._give[hinges.at]
        self._stiffness = 1 / (np.abs(self._reach[:, 0]) + np.abs(self._reach[:, 1]))
        self._state = values - problem.weights(self._multipliers) * self._give
        self._push = values - self._state
        self._smoothers = [b.space.smoother(b.rho / b.reg, b.count) for b in problem.blocks]
        self._mixer = _Anderson(np.sqrt(self._give[0] / self._give))

    def run(self, steps: int, goal: float) -> None:
        """Take that many steps, or fewer if the root mean square of v − p falls to `goal`."""
        problem, hinges = self.problem, self.problem.hinges
        point, targets, values = np.empty((3, len(self._state)))
        parts = list(zip(self._smoothers, *map(problem.split, (targets, values)), strict=True))
        for step in range(steps):
            _reflect(
                hinges.at, hinges.sign, hinges.margin, hinges.cost, self._reach, self._stiffness,
                self._multipliers, self._state, self._push, point, targets,
            )  # fmt: skip
            for smooth, own_targets, own_values in parts:
                smooth(own_targets, own_values)
            # Settling shifts the map by its rounding errors, so no difference may span it.
            self.residual = self._mixer.advance(self._state, values, point, is_fresh=step == 0)
            self.steps += 1
            if self.residual <= goal:
                break
        self._functions = [smoother.settle() for smoother in self._smoothers]

    def solution(self) -> Solution:
        """Where the last run ended, with its certificate."""
        return self.problem.certify(self._functions, self._multipliers)


@compiled
def _reflect(
    at: np.ndarray, sign: np.ndarray, margin: np.ndarray, cost: np.ndarray, reach: np.ndarray,
    stiffness: np.ndarray, multipliers: np.ndarray, state: np.ndarray, push: np.ndarray,
    point: np.ndarray, targets: np.ndarray,
) -> None:  # fmt: skip
    """Find p = t + push by coordinate ascent on the multipliers, and then 2p − t.

    Hinges barely interact and the multipliers start from the last step's, so one sweep suffices.
    """
    for i in range(len(state)):
        point[i] = state[i] + push[i]
    for r in range(len(cost)):
        a, b = at[r, 0], at[r, 1]
        shortfall = margin[r] - sign[r, 0] * point[a] - sign[r, 1] * point[b]
        moved = min(max(multipliers[r] + stiffness[r] * shortfall, 0.0), cost[r])
        change, multipliers[r] = moved - multipliers[r], moved
        point[a] += change * reach[r, 0]
        point[b] += change * reach[r, 1]
    for i in range(len(state)):
        push[i] = point[i] - state[i]
        targets[i] = point[i] + push[i]


class _Anderson:
    """Moves to the mix of the last few steps that would have left the least residual."""

    def __init__(self, weights: np.ndarray) -> None:
        self._weights, self._count, self._norm = weights, 0, np.inf
        self._plain, self._residual = np.zeros((2, len(weights)))
        self._moves, self._changes = np.zeros((2, MEMORY, len(weights)), np.float32)
        self._gram = np.zeros((MEMORY, MEMORY))

    def advance(
        self, state: np.ndarray, values: np.ndarray, point: np.ndarray, is_fresh: bool
    ) -> float:
        """Overwrite `state` with the next, and return the size of the residual."""
        self._count, self._norm = _mix(
            state, values, point, self._weights, self._plain, self._residual,
            self._moves, self._changes, self._gram, self._count, self._norm, is_fresh,
        )  # fmt: skip
        return self._norm


@compiled
def _mix(
    state: np.ndarray, values: np.ndarray, point: np.ndarray, weights: np.ndarray,
    plain: np.ndarray, residual: np.ndarray, moves: np.ndarray, changes: np.ndarray,
    gram: np.ndarray, count: int, last_norm: float, is_fresh: bool,
) -> tuple[int, float]:  # fmt: skip
    """`plain` and `residual` are the last unmixed step's; `moves` and `changes` their differences.

    A mix that doubles the residual is undone, and the `count` of differences starts again.
    """
    size, slot, squares = len(state), count % len(moves), 0.0
    for i in range(size):
        squares += (weights[i] * (values[i] - point[i])) ** 2
    norm = np.sqrt(squares / size)
    if count and not is_fresh and not norm <= 2 * last_norm:
        for i in range(size):
            state[i] = plain[i]
        return 0, last_norm
    for i in range(size):
        state[i] += RELAXATION * (values[i] - point[i])
        now = weights[i] * (values[i] - point[i])
        if not is_fresh:
            moves[slot, i], changes[slot, i] = state[i] - plain[i], now - residual[i]
        plain[i], residual[i] = state[i], now
    count += not is_fresh
    used = min(count, len(moves))
    system = np.empty((used, used + 1))
    for a in range(used):
        along, toward = 0.0, 0.0
        for i in range(size):
            along += np.float64(changes[a, i]) * changes[slot, i]
            toward += changes[a, i] * residual[i]
        gram[a, slot] = gram[slot, a] = along
        system[a, used] = toward
    for a in range(used):
        for b in range(used):
            system[a, b] = gram[a, b] + (a == b) * (1e-8 * (gram[a, a] + squares) + 1e-300)
    for a, share in enumerate(solve_small(system)):
        for i in range(size):
            state[i] -= share * moves[a, i]
    return count, norm
