"""A scikit-learn classifier for each class, where some labels are not known."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.multilabel.base import MultiLabelClassifier, check_labels


class OneAgainstRest(MultiLabelClassifier):
    """Fits a copy of `estimator` to each column of y, on the rows where that column is not NaN.

    A class seen only one way gets the score 1 or −1.

    Parameters
    ----------
    estimator : classifier
        A binary classifier with a `decision_function`.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    estimators_ : list
        The fitted copy for each column, or its constant score.

    Examples
    --------
    >>> import numpy as np
    >>> from sklearn.svm import LinearSVC
    >>> from privml_cli.algorithms import OneAgainstRest
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> Y[:50, 0] = np.nan
    >>> model = OneAgainstRest(LinearSVC()).fit(X, Y)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(self, estimator: Any) -> None:
        self.estimator = estimator

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows = validate_data(self, X)
        Y = check_labels(y, len(rows))
        self.classes_ = np.arange(Y.shape[1])
        self.estimators_ = [self._fitted(rows, labels) for labels in Y.T]
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        rows = validate_data(self, X, reset=False)
        return np.column_stack(
            [
                np.full(len(rows), one) if isinstance(one, float) else one.decision_function(rows)
                for one in self.estimators_
            ]
        )

    def predict(self, X: ArrayLike) -> np.ndarray:
        return (self.decision_function(X) > 0).astype(int)

    def _fitted(self, X: np.ndarray, labels: np.ndarray) -> Any:
        known = ~np.isnan(labels)
        if len(np.unique(labels[known])) < 2:
            return 1.0 if labels[known].any() else -1.0
        return clone(self.estimator).fit(X[known], labels[known])
