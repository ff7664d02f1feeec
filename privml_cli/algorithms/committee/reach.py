"""Whether an item lies near enough to any label for the labels to speak of it."""

import numpy as np
from scipy.special import expit

from privml_cli.algorithms.shared.neighbours import nearest_neighbours

#: An item this many spreads beyond the usual gap is as likely to be of a class without a label.
SPREADS = 6
MOST_GAPS = 2000


def reach_of(labelled: np.ndarray) -> np.ndarray:
    """The usual gap between a labelled row and the nearest other, and the spread of wider gaps.

    Few labels cannot show that the spread is small.
    """
    distinct = np.unique(labelled, axis=0)
    if len(distinct) == 1:
        return np.array([0, 1e-9])
    sample = distinct[:: 1 + len(distinct) // MOST_GAPS]
    gaps = nearest_neighbours(distinct, 2, sample).distances[:, 1]
    usual = np.median(gaps)
    spread = np.sqrt(np.mean((gaps[gaps >= usual] - usual) ** 2))
    return np.array([usual, max(spread, usual / np.sqrt(len(gaps)), 1e-9)])


def familiarity(X: np.ndarray, labelled: np.ndarray, reach: np.ndarray) -> np.ndarray:
    """For each row of X, the chance that it is of some class that has a label."""
    usual, spread = reach
    gaps = nearest_neighbours(labelled, 1, X).distances[:, 0]
    return expit(SPREADS - (gaps - usual) / spread)
