"""What the estimators of label matrices share. In Y, 1 is yes, 0 is no and NaN is not known."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_array
from sklearn.utils.validation import check_is_fitted, validate_data

T = TypeVar("T")


@dataclass(frozen=True)
class LabelEstimates:
    """For each item and label, a score to rank by and a decision of 0 or 1."""

    scores: np.ndarray
    labels: np.ndarray
    threshold: float | np.ndarray = 0.0  #: one for all, or a column with one for each item

    @classmethod
    def above(cls, scores: np.ndarray, threshold: float) -> Self:
        return cls(scores, (scores > threshold).astype(int), threshold)

    @property
    def margins(self) -> np.ndarray:
        """The scores less the threshold, positive exactly where the decision is 1.

        A label that is chosen although it does not clear the threshold gets the least margin.
        """
        margins = self.scores - self.threshold
        least = np.finfo(margins.dtype).tiny
        return np.where(self.labels, margins.clip(min=least), margins.clip(max=0))

    def last(self, count: int) -> Self:
        """The estimates for the last `count` items."""
        thresholds = np.broadcast_to(self.threshold, (len(self.scores), 1))
        return type(self)(self.scores[-count:], self.labels[-count:], thresholds[-count:])


@dataclass(frozen=True)
class CachedItems:
    """Items, and what has been computed from them without labels: distances, graphs, codes."""

    X: np.ndarray
    cache: dict[tuple[Hashable, ...], Any] = field(default_factory=dict)

    def get(self, function: Callable[..., T], *settings: Hashable) -> T:
        """`function(X, *settings)`, computed once."""
        if (key := (function, *settings)) not in self.cache:
            self.cache[key] = function(self.X, *settings)
        return self.cache[key]

    def has(self, function: Callable[..., Any], *settings: Hashable) -> bool:
        return (function, *settings) in self.cache


class MultiLabelClassifier(ClassifierMixin, BaseEstimator):
    """Its y is a matrix of 0, 1 and NaN, with a column a label."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.two_d_labels = tags.target_tags.multi_output = True
        tags.target_tags.single_output = False
        tags.classifier_tags.multi_label, tags.classifier_tags.multi_class = True, False
        return tags


class LabelEstimator(MultiLabelClassifier):
    def fit(self, X: Any, y: Any) -> Self:
        self._keep(X, y)
        self._learn(self.X_, self.Y_)
        return self

    def fit_complete(self, items: CachedItems, y: Any) -> LabelEstimates:
        """`fit(items.X, y).complete()`, sharing work with other calls on the same items."""
        return self.fit(items.X, y).complete()

    def label(self, X: Any) -> LabelEstimates:
        """The scores and the decisions for new items, from one computation."""
        check_is_fitted(self)
        return self._label(self._items(X, reset=False))

    def complete(self) -> LabelEstimates:
        """The estimates for the items that `fit` was given, to fill in their unknown labels."""
        check_is_fitted(self)
        return self._label(self.X_)

    def decision_function(self, X: Any) -> np.ndarray:
        """A score for each item and label, positive where `predict` gives 1."""
        return self.label(X).margins

    def predict(self, X: Any) -> np.ndarray:
        """1 where an item has a label, and 0 elsewhere."""
        return self.label(X).labels

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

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
    def _label(self, X: np.ndarray) -> LabelEstimates: ...


class Transductive(LabelEstimator):
    """`fit` only keeps the data. New items join it without labels, and all are solved together.

    So an item's answer depends on the others that it is asked with, and one call with many items
    costs as much as a call with one.
    """

    def complete(self) -> LabelEstimates:
        check_is_fitted(self)
        return self._solve(CachedItems(self.X_), self.Y_)

    def fit_complete(self, items: CachedItems, y: Any) -> LabelEstimates:
        return self._solve(items, self.fit(items.X, y).Y_)

    def _label(self, X: np.ndarray) -> LabelEstimates:
        unknown = np.full((len(X), self.Y_.shape[1]), np.nan)
        found = self._solve(
            CachedItems(np.concatenate([self.X_, X])), np.vstack([self.Y_, unknown])
        )
        return found.last(len(X))

    @abstractmethod
    def _solve(self, items: CachedItems, Y: np.ndarray) -> LabelEstimates: ...


def check_labels(Y: Any, rows: int) -> np.ndarray:
    if Y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    Y = Y.toarray() if sparse.issparse(Y) else np.asarray(Y)
    if Y.ndim != 2 or len(Y) != rows:
        raise ValueError(f"y must be a matrix with a column a label, and {rows} rows as in X.")
    Y = check_array(Y, dtype=np.float64, ensure_all_finite="allow-nan", input_name="y")
    if not ((Y == 0) | (Y == 1) | np.isnan(Y)).all():
        raise ValueError(
            "Only binary classification is supported. y may hold only 1 for yes, 0 for no and NaN "
            "for not known, and no other classes or continuous values."
        )
    if (count := labelled_rows(Y).sum()) < 2:
        raise ValueError(f"At least two rows of y need a known label. Found {count} sample(s).")
    return Y


def labelled_rows(Y: np.ndarray) -> np.ndarray:
    """Which rows have any known label."""
    return ~np.isnan(Y).all(axis=1)


def frequencies(Y: np.ndarray) -> np.ndarray:
    """Each label's share of yes among its known entries; 0 if it has none."""
    return np.nansum(Y, axis=0) / np.maximum((~np.isnan(Y)).sum(axis=0), 1)
