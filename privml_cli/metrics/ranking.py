"""Scores of multi-label rankings, for matrices with a row an item and a column a label.

On both sides a label is present if its entry is above 0, and a larger entry is more significant.
Absent labels tie at 0. Plain 0/1 matrices therefore serve too. No function copies its input whole.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from privml_cli.compiling import njit

CELLS_PER_BLOCK = 2**20


@dataclass(frozen=True)
class Agreement:
    """Means over the rows. A row on which a coefficient is undefined counts as 0."""

    tau_b: float
    rho: float
    gamma: float


def agreement(truth: ArrayLike, prediction: ArrayLike) -> Agreement:
    """Kendall's τ_b, Spearman's ρ and Goodman and Kruskal's γ in one pass."""
    rows = [_coefficients(*(side.astype(float) for side in b)) for b in _blocks(truth, prediction)]
    return Agreement(*np.concatenate(rows).mean(axis=0).tolist())


def tau_b(truth: ArrayLike, prediction: ArrayLike) -> float:
    return agreement(truth, prediction).tau_b


def rho(truth: ArrayLike, prediction: ArrayLike) -> float:
    return agreement(truth, prediction).rho


def gamma(truth: ArrayLike, prediction: ArrayLike) -> float:
    return agreement(truth, prediction).gamma


def hamming(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The share of entries that are present on one side only."""
    wrong = sum(np.count_nonzero((t > 0) != (p > 0)) for t, p in _blocks(truth, prediction))
    return float(wrong / np.size(truth))


def max1(truth: ArrayLike, prediction: ArrayLike) -> float:
    """The share of rows whose top prediction, the first of any tie, is not a true label."""
    tops = [t[np.arange(len(t)), p.argmax(axis=1)] for t, p in _blocks(truth, prediction)]
    return float(np.mean(np.concatenate(tops) <= 0))


def f1(truth: ArrayLike, prediction: ArrayLike) -> float:
    """Micro-averaged; 0 if neither side has a label."""
    both = either = 0
    for t, p in _blocks(truth, prediction):
        both += int(np.count_nonzero((t > 0) & (p > 0)))
        either += int(np.count_nonzero((t > 0) | (p > 0)))
    return 2 * both / max(both + either, 1)


def _blocks(truth: ArrayLike, prediction: ArrayLike) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    truth, prediction = np.asarray(truth), np.asarray(prediction)
    if truth.ndim != 2 or truth.shape != prediction.shape or not truth.size:
        raise ValueError(
            f"Expected two matrices of one shape, not {truth.shape} and {prediction.shape}."
        )
    step = max(CELLS_PER_BLOCK // truth.shape[1], 1)
    for start in range(0, len(truth), step):
        block = truth[start : start + step], prediction[start : start + step]
        if any(np.isnan(side.min()) for side in block):
            raise ValueError("Ranks and scores must not be NaN. An absent label has 0.")
        yield block


@njit(cache=True)
def _coefficients(truth: np.ndarray, prediction: np.ndarray) -> np.ndarray:
    """Each row's τ_b, ρ and γ.

    Labels that are 0 on both sides are alike, so they enter as one label with a weight. The work
    is then quadratic only in the labels that are present.
    """
    rows, labels = truth.shape
    found = np.zeros((rows, 3))
    r, s = np.zeros(labels + 1), np.zeros(labels + 1)
    weights = np.ones(labels + 1)
    for row in range(rows):
        used = 1
        for label in range(labels):
            if truth[row, label] != 0 or prediction[row, label] != 0:
                r[used], s[used] = truth[row, label], prediction[row, label]
                used += 1
        weights[0] = labels + 1 - used
        _compare_pairs(r, s, weights, used, found[row])
    return found


@njit(cache=True, fastmath={"reassoc", "nsz"})
def _compare_pairs(
    r: np.ndarray, s: np.ndarray, weights: np.ndarray, used: int, out: np.ndarray
) -> None:
    """All sums are of whole numbers, so their order does not matter.

    A label's sum of signs against all others is twice its centred mid-rank, which gives ρ.
    """
    balance = untied = untied_r = untied_s = cross = square_r = square_s = 0.0
    for i in range(used):
        rank_r = rank_s = 0.0
        for j in range(used):
            a = 1.0 if r[i] > r[j] else -1.0 if r[i] < r[j] else 0.0
            b = 1.0 if s[i] > s[j] else -1.0 if s[i] < s[j] else 0.0
            pairs = weights[i] * weights[j]
            rank_r += weights[j] * a
            rank_s += weights[j] * b
            balance += pairs * a * b
            untied += pairs * abs(a * b)
            untied_r += pairs * abs(a)
            untied_s += pairs * abs(b)
        cross += weights[i] * rank_r * rank_s
        square_r += weights[i] * rank_r**2
        square_s += weights[i] * rank_s**2
    if untied:
        out[0] = balance / np.sqrt(untied_r * untied_s)
        out[1] = cross / np.sqrt(square_r * square_s)
        out[2] = balance / untied
