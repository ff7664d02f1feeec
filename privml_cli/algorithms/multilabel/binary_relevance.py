"""Binary relevance: one classifier a label."""

import numpy as np
from sklearn import config_context
from sklearn.svm import SVC

from privml_cli.algorithms.multilabel.base import LabelEstimates, LabelEstimator, labelled_rows
from privml_cli.algorithms.shared.kernels import Kernel, gamma_by_columns

#: The size of the score of a label that has only been seen one way: far outside any margin.
CERTAIN = 10.0
MAX_ROWS = 30_000


class BinaryRelevance(LabelEstimator):
    """An RBF support vector machine for each label, trained on the rows where that one is known.

    All labels share one kernel matrix, so memory grows with the square of the labelled rows.

    Parameters
    ----------
    C : float, default=1.0
        The cost of a margin violation.
    gamma : float or "scale", default="scale"
        The kernel's sharpness. "scale" is 1 over the sum of the columns' variances.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    gamma_ : float
        The gamma that was used.
    dual_coef_ : ndarray of shape (labelled rows, labels)
        Each row's weight in each label's machine.
    intercept_ : ndarray of shape (labels,)
        Each machine's constant.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import BinaryRelevance
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> model = BinaryRelevance().fit(X, Y)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(self, C: float = 1.0, gamma: float | str = "scale") -> None:
        self.C = C
        self.gamma = gamma

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        rows = labelled_rows(Y)
        if rows.sum() > MAX_ROWS:
            raise ValueError(f"Binary relevance takes at most {MAX_ROWS:,} labelled rows.")
        X, Y = X[rows].astype(np.float64), Y[rows]
        self.gamma_ = gamma_by_columns(X) if self.gamma == "scale" else float(self.gamma)
        K = Kernel("rbf", self.gamma_)(X)
        self.dual_coef_, self.intercept_ = np.zeros_like(Y), np.empty(Y.shape[1])
        for label, y in enumerate(Y.T):
            known = np.flatnonzero(~np.isnan(y))
            if len(np.unique(y[known])) < 2:
                self.intercept_[label] = CERTAIN if y[known].any() else -CERTAIN
                continue
            own = K if len(known) == len(K) else K[np.ix_(known, known)]
            with config_context(assume_finite=True):
                svm = SVC(C=self.C, kernel="precomputed").fit(own, y[known])
            self.dual_coef_[known[svm.support_], label] = svm.dual_coef_[0]
            self.intercept_[label] = svm.intercept_[0]

    def _label(self, X: np.ndarray) -> LabelEstimates:
        rows = self.X_[labelled_rows(self.Y_)].astype(np.float64)
        margins = Kernel("rbf", self.gamma_).apply(X, rows, self.dual_coef_)
        return LabelEstimates.above(margins + self.intercept_, 0)
