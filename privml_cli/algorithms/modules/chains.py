"""Coupled Markov chains over nodes and networks, and the module that they settle on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add, iadd
from typing import Any, Literal, Self

import numpy as np
from scipy import sparse

from privml_cli.algorithms.modules.sweep import Blend

#: y can swing about its fixed point for ever. After so many steps, each turn back halves its pace,
#: which then recovers by this factor a step.
FREE_STEPS, RECOVERY = 20, 1.05
#: A module that fills its networks beats chance in none. Its links then rate them, by this trifle.
CREDIT_BY_CHANCE = 0.001


@dataclass(frozen=True)
class Module:
    members: np.ndarray  #: a prefix of `ranking`
    ranking: np.ndarray  #: the start nodes, then all that they reach, best first
    relevance: np.ndarray  #: x, for each node; sums to 1
    contributions: np.ndarray  #: y, for each network; sums to 1
    steps: int
    settled: bool


@dataclass(frozen=True)
class _State:
    x: np.ndarray
    y: np.ndarray
    steps: int
    settled: bool


class CoupledChains:
    """All of `TMI` that needs no scikit-learn, which is slow to import."""

    def __init__(
        self,
        alpha: float = 0.3,
        beta: float = 0.1,
        contribution: Literal["lift", "multirank", "equal"] = "lift",
        max_size: int = 100,
        tol: float = 1e-8,
        max_iter: int = 1000,
    ) -> None:
        self.alpha = alpha
        self.beta = beta
        self.contribution = contribution
        self.max_size = max_size
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, networks: Sequence[Any], y: None = None) -> Self:
        """Take symmetric n x n matrices, dense or sparse. Their loops and units do not count."""
        if not (0 < self.alpha < 1 and 0 < self.beta <= 1):
            raise ValueError("alpha must be in (0, 1) and beta in (0, 1].")
        if self.contribution not in {"lift", "multirank", "equal"}:
            raise ValueError("contribution must be 'lift', 'multirank' or 'equal'.")
        self.networks_ = [_prepared(network) for network in networks]
        if len({A.shape for A in self.networks_}) != 1:
            raise ValueError("Give one or more networks, all on the same nodes.")
        self.degrees_ = np.array([A.sum(axis=1) for A in self.networks_])
        self.inverse_degrees_ = 1 / np.where(self.degrees_ > 0, self.degrees_, np.inf)
        if self.contribution == "multirank":
            inverse = reduce(add, self.networks_).power(-1)
            self.shares_ = [A * inverse for A in self.networks_]
        return self

    def find(self, start: int | Sequence[int] | np.ndarray) -> Module:
        nodes, n = np.unique(start), self.degrees_.shape[1]
        if nodes.dtype.kind not in "iu" or not len(nodes) or nodes[0] < 0 or nodes[-1] >= n:
            raise ValueError(f"The start nodes must be positions from 0 to {n - 1}.")
        eligible = self.degrees_[:, nodes].sum(axis=1) > 0
        module = self._module(nodes, eligible)
        while self.contribution == "lift":
            inside = np.bincount(module.members, minlength=n).astype(float)
            linking = np.array([inside @ (A @ inside) > 0 for A in self.networks_])
            if linking[eligible].all() or not linking[eligible].any():
                break
            eligible &= linking
            module = self._module(nodes, eligible)
        return module

    def _module(self, start: np.ndarray, eligible: np.ndarray) -> Module:
        state = self._settle(start, eligible)
        blend = Blend(self.networks_, state.y, state.y @ self.degrees_)
        ranking = blend.ranked(state.x, start)
        members = blend.best_prefix(ranking[: max(self.max_size, len(start))], len(start))
        return Module(members, ranking, state.x, state.y, state.steps, state.settled)

    def _settle(self, start: np.ndarray, eligible: np.ndarray) -> _State:
        K, n = self.degrees_.shape
        x, y = np.bincount(start, minlength=n) / len(start), np.full(K, 1 / K)
        is_rated = self.contribution != "equal" and K > 1
        pace, move = 1.0, np.zeros(K)
        for step in range(1, self.max_iter + 1):
            shares = zip(self.networks_, (1 - self.alpha) * y, self.inverse_degrees_, strict=True)
            next_x = reduce(iadd, (A @ (share * inverse * x) for A, share, inverse in shares))
            next_x[start] += (1 - next_x.sum()) / len(start)
            x, change = next_x, abs(next_x - x).sum()
            if is_rated:
                before, move = move, self._contributions(x, start, eligible) - y
                turns_back = step > FREE_STEPS and move @ before < 0
                pace = pace / 2 if turns_back else min(RECOVERY * pace, 1)
                y, change = y + pace * move, max(change, abs(move).sum())
            if change < self.tol:
                return _State(x, y, step, settled=True)
        return _State(x, y, self.max_iter, settled=False)

    def _contributions(self, x: np.ndarray, start: np.ndarray, eligible: np.ndarray) -> np.ndarray:
        if self.contribution == "multirank":
            c = np.array([x @ (R @ x) for R in self.shares_])
        else:
            w = x.copy()
            w[start] = 0
            within = np.array([w @ (A @ w) for A in self.networks_])
            by_chance = (self.degrees_ @ w) ** 2 / self.degrees_.sum(axis=1).clip(min=1)
            c = eligible * ((within - by_chance).clip(min=0) + CREDIT_BY_CHANCE * within)
            c = c if c.any() else eligible.astype(float)
        c = c if c.any() else c + 1
        return (1 - self.beta) * c / c.sum() + self.beta / len(c)


def _prepared(network: Any) -> sparse.csr_array:
    """A copy without loops, whose links have the mean weight 1."""
    A = sparse.csr_array(network, dtype=float)
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise ValueError("Give a list of networks, each a square matrix.")
    if not (np.isfinite(A.data) & (A.data >= 0)).all():
        raise ValueError("Link weights must be finite and not negative.")
    # Two products tell symmetry several times faster than a transposed copy does.
    probe = np.random.default_rng(0).uniform(1, 2, A.shape[0])
    if not np.allclose(A @ probe, probe @ A, rtol=1e-9, atol=0):
        raise ValueError("Each network must be symmetric. Try A.maximum(A.T).")
    A = A - sparse.diags_array(A.diagonal())
    A.data /= A.data.mean() if A.nnz else 1
    return A
