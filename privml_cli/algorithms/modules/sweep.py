"""From the relevance of each node to a module: a ranking, and where to cut it."""

import numpy as np
from scipy import sparse

SMALLEST = 3


def ranked(W: sparse.csr_array, relevance: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The start nodes, then all that they reach, by their neighbours' mean relevance per degree.

    Without that mean, a node with one chance link to a start node would rank among the first.
    """
    degree = W.sum(axis=1).clip(min=1e-100)
    u = relevance / degree
    u[start] = 0
    u[start] = u.max()
    score = W @ u / degree
    score[start] = 0
    others = np.argsort(-score, kind="stable")[: np.count_nonzero(score)]
    return np.concatenate([start, others])


def best_prefix(W: sparse.csr_array, order: np.ndarray, least: int) -> np.ndarray:
    """The prefix S of `order` with the least cut(S) / min(volume of S, volume of the rest)."""
    rows = W[order]
    volume = np.cumsum(rows.sum(axis=1))
    cut = volume - 2 * np.cumsum(sparse.tril(rows[:, order]).sum(axis=1))
    total = W.data.sum()
    smaller = np.minimum(volume, total - volume)
    # With nothing left outside, rounding would decide between 0 / 0 and anything else.
    conductance = np.divide(cut, smaller, out=np.ones(len(cut)), where=smaller > 1e-9 * total)
    least = min(max(least, SMALLEST), len(order))
    return order[: least + np.argmin(conductance[least - 1 :].round(9))]
