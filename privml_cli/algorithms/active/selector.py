"""What all selectors share: their interface, its checks, and the treatment of identical rows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, check_scalar, validate_data

from privml_cli.algorithms.shared.collection import UNLABELLED


class TooFewItems(ValueError):
    """More items were asked for than are left."""

    def __init__(self, k: int, left: int) -> None:
        super().__init__(f"Cannot pick {k} of {left} distinct unlabelled items.")
        self.left = left


@dataclass(frozen=True)
class Situation:
    """One call of `select`, in terms of distinct items. No candidate is labelled."""

    labelled: np.ndarray
    y: np.ndarray | None
    candidates: np.ndarray

    @property
    def codes(self) -> np.ndarray:
        """Each labelled item's class as a number from 0, or −1 if its label is not known."""
        codes = np.full(len(self.labelled), UNLABELLED)
        if self.y is not None:
            is_known = self.y == self.y
            codes[is_known] = np.unique(self.y[is_known], return_inverse=True)[1]
        return codes


class Selector(BaseEstimator, ABC):
    """Chooses the items of a pool to label next: `fit(X).select(k, labelled)`.

    Identical rows are one item: it is picked at most once, and never if a copy has a label.
    """

    def fit(self, X: Any, y: Any = None, *, queries: Any = None) -> Self:
        """Study the pool X; `y` is ignored.

        `queries` are further rows, numbered after those of X. They can be among the labelled
        items, but they are never picked and are no part of any graph.
        """
        X = validate_data(self, X, dtype=np.float64)
        distinct, self.item_of_ = np.unique(_first_copies(X), return_inverse=True)
        self.n_rows_, self.n_items_ = len(X), len(distinct)
        if len(distinct) < len(X):
            X = X[distinct]
        if queries is not None:
            queries = validate_data(self, queries, dtype=np.float64, reset=False)
            self.item_of_ = np.append(self.item_of_, len(X) + np.arange(len(queries)))
            X = np.vstack([X, queries])
        self._study(X)
        return self

    def select(
        self, k: int, labelled: Any = (), y: Any = None, candidates: Any = None
    ) -> np.ndarray:
        """The k rows to label next, the most useful first.

        `labelled` rows already have labels, `y`, which the optimal designs do not read.
        `candidates` limits the choice to those rows, the best ranked first.
        """
        check_is_fitted(self)
        check_scalar(k, "k", Integral, min_val=0)
        known = self.item_of_[_rows(labelled, "labelled", len(self.item_of_))]
        if y is not None and np.shape(y) != known.shape:
            raise ValueError(f"y must hold one label for each of the {len(known)} labelled rows.")
        rows = np.arange(self.n_rows_) if candidates is None else candidates
        rows = _rows(rows, "candidates", self.n_rows_)
        rows = rows[np.sort(np.unique(self.item_of_[rows], return_index=True)[1])]
        rows = rows[~np.isin(self.item_of_[rows], known)]
        if k > len(rows):
            raise TooFewItems(k, len(rows))
        if k == 0:
            return rows[:0]
        row_of = np.empty(self.n_items_, np.intp)
        row_of[self.item_of_[rows]] = rows
        labels = None if y is None else np.asarray(y)
        return row_of[self._choose(k, Situation(known, labels, self.item_of_[rows]))]

    def _study(self, X: np.ndarray) -> None:
        """X holds the `n_items_` distinct rows of the pool, and then the queries."""

    @abstractmethod
    def _choose(self, k: int, now: Situation) -> np.ndarray:
        """k of the candidates."""


def _first_copies(X: np.ndarray) -> np.ndarray:
    """For each row, the first that equals it. Only those that project alike are compared."""
    projections = X @ np.random.default_rng(0).normal(size=X.shape[1])
    order = np.argsort(projections)
    alike = np.diff(projections[order]) <= 1e-9 * np.abs(projections).max()
    first = np.arange(len(X))
    seen: dict[bytes, int] = {}
    for row in np.union1d(order[:-1][alike], order[1:][alike]):
        first[row] = seen.setdefault((X[row] + 0).tobytes(), row)  # -0.0 + 0 is 0.0
    return first


def _rows(given: Any, name: str, count: int) -> np.ndarray:
    rows = np.asarray(given)
    if rows.size and not (rows.dtype.kind in "iu" and 0 <= rows.min() <= rows.max() < count):
        raise ValueError(f"{name} must be row numbers from 0 to {count - 1}.")
    return rows.astype(np.intp).ravel()
