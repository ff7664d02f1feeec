"""What all estimators share that label a whole collection from a few labelled items."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d, validate_data

from privml_cli.algorithms.classifiers.base import FLOATS, Classifier
from privml_cli.algorithms.shared.neighbours import Neighbours, nearest_neighbours

UNLABELLED = -1


class CollectionClassifier(Classifier):
    """In `fit(X, y)`, −1 or NaN in y marks an unlabelled item. `transduction_` labels them all.

    Unless a subclass can do better, a new item takes the label of the nearest one that `fit` saw.
    """

    transduction_: np.ndarray

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        return self.transduction_[nearest_neighbours(self.X_, 1, queries).indices[:, 0]]

    def _collection(self, X: ArrayLike, y: Any) -> tuple[np.ndarray, np.ndarray]:
        """Sets `X_` and `classes_`. Returns X, and each item's place in `classes_` or −1."""
        if y is None:
            raise ValueError("This estimator requires y to be passed, but the target y is None.")
        self.X_ = validate_data(self, X, dtype=FLOATS, order="C", ensure_min_samples=2)
        # NumPy would turn the −1 in a list of texts into a text.
        has_text = isinstance(y, list | tuple) and any(isinstance(label, str) for label in y)
        y = column_or_1d(np.asarray(y, object if has_text else None), warn=True)
        if y.shape != self.X_.shape[:1]:
            raise ValueError(f"y must hold one label for each of the {len(self.X_)} rows of X.")
        given = (y != ("-1" if y.dtype.kind == "U" else UNLABELLED)) & (y == y)
        self.classes_, known = np.unique(y[given], return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("y must label items of at least two classes. Mark the others with -1.")
        check_classification_targets(self.classes_[:2])
        codes = np.full(len(y), UNLABELLED)
        codes[given] = known
        return self.X_, codes


def first_neighbours(X: np.ndarray, k: int, known: Neighbours | None) -> Neighbours:
    """Each item's k nearest, or all others if they are fewer. `known` ones spare the search."""
    k = min(k, len(X) - 1)
    if known is None:
        return nearest_neighbours(X, k)
    if len(known.indices) != len(X) or known.indices.shape[1] < k:
        raise ValueError(f"`neighbours` must list at least {k} for each of the {len(X)} items.")
    return Neighbours(known.indices[:, :k], known.distances[:, :k])


def one_hot(codes: np.ndarray, dtype: type[np.floating] = np.float64) -> np.ndarray:
    """A column for each class, and a row of zeros for an unlabelled item."""
    return (codes[:, None] == np.arange(codes.max() + 1)).astype(dtype)


def margins(scores: np.ndarray) -> np.ndarray:
    """Each row's largest score less its second."""
    second, first = np.partition(scores, -2, axis=1)[:, -2:].T
    return first - second


def with_clearest(codes: np.ndarray, scores: np.ndarray, share: float) -> np.ndarray:
    """`codes`, with that share of each predicted class filled in, the widest margins first."""
    labels, guesses = codes.copy(), scores.argmax(axis=1)
    order = np.argsort(-margins(scores), kind="stable")
    order = order[codes[order] == UNLABELLED]
    for code in range(scores.shape[1]):
        members = order[guesses[order] == code]
        labels[members[: int(share * len(members))]] = code
    return labels
