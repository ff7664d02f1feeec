"""Scores of label matrices, with a row an item and a column a label.

The ranking scores break ties by the label's position. They are means over the items that have
some labels but not all, since any order is right for the others.
"""

import numpy as np

from privml_cli.metrics.prediction import mid_ranks


def one_error(truth: np.ndarray, scores: np.ndarray) -> float:
    """The share of items whose top label is wrong."""
    return _mean(~_in_order(truth, scores)[:, 0])


def coverage(truth: np.ndarray, scores: np.ndarray) -> float:
    """How many steps down the ranking it takes to cover an item's labels."""
    hits = _in_order(truth, scores)
    return _mean((hits * np.arange(hits.shape[1])).max(axis=1))


def ranking_loss(truth: np.ndarray, scores: np.ndarray) -> float:
    """The share of pairs of a true and a false label in which the false one comes first."""
    hits = _in_order(truth, scores)
    reversed_pairs = (hits * np.cumsum(~hits, axis=1)).sum(axis=1)
    return _mean(reversed_pairs / (hits.sum(axis=1) * (~hits).sum(axis=1)))


def average_precision(truth: np.ndarray, scores: np.ndarray) -> float:
    """The share of true labels among those ranked down to each true label."""
    hits = _in_order(truth, scores)
    precision = np.cumsum(hits, axis=1) / np.arange(1, hits.shape[1] + 1)
    return _mean((hits * precision).sum(axis=1) / hits.sum(axis=1))


def share_of_zeros(truth: np.ndarray, scores: np.ndarray) -> float:
    """The share of scores that are not positive: the zeros of a sparse label indicator."""
    return float(np.mean(scores <= 0))


def pooled_auc(truth: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a true entry outscores a false one. NaN entries of `truth` are left out."""
    known = ~np.isnan(truth)
    yes = truth[known] == 1
    if yes.all() or not yes.any():
        return np.nan
    return float((mid_ranks(scores[known])[yes].mean() - (yes.sum() + 1) / 2) / (~yes).sum())


def label_auc(truth: np.ndarray, scores: np.ndarray) -> float:
    """The same within each label, averaged over the labels that have both values."""
    each = np.array([pooled_auc(*pair) for pair in zip(truth.T, scores.T, strict=True)])
    return _mean(each[~np.isnan(each)])


def entry_error(truth: np.ndarray, labels: np.ndarray) -> float:
    """The Hamming loss: the share of wrong entries, among those that are not NaN in `truth`."""
    return _mean((truth != labels)[~np.isnan(truth)])


def _in_order(truth: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """For each item that counts, which labels are true, from the top score down."""
    truth = np.asarray(truth) == 1
    counts = truth.any(axis=1) & ~truth.all(axis=1)
    order = np.argsort(-np.asarray(scores, float)[counts], axis=1, kind="stable")
    return np.take_along_axis(truth[counts], order, axis=1)


def _mean(values: np.ndarray) -> float:
    return float(values.mean()) if len(values) else np.nan
