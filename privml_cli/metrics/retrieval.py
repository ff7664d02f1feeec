"""Scores of a ranking of items. `truth` is 1 for relevant, 0 for not, and NaN for left out."""

import numpy as np

RECALL_STEPS = 10


def eleven_point_ap(truth: np.ndarray, scores: np.ndarray) -> float:
    """VOC 2007's average precision; NaN if no item is relevant.

    It is the mean, over the recalls 0, 0.1, ..., 1, of the best precision at that recall or above.
    Items with equal scores are retrieved together, so the order of the rows never counts.
    """
    known = ~np.isnan(truth)
    order = np.argsort(-scores[known])
    hits, ranked = np.cumsum(truth[known][order] > 0), scores[known][order]
    if not hits.any():
        return np.nan
    cuts = np.flatnonzero(np.append(ranked[1:] != ranked[:-1], True))
    best = np.maximum.accumulate((hits[cuts] / (cuts + 1))[::-1])[::-1]
    reached = np.searchsorted(RECALL_STEPS * hits[cuts], np.arange(RECALL_STEPS + 1) * hits[-1])
    return float(best[reached].mean())


def mean_ap(truth: np.ndarray, scores: np.ndarray) -> float:
    """The mean of `eleven_point_ap` over the columns that have a relevant item."""
    return float(np.nanmean(list(map(eleven_point_ap, truth.T, scores.T))))
