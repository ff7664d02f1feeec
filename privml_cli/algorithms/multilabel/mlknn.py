"""ML-kNN (Zhang and Zhou, 2007)."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted

from privml_cli.algorithms.multilabel.base import LabelEstimates, LabelEstimator, labelled_rows
from privml_cli.algorithms.shared.neighbours import nearest_neighbours


class MLkNN(LabelEstimator):
    """Scores P(label | how many of the `k` nearest labelled rows have it), by Bayes' rule.

    The prior and the likelihoods are smoothed counts on the labelled rows. A row is never its own
    neighbour. `predict_proba` gives the probability, and `decision_function` that less ½.

    Parameters
    ----------
    k : int, default=10
        The number of neighbours.
    smoothing : float, default=1.0
        What is added to each count.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    k_ : int
        The number of neighbours used, which is less than that of the labelled rows.
    posterior_ : ndarray of shape (k_ + 1, labels)
        Each label's probability, for each count of neighbours that have it.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MLkNN
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> model = MLkNN().fit(X, Y)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(self, k: int = 10, smoothing: float = 1.0) -> None:
        self.k = k
        self.smoothing = smoothing

    def predict_proba(self, X: Any) -> np.ndarray:
        """Each label's posterior probability."""
        return self.label(X).scores

    def complete(self) -> LabelEstimates:
        check_is_fitted(self)
        rows = labelled_rows(self.Y_)
        counts = np.empty(self.Y_.shape, int)
        counts[rows], counts[~rows] = self._counts(), self._counts(self.X_[~rows])
        return self._decide(counts)

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_scalar(self.k, "k", Integral, min_val=1)
        s = check_scalar(self.smoothing, "smoothing", Real, min_val=0, include_boundaries="neither")
        Y = Y[labelled_rows(Y)]
        self.k_ = min(self.k, len(Y) - 1)
        shape = (self.k_ + 1, Y.shape[1])
        cells = self._counts() * shape[1] + self.classes_

        def joint(value: int) -> np.ndarray:
            seen = np.bincount(cells[value == Y], minlength=np.prod(shape)).reshape(shape)
            return (s + seen.sum(axis=0)) * (s + seen) / (s + seen).sum(axis=0)

        yes, no = joint(1), joint(0)
        self.posterior_ = yes / (yes + no)

    def _label(self, X: np.ndarray) -> LabelEstimates:
        return self._decide(self._counts(X))

    def _counts(self, queries: np.ndarray | None = None) -> np.ndarray:
        """How many neighbours have each label; by default, for the labelled rows themselves."""
        rows = labelled_rows(self.Y_)
        neighbours = nearest_neighbours(self.X_[rows], self.k_, queries).indices
        return (self.Y_[rows] == 1)[neighbours].sum(axis=1)

    def _decide(self, counts: np.ndarray) -> LabelEstimates:
        return LabelEstimates.above(self.posterior_[counts, self.classes_], 0.5)
