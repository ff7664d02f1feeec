"""Scores of two or more classes, coded from 0. Probabilities and scores have a column a class.

Of two classes the second is the positive one, and one column for it will do. With more, `auc` and
`average_precision` are means over the classes that occur, each against the rest.
"""

from collections.abc import Callable

import numpy as np

from privml_cli.metrics.item_mean import ItemMean, known_mean


def auc(truth: np.ndarray, scores: np.ndarray) -> float:
    """The chance that an item of a class outscores one of another."""
    from sklearn.metrics import roc_auc_score

    return _against_the_rest(roc_auc_score, truth, scores)


def average_precision(truth: np.ndarray, scores: np.ndarray) -> float:
    from sklearn.metrics import average_precision_score

    return _against_the_rest(average_precision_score, truth, scores)


@ItemMean
def brier(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """The squared error: of the second class's probability, or summed over three or more."""
    is_true, probabilities = _by_class(truth, probabilities)
    squares = np.square(probabilities - is_true)
    return squares[:, 1] if squares.shape[1] == 2 else squares.sum(axis=1)


def brier_skill(truth: np.ndarray, probabilities: np.ndarray) -> float:
    """R² for classes: 1 is perfect, and 0 is as good as the classes' shares among these items."""
    is_true, probabilities = _by_class(truth, probabilities)
    naive = is_true.var(axis=0).sum()
    error = np.square(probabilities - is_true).sum(axis=1).mean()
    return float(1 - error / naive) if naive else 0.0


@ItemMean
def log_loss(truth: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
    """In nats. A probability of 0 counts as the machine's epsilon, as in scikit-learn."""
    is_true, probabilities = _by_class(truth, probabilities)
    return -np.log(np.maximum(probabilities[is_true], np.finfo(float).eps))


def balanced_accuracy(truth: np.ndarray, prediction: np.ndarray) -> float:
    """The mean recall of the classes that occur."""
    from sklearn.metrics import recall_score

    return float(recall_score(truth, prediction, labels=np.unique(truth), average="macro"))


def binary_f1(truth: np.ndarray, prediction: np.ndarray) -> float:
    from sklearn.metrics import f1_score

    return float(f1_score(truth == 1, prediction == 1, zero_division=np.nan))


def macro_f1(truth: np.ndarray, prediction: np.ndarray) -> float:
    """The mean over the classes that occur or are predicted."""
    from sklearn.metrics import f1_score

    return float(f1_score(truth, prediction, average="macro"))


def _by_class(truth: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scores = np.asarray(scores, float)
    if scores.ndim == 1:
        scores = np.column_stack([1 - scores, scores])
    return np.asarray(truth)[:, None] == np.arange(scores.shape[1]), scores


def _against_the_rest(
    score: Callable[[np.ndarray, np.ndarray], float], truth: np.ndarray, scores: np.ndarray
) -> float:
    is_true, scores = _by_class(truth, scores)
    columns = [1] if scores.shape[1] == 2 else range(scores.shape[1])
    mixed = [c for c in columns if is_true[:, c].any() and not is_true[:, c].all()]
    return known_mean(np.array([score(is_true[:, c], scores[:, c]) for c in mixed]))
