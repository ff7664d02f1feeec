"""From the relevance of each node to a module: a ranking, and where to cut it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

SMALLEST = 3


@dataclass(frozen=True)
class Blend:
    """The network W = sum_k weights_k networks_k, which is never built, and its degrees."""

    networks: list[sparse.csr_array]
    weights: np.ndarray
    degree: np.ndarray

    def ranked(self, relevance: np.ndarray, start: np.ndarray) -> np.ndarray:
        """The start nodes, then all they reach, by their neighbours' mean relevance per degree.

        Without that mean, a node with one chance link to a start node would rank among the first.
        """
        degree = self.degree.clip(min=1e-100)
        u = relevance / degree
        u[start] = 0
        u[start] = u.max()
        score = self.weights @ [A @ u for A in self.networks] / degree
        score[start] = 0
        return np.concatenate([start, _descending(score)])

    def best_prefix(self, order: np.ndarray, least: int) -> np.ndarray:
        """The prefix S of `order` with the least cut(S) / min(volume of S, volume of the rest)."""
        closed = [_closed_by(order, A) for A in self.networks]
        volume, total = np.cumsum(self.degree[order]), self.degree.sum()
        cut, smaller = volume - np.cumsum(self.weights @ closed), np.minimum(volume, total - volume)
        # With nothing left outside, rounding would decide between 0 / 0 and anything else.
        conductance = np.divide(cut, smaller, out=np.ones(len(cut)), where=smaller > 1e-9 * total)
        least = min(max(least, SMALLEST), len(order))
        return order[: least + np.argmin(conductance[least - 1 :].round(9))]


def _closed_by(order: np.ndarray, A: sparse.csr_array) -> np.ndarray:
    """For each node of `order`, twice the weight of its links with those before it."""
    rows, turns = A[order], np.arange(len(order))
    turn_of = np.full(A.shape[0], len(order))
    turn_of[order] = turns
    later_end = np.maximum(turns.repeat(np.diff(rows.indptr)), turn_of[rows.indices])
    return np.bincount(later_end, rows.data, len(order))[: len(order)]


def _descending(score: np.ndarray) -> np.ndarray:
    """The positions of the positive scores. Those that agree in single precision go by position.

    Positive floats sort as their bits do, so one integer sort does it, far faster than argsort.
    """
    positions = np.flatnonzero(score > 0)
    bits = score[positions].astype(np.float32).view(np.int32).astype(np.int64)
    return np.sort(positions - (bits << 32)) & 0xFFFFFFFF
