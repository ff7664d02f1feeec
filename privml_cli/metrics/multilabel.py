"""Scores of label matrices, with a row an item and a column a label.

The ranking scores break ties by the label's position. They are means over the items that have
some labels but not all, since any order is right for the others.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np
import scipy  # stats loads at its first use

from privml_cli.metrics.classes import auc
from privml_cli.metrics.item_mean import ItemMean, known_mean


def _by_order(of_hits: Callable[[np.ndarray], np.ndarray]) -> ItemMean:
    """A score of `hits`: for each item that counts, which labels are true, from the top down."""

    @wraps(of_hits)
    def of_items(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
        truth, values = np.asarray(truth) == 1, np.full(len(truth), np.nan)
        counts = truth.any(axis=1) & ~truth.all(axis=1)
        order = np.argsort(-np.asarray(scores, float)[counts], axis=1, kind="stable")
        values[counts] = of_hits(np.take_along_axis(truth[counts], order, axis=1))
        return values

    return ItemMean(of_items)


@_by_order
def one_error(hits: np.ndarray) -> np.ndarray:
    """The share of items whose top label is wrong."""
    return ~hits[:, 0]


@_by_order
def coverage(hits: np.ndarray) -> np.ndarray:
    """How many steps down the ranking it takes to cover an item's labels."""
    return (hits * np.arange(hits.shape[1])).max(axis=1)


@_by_order
def ranking_loss(hits: np.ndarray) -> np.ndarray:
    """The share of pairs of a true and a false label in which the false one comes first."""
    reversed_pairs = (hits * np.cumsum(~hits, axis=1)).sum(axis=1)
    return reversed_pairs / (hits.sum(axis=1) * (~hits).sum(axis=1))


@_by_order
def average_precision(hits: np.ndarray) -> np.ndarray:
    """The share of true labels among those ranked down to each true label."""
    precision = np.cumsum(hits, axis=1) / np.arange(1, hits.shape[1] + 1)
    return (hits * precision).sum(axis=1) / hits.sum(axis=1)


def share_of_zeros(truth: np.ndarray, scores: np.ndarray) -> float:
    """The share of scores that are not positive: the zeros of a sparse label indicator."""
    return float(np.mean(scores <= 0))


def pooled_auc(truth: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a true entry outscores a false one. NaN entries of `truth` are left out."""
    known = ~np.isnan(truth)
    return auc(truth[known], scores[known])


def label_auc(truth: np.ndarray, scores: np.ndarray) -> float:
    """The same within each label, averaged over the labels that have both values."""
    yes, no = truth == 1, truth == 0
    # Infinite scores keep the other entries out of every pair, so one call serves all labels.
    sides = np.where(yes, scores, -np.inf), np.where(no, scores, np.inf)
    wins = scipy.stats.mannwhitneyu(*sides, method="asymptotic").statistic
    pairs = yes.sum(axis=0) * no.sum(axis=0)
    return known_mean(wins[pairs > 0] / pairs[pairs > 0])


def entry_error(truth: np.ndarray, labels: np.ndarray) -> float:
    """The Hamming loss: the share of wrong entries, among those that are not NaN in `truth`."""
    return known_mean((truth != labels)[~np.isnan(truth)])
