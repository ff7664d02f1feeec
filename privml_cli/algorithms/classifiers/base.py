"""The input checks of a classifier."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

FLOATS = [np.float64, np.float32]


@contextmanager
def few_items_a_class() -> Iterator[None]:
    """scikit-learn warns that so many classes may mean regression. Here they are the usual case."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes", UserWarning)
        yield


class Classifier(ClassifierMixin, BaseEstimator):
    @few_items_a_class()
    def _training_set(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Sets `classes_`. Returns X, and each row's place in `classes_`."""
        features, labels = validate_data(self, X, y, dtype=FLOATS, order="C")
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        return features, codes

    def _new_items(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=FLOATS, reset=False)
