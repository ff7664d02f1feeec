"""Tensor-based module identification: coupled Markov chains over nodes and networks."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from privml_cli.algorithms.modules.sweep import best_prefix, ranked


@dataclass(frozen=True)
class Module:
    members: np.ndarray  #: a prefix of `ranking`
    ranking: np.ndarray  #: the start nodes, then all that they reach, best first
    relevance: np.ndarray  #: x, for each node; sums to 1
    contributions: np.ndarray  #: y, for each network; sums to 1
    steps: int


class TMI(BaseEstimator):
    """The module around some start nodes in K networks A_k, from the fixed point of

        x = (1 - alpha) sum_k y_k A_k D_k^-1 x + alpha p,    y = (1 - beta) c / sum(c) + beta / K.

    p is uniform on the start nodes, and also takes what the walk loses at nodes without links.
    `contribution` chooses how a network is rated:

        lift        c_k = max(0, w'A_k w sum(d_k) / (w'd_k)^2 - 1), with w = x off the start nodes
        multirank   c_k = x'(A_k / sum_l A_l) x, dividing entry by entry
        equal       c_k = 1

    The module is the set of least conductance in sum_k y_k A_k along a ranking by x, with at most
    `max_size` nodes. This is a reconstruction from the abstract of Shen's thesis (2015).
    """

    def __init__(
        self,
        alpha: float = 0.3,
        beta: float = 0.1,
        contribution: Literal["lift", "multirank", "equal"] = "lift",
        max_size: int = 100,
        tol: float = 1e-8,
        max_iter: int = 500,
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
        if self.contribution == "multirank":
            inverse = _weighted_sum(self.networks_, np.ones(len(networks))).power(-1)
            self.shares_ = [A * inverse for A in self.networks_]
        return self

    def find(self, start: int | Sequence[int] | np.ndarray) -> Module:
        """The module around the node, or nodes, at these positions."""
        check_is_fitted(self)
        nodes, (K, n) = np.unique(start), self.degrees_.shape
        if nodes.dtype.kind not in "iu" or not len(nodes) or nodes[0] < 0 or nodes[-1] >= n:
            raise ValueError(f"The start nodes must be positions from 0 to {n - 1}.")
        inverse = np.divide(1, self.degrees_, out=np.zeros((K, n)), where=self.degrees_ > 0)
        x, y = np.bincount(nodes, minlength=n) / len(nodes), np.full(K, 1 / K)
        steps, change = 0, np.inf
        while change >= self.tol and steps < self.max_iter:
            flows = zip(self.networks_, (1 - self.alpha) * y, inverse, strict=True)
            next_x = sum(A @ (share * scale * x) for A, share, scale in flows) + np.zeros(n)
            next_x[nodes] += (1 - next_x.sum()) / len(nodes)
            c = self._ratings(next_x, nodes)
            next_y = (1 - self.beta) * c / c.sum() + self.beta / K if c.any() else np.full(K, 1 / K)
            change = max(abs(next_x - x).sum(), abs(next_y - y).sum())
            x, y, steps = next_x, next_y, steps + 1
        if change >= self.tol:
            message = f"TMI did not settle in {steps} steps. The last change was {change:.1g}."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        W = _weighted_sum(self.networks_, y)
        ranking = ranked(W, x, nodes)
        members = best_prefix(W, ranking[: max(self.max_size, len(nodes))], len(nodes))
        return Module(members, ranking, x, y, steps)

    def _ratings(self, x: np.ndarray, start: np.ndarray) -> np.ndarray:
        if self.contribution == "equal" or len(self.networks_) == 1:
            return np.ones(len(self.networks_))
        if self.contribution == "multirank":
            return np.array([x @ (R @ x) for R in self.shares_])
        w = x.copy()
        w[start] = 0
        within = np.array([w @ (A @ w) for A in self.networks_]) * self.degrees_.sum(axis=1)
        return (within / ((self.degrees_ @ w) ** 2).clip(min=1e-200) - 1).clip(min=0)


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


def _weighted_sum(networks: list[sparse.csr_array], weights: np.ndarray) -> sparse.csr_array:
    terms = (weight * A for weight, A in zip(weights, networks, strict=True))
    return sum(terms, start=next(terms))
