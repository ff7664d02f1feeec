"""Asks a fitted estimator for what a metric scores."""

from collections.abc import Callable
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.task import Scorer


def respond(estimator: Any, scorer: Scorer, data: Dataset) -> np.ndarray:
    """What `scorer` scores: the estimator's answer to the features alone.

    The response `class_scores` is `predict_proba`, or else `decision_function`. Both have a column
    for each of the set's classes, whether or not the estimator has met it. `ranks` is `predict`,
    but for a scikit-learn classifier, whose labels its probabilities put in order.
    """
    method = scorer.response
    if method == "ranks":
        if ranks_by_probability(estimator):
            return _expected_ranks(estimator, data.X)
        method = "predict"
    if method == "class_scores":
        method = "predict_proba" if hasattr(estimator, "predict_proba") else "decision_function"
    if not hasattr(estimator, method):
        raise InputError(f"Metric '{scorer.id}' needs {method}(), which the estimator lacks.")
    answer = np.asarray(getattr(estimator, method)(data.X))
    if data.classes and data.y.ndim == 1 and scorer.response in ("predict_proba", "class_scores"):
        answer = _for_all_classes(answer, estimator, len(data.classes), method)
    if answer.shape == (len(data), 1) and data.y.ndim == 1:
        answer = answer[:, 0]
    if answer.shape[:1] != (len(data),) or (answer.dtype.kind == "f" and np.isnan(answer).any()):
        raise InputError(f"{method}() must give one answer for each row, and no NaN.")
    return answer


def ranks_by_probability(estimator: Any) -> bool:
    if hasattr(estimator, "rank") or not hasattr(estimator, "__sklearn_tags__"):
        return False
    is_classifier = estimator.__sklearn_tags__().estimator_type == "classifier"
    return is_classifier and hasattr(estimator, "predict_proba")


def label_chances(estimator: Any, X: np.ndarray, of: Callable[[np.ndarray], Any]) -> np.ndarray:
    """For each row and label, the expected value of `of(class)` under `predict_proba`."""
    chances = estimator.predict_proba(X)
    if not isinstance(chances, list):
        return np.asarray(chances)
    # scikit-learn's forests give a matrix a label, with a column for each value it has had.
    pairs = zip(chances, estimator.classes_, strict=True)
    return np.column_stack([own @ of(values) for own, values in pairs])


def _expected_ranks(estimator: Any, X: np.ndarray) -> np.ndarray:
    """0 for a label that is more likely absent than present."""
    is_present = label_chances(estimator, X, np.sign) > 0.5
    return is_present * label_chances(estimator, X, np.asarray)


def _for_all_classes(answer: np.ndarray, estimator: Any, count: int, method: str) -> np.ndarray:
    met = np.asarray(getattr(estimator, "classes_", range(count))).astype(int)
    if answer.ndim == 1 and len(met) == 2:
        if count == 2:
            return answer
        answer = np.column_stack([1 - answer if method == "predict_proba" else -answer, answer])
    if answer.shape[1:] != met.shape:
        raise InputError(f"{method}() must give a column for each class, or each of `classes_`.")
    widened = np.full((len(answer), count), 0.0 if method == "predict_proba" else answer.min() - 1)
    widened[:, met] = answer
    return widened
