"""The one convex problem behind SVR+, V-SVR+ and SVM+, and the certificate of its solutions.

    min  Σ_functions (reg/2 ‖g‖² + price Σ_i g_i)  +  Σ_r cost_r max(0, margin_r − (A v)_r)

The functions are the predictor and its slack functions, each with a free intercept, and v strings
together their values on the training rows. A row of A has at most two entries, each ±1. With a
multiplier λ_r in [0, cost_r] for each hinge and the weights w = Aᵀλ − price, the dual is

    max  marginᵀλ − Σ_functions wᵀK w / (2 reg),   where each function's weights sum to zero.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from privml_cli.algorithms.svplus.spaces import Functions, Space
from privml_cli.algorithms.svplus.triangular import compiled

NEGLIGIBLE = 1e-6  #: below this objective, gaps are absolute; targets have deviation 1


@dataclass(frozen=True)
class Hinges:
    """The rows of A, as two places in v and their signs, with margins and costs.

    An infinite cost makes a hard constraint. Its second place must be a slack value, with sign +1.
    """

    at: np.ndarray
    sign: np.ndarray
    margin: np.ndarray
    cost: np.ndarray

    @classmethod
    def of(cls, first: tuple, second: tuple, margin: object, cost: object) -> "Hinges":
        """From two pairs of (places, signs). Single numbers are repeated."""
        (i, s), (j, t) = first, second
        i, s, j, t, margins, costs = np.broadcast_arrays(i, s, j, t, margin, cost)  # type: ignore[arg-type]
        at, sign = np.empty((len(i), 2), np.uint32), np.empty((len(i), 2), np.int8)
        at[:, 0], at[:, 1], sign[:, 0], sign[:, 1] = i, j, s, t
        return cls(at, sign, margins.astype(np.float64), costs.astype(np.float64))

    @classmethod
    def joined(cls, parts: Sequence["Hinges"]) -> "Hinges":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def __len__(self) -> int:
        return len(self.cost)

    def inside(self, multipliers: np.ndarray) -> np.ndarray:
        """The hinges whose multipliers are at neither bound, those furthest from one first."""
        room = np.minimum(multipliers, self.cost - multipliers)
        free = np.flatnonzero(room)
        return free[np.argsort(-room[free], kind="stable")]

    def shortfall(self, values: np.ndarray) -> np.ndarray:
        """margin − A v, which is also the gradient of the dual."""
        return _shortfall(self.at, self.sign, self.margin, values)


@dataclass(frozen=True)
class Block:
    """`count` functions in one space. `rho` is how firmly ADMM ties them to the hinges."""

    space: Space
    rho: float
    count: int = 1
    reg: float = 1.0
    price: float = 0.0


@dataclass(frozen=True)
class Solution:
    """Feasible functions, one entry a block, and the objective's distance from a lower bound."""

    functions: list[Functions]
    multipliers: np.ndarray
    objective: float
    bound: float
    steps: int = 0

    @property
    def gap(self) -> float:
        """The duality gap, relative to the objective."""
        return max(self.objective - self.bound, 0) / max(self.objective, NEGLIGIBLE)


