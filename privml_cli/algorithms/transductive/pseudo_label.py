"""Pseudo-Label: self-training of a logistic model, a slice of the unlabelled items at a time."""

import math
from typing import Any, Self

import numpy as np
from numba import njit
from numpy.typing import ArrayLike
from scipy.special import log_expit, softmax
from sklearn.utils import check_random_state

from privml_cli.algorithms.shared.collection import UNLABELLED, CollectionClassifier


class PseudoLabel(CollectionClassifier):
    """Minimises mean log(1 + exp(−y (w·x + b))) + alpha ‖w‖² / 2, each class against the rest.

    The unlabelled items are shuffled and cut into `slices`. Before each, the model is fitted anew
    by stochastic gradient descent; the slice's items whose top probability exceeds `threshold`
    then join the training set. A last fit labels all.
    """

    def __init__(
        self,
        threshold: float = 0.6,
        slices: int = 25,
        alpha: float = 1e-5,
        epochs: int = 10,
        random_state: Any = None,
    ) -> None:
        self.threshold = threshold
        self.slices = slices
        self.alpha = alpha
        self.epochs = epochs
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._collection(X, y)
        X, labels, rng = X.astype(float), codes.copy(), check_random_state(self.random_state)
        waiting = rng.permutation(np.flatnonzero(codes == UNLABELLED))
        for rows in np.array_split(waiting, self.slices):
            self._train(X, labels, rng)
            probabilities = softmax(log_expit(self._scores(X[rows])), axis=1)
            sure = probabilities.max(axis=1) > self.threshold
            labels[rows[sure]] = probabilities[sure].argmax(axis=1)
        self._train(X, labels, rng)
        self.expanded_ = labels != codes
        predicted = self._scores(X).argmax(axis=1)
        self.transduction_ = self.classes_[np.where(codes == UNLABELLED, predicted, codes)]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        scores = self._scores(self._new_items(X))
        return self.classes_[scores.argmax(axis=1)]

    def _scores(self, X: np.ndarray) -> np.ndarray:
        return X @ self.coef_.T + self.intercept_

    def _train(self, X: np.ndarray, labels: np.ndarray, rng: np.random.RandomState) -> None:
        rows = np.flatnonzero(labels != UNLABELLED)
        visits = np.concatenate([rng.permutation(rows) for _ in range(self.epochs)])
        self.coef_, self.intercept_ = descend(X, labels, visits, len(self.classes_), self.alpha)


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def descend(
    X: np.ndarray, labels: np.ndarray, visits: np.ndarray, classes: int, alpha: float
) -> tuple[np.ndarray, np.ndarray]:
    """Weights and intercepts after a step on each row of `visits`, for all classes in one pass.

    Step t has Bottou's rate 1 / (alpha (t + alpha^(−3/4))). The weights are kept as `scale` times
    `weights`, so that their decay costs one product.
    """
    weights, intercepts, scale = np.zeros((classes, X.shape[1])), np.zeros(classes), 1.0
    start = alpha**-0.75
    for step, row in enumerate(visits):
        x, rate = X[row], 1 / (alpha * (start + step))
        decayed = scale * (1 - rate * alpha)
        for code in range(classes):
            w, product, sign = weights[code], 0.0, 1.0 if labels[row] == code else -1.0
            for j in range(len(x)):
                product += w[j] * x[j]
            margin = sign * (scale * product + intercepts[code])
            if margin < 40:  # beyond it the step is lost in rounding
                change = sign * rate / (1 + math.exp(margin))
                intercepts[code] += change
                change /= decayed
                for j in range(len(x)):
                    w[j] += change * x[j]
        scale = decayed
    return scale * weights, intercepts
