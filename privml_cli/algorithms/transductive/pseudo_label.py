"""Pseudo-Label: self-training of a logistic model, a slice of the unlabelled items at a time."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.linear_model import SGDClassifier
from sklearn.utils import check_random_state

from privml_cli.algorithms.classifiers.base import few_items_a_class
from privml_cli.algorithms.shared.collection import UNLABELLED, CollectionClassifier


class PseudoLabel(CollectionClassifier):
    """Minimises mean log(1 + exp(−y (w·x + b))) + alpha ‖w‖² / 2, each class against the rest.

    The unlabelled items are shuffled and cut into `slices`. Before each, the model is fitted anew
    by stochastic gradient descent; the slice's items whose top probability exceeds `threshold`
    then join the training set. A last fit labels all.

    Parameters
    ----------
    threshold : float, default=0.6
        The probability above which an item joins the training set.
    slices : int, default=25
        The number of parts of the unlabelled items.
    alpha : float, default=1e-5
        The weight of the penalty.
    epochs : int, default=10
        Passes over the training set in each fit.
    random_state : int, RandomState or None, default=None
        Seeds the slices and the descent.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    transduction_ : ndarray of shape (items,)
        The class of each item that `fit` saw.
    expanded_ : ndarray of shape (items,)
        Which items joined the training set.
    classifier_ : sklearn.linear_model.SGDClassifier
        The last fit, which predicts places in `classes_`.

    Examples
    --------
    >>> from privml_cli.algorithms import PseudoLabel
    >>> X, y = [[-9], [-8], [-7], [7], [8], [9]], [0, -1, -1, -1, -1, 1]
    >>> PseudoLabel(random_state=0).fit(X, y).transduction_
    array([0, 0, 0, 1, 1, 1])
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

    @few_items_a_class()
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._collection(X, y)
        labels, rng = codes.copy(), check_random_state(self.random_state)
        waiting = rng.permutation(np.flatnonzero(codes == UNLABELLED))
        for rows in filter(len, np.array_split(waiting, self.slices)):
            probabilities = self._fitted(X, labels, rng).predict_proba(X[rows])
            sure = probabilities.max(axis=1) > self.threshold
            labels[rows[sure]] = probabilities[sure].argmax(axis=1)
        self.classifier_, self.expanded_ = self._fitted(X, labels, rng), labels != codes
        predicted = self.classifier_.predict(X)
        self.transduction_ = self.classes_[np.where(codes == UNLABELLED, predicted, codes)]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        return self.classes_[self.classifier_.predict(queries)]

    def _fitted(
        self, X: np.ndarray, labels: np.ndarray, rng: np.random.RandomState
    ) -> SGDClassifier:
        model = SGDClassifier(
            "log_loss", alpha=self.alpha, max_iter=self.epochs, tol=None, random_state=rng
        )
        return model.fit(X[labels != UNLABELLED], labels[labels != UNLABELLED])
