"""Logistic regression that is trained as a small network would be."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.privileged import moments
from privml_cli.algorithms.svplus.kernel_model import check_number
from privml_cli.compiling import njit

#: RMSprop's decay and the constant under its root, as Keras had them in 2015.
DECAY, FLOOR = 0.9, 1e-6


class RMSpropLogistic(ClassifierMixin, BaseEstimator):
    """The learner of Lopez-Paz et al. (2016): a softmax layer on standardised features.

        min  −mean_i Σ_k t_ik log softmax(W x_i + b)_k

    t is the one-hot label, or a teacher's probabilities. There is no penalty: RMSprop starts from
    Glorot's uniform weights and stops after `epochs`, and that keeps W finite.

    Parameters
    ----------
    epochs : int, default=1000
        Passes over the rows, each in a new order.
    batch_size : int, default=128
        Rows to a step.
    learning_rate : float, default=0.001
        About how far a step moves a weight.
    random_state : int, RandomState or None, default=0
        Draws the first weights and the orders.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
    coef_ : ndarray of shape (classes, features)
        W, for the features as they were given.
    intercept_ : ndarray of shape (classes,)

    Examples
    --------
    >>> from privml_cli.algorithms import RMSpropLogistic
    >>> model = RMSpropLogistic(learning_rate=0.01).fit([[0], [1], [4], [5]], [0, 0, 1, 1])
    >>> model.predict([[0.5], [4.5]])
    array([0, 1])
    """

    def __init__(
        self,
        epochs: int = 1000,
        batch_size: int = 128,
        learning_rate: float = 0.001,
        random_state: Any = 0,
    ) -> None:
        self.epochs, self.batch_size = epochs, batch_size
        self.learning_rate, self.random_state = learning_rate, random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes = np.unique(y)
        return self.fit_proba(X, y[:, None] == classes, classes, check_input=False)

    def fit_proba(self, X: Any, targets: Any, classes: Any, *, check_input: bool = True) -> Self:
        """Fit to `targets`, which has a probability for each row and each of `classes`."""
        check_scalar(self.epochs, "epochs", Integral, min_val=1)
        check_scalar(self.batch_size, "batch_size", Integral, min_val=1)
        check_number(self, "learning_rate")
        if check_input:
            X = validate_data(self, X, dtype=np.float64)
        targets = np.ascontiguousarray(targets, np.float64)
        if targets.shape != (len(X), len(classes)):
            raise ValueError("targets needs a row for each row of X, and a column for each class.")
        mean, deviation = moments(X)
        inputs = np.ones((len(X), X.shape[1] + 1))
        inputs[:, :-1] = (X - mean) / deviation
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31))
        bound = np.sqrt(6 / (X.shape[1] + len(classes)))
        W = rng.uniform(-bound, bound, (len(classes), inputs.shape[1]))
        W[:, -1] = 0
        squares = np.zeros_like(W)
        for _ in range(self.epochs):
            order = rng.permutation(len(X))
            _epoch(W, squares, inputs, targets, order, self.batch_size, float(self.learning_rate))
        self.classes_, self.coef_ = np.asarray(classes), W[:, :-1] / deviation
        self.intercept_ = W[:, -1] - self.coef_ @ mean
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        return softmax(self._logits(X), axis=1)

    def predict(self, X: Any) -> np.ndarray:
        best = self._logits(X).argmax(axis=1)
        return self.classes_[best]

    def _logits(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return (
            validate_data(self, X, dtype=np.float64, reset=False) @ self.coef_.T + self.intercept_
        )


@njit(cache=True, fastmath=True)
def _epoch(
    W: np.ndarray,
    squares: np.ndarray,
    X: np.ndarray,
    targets: np.ndarray,
    order: np.ndarray,
    batch_size: int,
    rate: float,
) -> None:
    """One pass of RMSprop. It updates W, and `squares`, the running mean of squared gradients."""
    classes, width = W.shape
    chances = np.empty(classes)
    for start in range(0, len(order), batch_size):
        batch, gradient = order[start : start + batch_size], np.zeros_like(W)
        for row in batch:
            largest, total = -1e300, 0.0
            for k in range(classes):
                logit = 0.0
                for j in range(width):
                    logit += W[k, j] * X[row, j]
                chances[k], largest = logit, max(largest, logit)
            for k in range(classes):
                chances[k] = np.exp(chances[k] - largest)
                total += chances[k]
            for k in range(classes):
                error = (chances[k] / total - targets[row, k]) / len(batch)
                for j in range(width):
                    gradient[k, j] += error * X[row, j]
        for k in range(classes):
            for j in range(width):
                squares[k, j] = DECAY * squares[k, j] + (1 - DECAY) * gradient[k, j] ** 2
                W[k, j] -= rate * gradient[k, j] / np.sqrt(squares[k, j] + FLOOR)