@dataclass(frozen=True)
class Problem:
    blocks: list[Block]
    hinges: Hinges

    @cached_property
    def _spans(self) -> list[slice]:
        ends = accumulate((block.count * block.space.size for block in self.blocks), initial=0)
        return [slice(*pair) for pair in pairwise(ends)]

    @cached_property
    def owner(self) -> np.ndarray:
        """For each place in v, the number of its function."""
        sizes = [block.space.size for block in self.blocks for _ in range(block.count)]
        return np.repeat(np.arange(len(sizes), dtype=np.uint8), sizes)

    @cached_property
    def starts(self) -> np.ndarray:
        """For each function, its first place in v."""
        return np.searchsorted(self.owner, np.arange(self.owner[-1] + 1))

    @cached_property
    def price(self) -> np.ndarray:
        return self.spread([block.price for block in self.blocks])

    @cached_property
    def pull(self) -> np.ndarray:
        """How much each multiplier adds to the sum of each function's weights."""
        return _pull(self.hinges.at, self.hinges.sign, self.owner, len(self.starts))

    def spread(self, numbers: Sequence[float]) -> np.ndarray:
        """One number a block, as a vector like v."""
        return np.repeat(np.array(numbers, float), [s.stop - s.start for s in self._spans])

    def split(self, vector: np.ndarray) -> list[np.ndarray]:
        """Views of a vector like v: a matrix a block, and in it a row a function."""
        pairs = zip(self.blocks, self._spans, strict=True)
        return [vector[span].reshape(block.count, -1) for block, span in pairs]

    def weights(self, multipliers: np.ndarray) -> np.ndarray:
        return _weights(self.hinges.at, self.hinges.sign, multipliers, self.price)

    def imbalance(self, weights: np.ndarray) -> np.ndarray:
        """The sum of each function's weights."""
        return np.add.reduceat(weights, self.starts)

    def functions(self, weights: np.ndarray, intercepts: np.ndarray) -> list[Functions]:
        """The functions that the weights stand for. The map is linear."""
        found, first = [], 0
        for block, part in zip(self.blocks, self.split(weights), strict=True):
            coef = block.space.coefficients(part / block.reg)
            own, first = intercepts[first : first + block.count], first + block.count
            found.append(Functions(coef, own, block.space.evaluate(coef) + own[:, None]))
        return found

    def certify(self, functions: list[Functions], multipliers: np.ndarray) -> Solution:
        """Make both sides feasible, and evaluate them."""
        hinges, values = self.hinges, strung(functions)
        lift, loss = _lifted_loss(
            hinges.at, hinges.sign, hinges.cost, hinges.shortfall(values), self.owner
        )
        objective, lifted, first = loss, [], 0
        for block, f in zip(self.blocks, functions, strict=True):
            own, first = lift[first : first + block.count], first + block.count
            lifted.append(Functions(f.coef, f.intercept + own, f.values + own[:, None]))
            norm = block.space.squared_norm(f.coef, f.values - f.intercept[:, None])
            objective += block.reg * norm / 2 + block.price * lifted[-1].values.sum()
        return Solution(lifted, multipliers.copy(), float(objective), self._bound(multipliers))

    def _bound(self, multipliers: np.ndarray) -> float:
        """The dual's value, once the multipliers inside their bounds have balanced the weights.

        If they cannot, the bound is 0, which no objective is below.
        """
        room = np.minimum(multipliers, self.hinges.cost - multipliers)
        free = np.flatnonzero(room)
        pull = self.pull[:, free].astype(float)
        imbalance = self.imbalance(self.weights(multipliers))
        shares = np.linalg.lstsq(pull * room[free] @ pull.T, imbalance, rcond=1e-13)[0] @ pull
        balanced = multipliers.copy()
        balanced[free] -= room[free] * shares.clip(-1, 1)
        weights = self.weights(balanced)
        if np.abs(self.imbalance(weights)).max() > 1e-11 * balanced.sum():
            return 0.0
        bound = self.hinges.margin @ balanced
        for block, own in zip(self.blocks, self.split(weights), strict=True):
            bound -= block.space.squared_norm(block.space.coefficients(own)) / (2 * block.reg)
        return max(float(bound), 0.0)


def strung(functions: list[Functions]) -> np.ndarray:
    """The vector v."""
    return np.concatenate([f.values.ravel() for f in functions])


@compiled
def _shortfall(at: np.ndarray, sign: np.ndarray, margin: np.ndarray, v: np.ndarray) -> np.ndarray:
    shortfall = np.empty(len(margin))
    for r in range(len(margin)):
        shortfall[r] = margin[r] - sign[r, 0] * v[at[r, 0]] - sign[r, 1] * v[at[r, 1]]
    return shortfall


@compiled
def _weights(
    at: np.ndarray, sign: np.ndarray, multipliers: np.ndarray, price: np.ndarray
) -> np.ndarray:
    weights = np.empty(len(price))
    for place in range(len(price)):
        weights[place] = -price[place]
    for r in range(len(multipliers)):
        for side in range(2):
            weights[at[r, side]] += sign[r, side] * multipliers[r]
    return weights


@compiled
def _pull(at: np.ndarray, sign: np.ndarray, owner: np.ndarray, functions: int) -> np.ndarray:
    pull = np.zeros((functions, len(at)), np.int8)
    for r in range(len(at)):
        for side in range(2):
            pull[owner[at[r, side]], r] += sign[r, side]
    return pull


@compiled
def _lifted_loss(
    at: np.ndarray, sign: np.ndarray, cost: np.ndarray, shortfall: np.ndarray, owner: np.ndarray
) -> tuple[np.ndarray, float]:
    """How far to raise each slack function to meet the hard constraints, and the loss then."""
    lift, loss = np.zeros(owner[-1] + 1), 0.0
    for r in range(len(cost)):
        if cost[r] == np.inf:
            lift[owner[at[r, 1]]] = max(lift[owner[at[r, 1]]], shortfall[r])
    for r in range(len(cost)):
        if cost[r] < np.inf:
            loss += cost[r] * max(shortfall[r] - sign[r, 1] * lift[owner[at[r, 1]]], 0.0)
    return lift, loss
