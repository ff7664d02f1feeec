"""The committee's members. Each gives a score for every item and class."""

import numpy as np
from scipy import linalg
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.utils import gen_batches

from privml_cli.algorithms.classifiers.base import few_items_a_class
from privml_cli.algorithms.shared.collection import UNLABELLED, one_hot

FORESTS, TREES = 10, 30
ROWS_AT_ONCE = 8192  #: so that their votes stay in the cache


def ridge_scores(
    view: np.ndarray, codes: np.ndarray, weights: np.ndarray, penalty: float, held_out: bool
) -> np.ndarray:
    """Weighted ridge regression on the classes' centred indicators.

    With `held_out`, a labelled item's scores are those of the model fitted without it.
    """
    rows = np.flatnonzero(codes != UNLABELLED)
    targets = one_hot(codes[rows], np.float32)
    targets -= 1 / targets.shape[1]
    roots = np.sqrt(weights[rows, None], dtype=np.float32)
    design = view[rows] * roots
    gram = design.T @ design + penalty * np.eye(view.shape[1])
    inverse = linalg.inv(gram, check_finite=False)
    scores = view @ (inverse @ (design.T @ (targets * roots))).astype(np.float32)
    if held_out:
        leverage = np.einsum("ij,ij->i", design @ inverse, design)[:, None]
        scores[rows] = (scores[rows] - leverage * targets) / (1 - leverage)
    return scores


@few_items_a_class()
def forest_scores(X: np.ndarray, codes: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
    """The square roots of the votes of extremely randomised trees, centred.

    Each of ten forests leaves out a tenth of the labelled items and alone scores those.
    """
    X, known, spare = np.asarray(X, np.float32), codes != UNLABELLED, spare_items(codes)
    folds = np.full(len(X), -1)
    folds[spare[np.argsort(codes[spare], kind="stable")]] = np.arange(len(spare)) % FORESTS
    votes = np.zeros((len(X), codes.max() + 1), np.float32)
    for fold in range(FORESTS):
        trained = known & (folds != fold)
        forest = ExtraTreesClassifier(TREES, random_state=rng)
        forest.fit(X[trained], codes[trained])
        shares = np.where(folds < 0, 1 / FORESTS, folds == fold)
        for rows in gen_batches(len(X), ROWS_AT_ONCE):
            votes[rows] += shares[rows, None] * forest.predict_proba(X[rows])
    return np.sqrt(votes) - np.sqrt(votes).mean(axis=1, keepdims=True)


def spare_items(codes: np.ndarray) -> np.ndarray:
    """The labelled items that can be held out, because their class has another."""
    rows = np.flatnonzero(codes != UNLABELLED)
    return rows[np.bincount(codes[rows])[codes[rows]] > 1]
