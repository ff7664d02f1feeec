"""Asks a fitted estimator for what a metric scores."""

from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.task import Scorer


def respond(estimator: Any, scorer: Scorer, data: Dataset) -> np.ndarray:
    """What `scorer` scores: the estimator's answer to the features alone.

    The response `class_scores` is `predict_proba`, or else `decision_function`. Both have a column
    for each of the set's classes, whether or not the estimator has met it.
    """
    method = scorer.response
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
