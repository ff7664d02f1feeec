"""What the estimators of label matrices share. In Y, 1 is yes, 0 is no and NaN is not known."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_array
from sklearn.utils.validation import check_is_fitted, validate_data

T = TypeVar("T")


@dataclass(frozen=True)
class Labelling:
    """For each item and label, a score to rank by and a decision of 0 or 1."""

    scores: np.ndarray
    labels: np.ndarray

    @classmethod
    def above(cls, scores: np.ndarray, threshold: float) -> "Labelling":
        return cls(scores, (scores > threshold).astype(int))


@dataclass(frozen=True)
class Studied:
    """Items, and what has been worked out about them without labels: distances, graphs, codes."""

    X: np.ndarray
    known: dict[tuple[Hashable, ...], Any] = field(default_factory=dict)

    def get(self, function: Callable[..., T], *settings: Hashable) -> T:
        """`function(X, *settings)`, computed once."""
        if (key := (function, *settings)) not in self.known:
            self.known[key] = function(self.X, *settings)
        return self.known[key]

    def has(self, function: Callable[..., Any], *settings: Hashable) -> bool:
        return (function, *settings) in self.known


class LabelEstimator(ClassifierMixin, BaseEstimator):
    def fit(self, X: Any, y: Any) -> Self:
        self._keep(X, y)
        self._learn(self.X_, self.Y_)
        return self

    def fit_complete(self, items: Studied, y: Any) -> Labelling:
        """`fit(items.X, y).complete()`, sharing work with other calls on the same items."""
        return self.fit(items.X, y).complete()

    def label(self, X: Any) -> Labelling:
        """The scores and the decisions for new items, from one computation."""
        check_is_fitted(self)
        return self._label(self._items(X, reset=False))

    def complete(self) -> Labelling:
        """The estimates for the items that `fit` was given, to fill in their unknown labels."""
        return self.label(self.X_)

    def decision_function(self, X: Any) -> np.ndarray:
        return self.label(X).scores

    def predict(self, X: Any) -> np.ndarray:
        return self.label(X).labels

    def _keep(self, X: Any, y: Any) -> None:
        self.X_ = self._items(X, reset=True)
        self.Y_ = check_labels(y, len(self.X_))
        self.classes_ = np.arange(self.Y_.shape[1])

    def _items(self, X: Any, reset: bool) -> np.ndarray:
        X = X.toarray() if sparse.issparse(X) else X
        return validate_data(self, X, dtype=[np.float64, np.float32], reset=reset)

    @abstractmethod
    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None: ...

    @abstractmethod
    def _label(self, X: np.ndarray) -> Labelling: ...


class Transductive(LabelEstimator):
    """`fit` only keeps the data. New items join it without labels, and all are solved together.

    So an item's answer depends on the others that it is asked with, and one call with many items
    costs as much as a call with one.
    """

    def complete(self) -> Labelling:
        check_is_fitted(self)
        return self._solve(Studied(self.X_), self.Y_)

    def fit_complete(self, items: Studied, y: Any) -> Labelling:
        return self._solve(items, self.fit(items.X, y).Y_)

    def _label(self, X: np.ndarray) -> Labelling:
        unknown = np.full((len(X), self.Y_.shape[1]), np.nan)
        found = self._solve(Studied(np.concatenate([self.X_, X])), np.vstack([self.Y_, unknown]))
        return Labelling(found.scores[-len(X) :], found.labels[-len(X) :])

    @abstractmethod
    def _solve(self, items: Studied, Y: np.ndarray) -> Labelling: ...


def check_labels(Y: Any, rows: int) -> np.ndarray:
    Y = Y.toarray() if sparse.issparse(Y) else Y
    if np.ndim(Y) != 2 or len(Y) != rows:
        raise ValueError(f"y must be a matrix with a column a label, and {rows} rows as in X.")
    Y = check_array(Y, dtype=np.float64, ensure_all_finite="allow-nan", input_name="y")
    if not ((Y == 0) | (Y == 1) | np.isnan(Y)).all():
        raise ValueError("y may hold only 1 for yes, 0 for no and NaN for not known.")
    if labelled_rows(Y).sum() < 2:
        raise ValueError("At least two rows of y need a known label.")
    return Y


def labelled_rows(Y: np.ndarray) -> np.ndarray:
    """Which rows have any known label."""
    return ~np.isnan(Y).all(axis=1)


def frequencies(Y: np.ndarray) -> np.ndarray:
    """Each label's share of yes among its known entries; 0 if it has none."""
    return np.nansum(Y, axis=0) / np.maximum((~np.isnan(Y)).sum(axis=0), 1)
