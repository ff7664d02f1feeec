"""Scores for the photos that have attributes only: generalised distillation (Lopez-Paz et al.)."""

import numpy as np
from sklearn.linear_model import RidgeCV

from privml_cli.algorithms.privileged import moments

#: A linear teacher gains nothing from more scored rows, and its cost grows with them.
MOST_ROWS = 4000
PENALTIES = np.logspace(-3, 1, 9)


def taught_scores(X: np.ndarray, attributes: np.ndarray, score: np.ndarray) -> np.ndarray:
    """`score`, with its NaNs filled in wherever a row has an attribute.

    The teacher is ridge regression on the features and the attributes, each block scaled to unit
    total variance. Its penalty is chosen by leave-one-out.
    """
    annotated, scored = ~np.isnan(attributes).all(axis=1), ~np.isnan(score)
    pupils, examples = annotated & ~scored, np.flatnonzero(scored)
    if not pupils.any() or (annotated & scored).sum() < 3:
        return score
    examples = examples[:: -(-len(examples) // MOST_ROWS)]
    mean, deviation = moments(attributes)
    privileged = np.nan_to_num(attributes - mean) / (deviation * np.sqrt(attributes.shape[1]))
    unit = moments(X[:: -(-len(X) // MOST_ROWS)])[1] * np.sqrt(X.shape[1])
    inputs = np.hstack([X[examples] / unit, privileged[examples]])
    teacher = RidgeCV(PENALTIES).fit(inputs, score[examples])
    of_features, of_attributes = np.split(teacher.coef_, [X.shape[1]])
    taught = X @ (of_features / unit).astype(X.dtype) + privileged @ of_attributes
    return np.where(pupils, taught + teacher.intercept_, score)
