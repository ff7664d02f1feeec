"""Puts columns in units in which distances tell the classes apart."""

import numpy as np

from privml_cli.algorithms.shared.collection import UNLABELLED
from privml_cli.algorithms.shared.embedding import is_descriptor, unit_length
from privml_cli.algorithms.shared.neighbours import nearest_neighbours
from privml_cli.algorithms.shared.privileged import moments

NEIGHBOURS = 10
#: More labels than this would not change the choice of scale.
MOST_LABELS = 10_000


def column_scales(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """The columns' deviations or else ones: whichever brings labelled items of a class closer.

    On a tie, a descriptor keeps its units and a narrow table is standardised.
    """
    mean, deviation = (moment.astype(X.dtype) for moment in moments(X))
    known = np.flatnonzero(codes != UNLABELLED)
    known = known[:: 1 + len(known) // MOST_LABELS]
    scales = [np.ones_like(deviation), deviation][:: 1 if is_descriptor(X) else -1]
    return max(scales, key=lambda s: _purity(unit_length((X[known] - mean) / s), codes[known]))


def _purity(X: np.ndarray, codes: np.ndarray) -> float:
    """The share of the items' nearest neighbours that have their class."""
    k = int(np.clip(len(X) // (codes.max() + 1) - 1, 1, NEIGHBOURS))
    return float(np.mean(codes[nearest_neighbours(X, k).indices] == codes[:, None]))
