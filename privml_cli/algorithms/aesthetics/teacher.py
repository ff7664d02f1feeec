"""Scores for the photos that have attributes only: generalised distillation (Lopez-Paz et al.)."""

import numpy as np
from sklearn.utils import gen_batches

from privml_cli.algorithms.shared.privileged import moments

#: The teacher learns from at most so many rows, as its cost grows with their cube.
MOST_ROWS = 2000
INTERACTION = 0.3
PENALTIES = np.logspace(-3, 1, 9)


def taught_scores(X: np.ndarray, attributes: np.ndarray, score: np.ndarray) -> np.ndarray:
    """`score`, with its NaNs filled in wherever a row has an attribute.

    The teacher is kernel ridge regression with k = 1 + x'Cx + a'a + INTERACTION (x'x)(a'a), on
    standardised features x and attributes a. C is the features' covariance, which all rows help to
    estimate and which favours their main directions. Each product of a row with itself is about 1.
    """
    annotated, scored = ~np.isnan(attributes).all(axis=1), ~np.isnan(score)
    pupils, examples = np.flatnonzero(annotated & ~scored), np.flatnonzero(annotated & scored)
    if not len(pupils) or len(examples) < 3:
        return score
    examples, sample = _thinned(examples), _thinned(X)
    a, of_features = _unit(attributes, moments(attributes)), moments(sample)
    sample, x = _unit(sample, of_features), _unit(X[examples], of_features)
    smoothed = x @ sample.T @ sample
    smoothed /= np.vdot(smoothed, x) / len(x) or 1

    def kernel(rows: np.ndarray) -> np.ndarray:
        features, alike = _unit(X[rows], of_features), a[rows] @ a[examples].T
        return 1 + features @ smoothed.T + alike * (1 + INTERACTION * features @ x.T)

    mean, taught = score[examples].mean(), score.copy()
    weights = _kernel_ridge(kernel(examples), score[examples] - mean)
    for block in gen_batches(len(pupils), MOST_ROWS):
        taught[pupils[block]] = mean + kernel(pupils[block]) @ weights
    return taught


def _thinned(rows: np.ndarray) -> np.ndarray:
    return rows[:: -(-len(rows) // MOST_ROWS)]


def _unit(rows: np.ndarray, moments: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """Standardised rows of length about 1. A missing value counts as the mean."""
    mean, deviation = moments
    return np.nan_to_num(rows - mean) / (deviation * np.sqrt(len(mean)))


def _kernel_ridge(K: np.ndarray, y: np.ndarray) -> np.ndarray:
    """The dual weights, at the penalty with the least leave-one-out error."""
    values, vectors = np.linalg.eigh(K)
    inverses = 1 / (values[:, None] + PENALTIES)
    weights = vectors @ (inverses * (y @ vectors)[:, None])
    errors = weights / (np.square(vectors) @ inverses)
    return weights[:, np.square(errors).sum(axis=0).argmin()]
