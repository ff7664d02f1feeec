"""The ensemble as scikit-learn estimators."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.ensemble.columns import checked_codes, coded, learn_levels
from privml_cli.algorithms.ensemble.intervals import intervals, residual_bands
from privml_cli.algorithms.ensemble.problem import Targets
from privml_cli.algorithms.ensemble.rows import Rows, first_seed, units
from privml_cli.algorithms.ensemble.stored import flattened, rebuilt
from privml_cli.algorithms.ensemble.teaching import (
    Learned,
    Taught,
    answer,
    learn_plain,
    learn_teacher,
    teach,
)
from privml_cli.algorithms.shared.missing_values import has_label
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged


class _Ensemble(PrivilegedMixin, BaseEstimator, ABC):
    def __init__(self, *, privileged: bool = True, random_state: Any = 0) -> None:
        self.privileged, self.random_state = privileged, random_state

    def fit(
        self,
        X: Any,
        y: Any,
        X_priv: Any = None,
        sample_weight: Any = None,
        groups: Any = None,
        time: Any = None,
        categorical: Sequence[int] | None = None,
        priv_categorical: Sequence[int] | None = None,
    ) -> Self:
        """Fit the plain stack and, given PI, a teacher and its student.

        Parameters
        ----------
        X : data frame or array of shape (rows, features)
            It may have gaps. A frame's columns of text are categories, and its dates are numbers.
        y : array of shape (rows,)
            NaN or None means no label. Such a row trains through its PI.
        X_priv : data frame or array, optional
            The privileged information (PI). A row of gaps has none.
        sample_weight : array of shape (rows,), optional
        groups : array of shape (rows,), optional
            Learners are judged on groups that they have not seen. Copies of a row are one group.
        time : array of shape (rows,), optional
            Without `groups`, learners are judged on whole periods that they have not seen.
        categorical, priv_categorical : list of int, optional
            The positions of columns of categories. In an array they hold codes from 0.
        """
        if y is None:
            raise ValueError("This estimator requires y to be passed, but the target y is None.")
        self.levels_ = learn_levels(X, categorical)
        X = self._matrix(X, reset=True)
        check_consistent_length(X, y := column_or_1d(y, warn=True), groups, time)
        weights = _weights(sample_weight, len(X))
        kept = weights > 0
        if (count := np.sum(has_label(y := _with_gaps_as_nan(y)) & kept)) < 2:
            raise ValueError(f"At least 2 rows need a label, and there is {count} sample with one.")
        targets = Targets(self._encoded(y, kept), weights, units(X, groups, time)).take(kept)
        Z, priv_columns = np.empty((len(X), 0)), []
        if X_priv is not None and self.privileged:
            levels = learn_levels(X_priv, priv_categorical)
            Z = check_privileged(coded(X_priv, levels), len(X), allow_nan=True)
            priv_columns = checked_codes(Z, priv_categorical, levels)
        columns = checked_codes(X, categorical, self.levels_)
        rows = Rows(X if kept.all() else X[kept], columns, targets, Z[kept], priv_columns)
        seed = first_seed(self.random_state)
        plain = learn_plain(rows, seed)
        return self._adopt(rows, plain, teach(rows, plain, learn_teacher(rows, seed), seed))

    def _adopt(self, rows: Rows, plain: Learned, taught: Taught) -> Self:
        self.parts_ = flattened(taught.parts)
        self.priv_knowledge_, self.priv_weight_ = taught.knowledge, taught.weight
        self.priv_route_ = taught.route
        return self

    @abstractmethod
    def _encoded(self, y: np.ndarray, kept: np.ndarray) -> np.ndarray:
        """y as the `Y` of `Targets`."""

    def _matrix(self, X: Any, reset: bool) -> np.ndarray:
        X = coded(X, self.levels_)
        return validate_data(self, X, dtype=np.float64, reset=reset, ensure_all_finite="allow-nan")

    def _answers(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = self._matrix(X, reset=False)
        return answer(rebuilt(self.parts_), X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class PrivilegedRegressor(RegressorMixin, _Ensemble):
    """Least squared error on a table, using privileged information (PI) where that pays.

        min  ‖y − Σ_m w_m f_m(x)‖²  over w ≥ 0, Σ w = 1

    The f_m are ridge, elastic-net and kernel ridge regression, extra trees and LightGBM, each
    answering for rows that it has not seen. Given PI, a second such stack sees it too. If this
    teacher does better, a student learns from it and from the rows that have PI but no label.
    Where the PI reads the label's noise, the student learns from y less the correction of KRR+.
    The fitted model holds no training row, and `predict` needs no PI.

    Parameters
    ----------
    privileged : bool, default=True
        False makes the plain twin, which does not read `X_priv`.
    random_state : int, RandomState or None, default=0
        Seeds the folds, the trees and the kernels' landmarks.

    Attributes
    ----------
    priv_knowledge_ : float
        The share of the plain model's squared error that the teacher avoids.
    priv_weight_ : float
        The student's share of the answer. 0 means that the PI was not used.
    priv_route_ : {"none", "teacher", "correction"}
    parts_ : list of dict
        The fitted learners.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import PrivilegedRegressor
    >>> rng = np.random.default_rng(0)
    >>> X, noise = rng.normal(size=(80, 3)), rng.normal(size=80)
    >>> model = PrivilegedRegressor().fit(X, 2 * X[:, 0] + noise, X_priv=noise)
    >>> model.priv_route_, round(model.predict([[1.0, 0.0, 0.0]])[0])
    ('correction', 2)
    """

    def predict(self, X: Any) -> np.ndarray:
        return self._answers(X)[:, 0] * self.scale_ + self.centre_

    def predict_interval(self, X: Any) -> np.ndarray:
        """For each row, the low and high end of a range that holds its target 9 times in 10."""
        return intervals(self.predict(X), self.bands_)

    def _encoded(self, y: np.ndarray, kept: np.ndarray) -> np.ndarray:
        y = check_array(
            y, dtype=np.float64, ensure_2d=False, ensure_all_finite="allow-nan", input_name="y"
        )
        self.centre_, self.scale_ = float(np.nanmean(y[kept])), float(np.nanstd(y[kept])) or 1.0
        return (y[:, None] - self.centre_) / self.scale_

    def _adopt(self, rows: Rows, plain: Learned, taught: Taught) -> Self:
        # A student's left-out answers flatter it, since its teacher saw those rows' labels.
        both = plain.left_out, rows.targets.Y[rows.labelled]
        self.bands_ = residual_bands(*(Y[:, 0] * self.scale_ + self.centre_ for Y in both))
        return super()._adopt(rows, plain, taught)


class PrivilegedClassifier(ClassifierMixin, _Ensemble):
    """Least Brier score on a table, using privileged information (PI) where that pays.

        min  ‖onehot(y) − Σ_m w_m p_m(x)‖²  over w ≥ 0, Σ w = 1

    It is `PrivilegedRegressor` for two classes or more, with logistic regression as the linear
    learner. The probabilities are calibrated on left-out rows. PI is used through the teacher.

    Parameters
    ----------
    privileged : bool, default=True
        False makes the plain twin, which does not read `X_priv`.
    random_state : int, RandomState or None, default=0
        Seeds the folds, the trees and the kernels' landmarks.

    Attributes
    ----------
    classes_ : array
        The labels, which may be of any type, in the order of `predict_proba`.
    priv_knowledge_, priv_weight_, priv_route_, parts_
        As in `PrivilegedRegressor`.

    Examples
    --------
    >>> import pandas as pd
    >>> from privml_cli.algorithms import PrivilegedClassifier
    >>> X = pd.DataFrame({"sky": ["grey", "blue", "grey", None] * 10, "wind": range(40)})
    >>> model = PrivilegedClassifier().fit(X, ["rain", "dry", "rain", "dry"] * 10)
    >>> model.predict(pd.DataFrame({"sky": ["blue", "grey"], "wind": [3, None]})).tolist()
    ['dry', 'rain']
    """

    def predict_proba(self, X: Any) -> np.ndarray:
        answers = self._answers(X)
        return answers / answers.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _encoded(self, y: np.ndarray, kept: np.ndarray) -> np.ndarray:
        known = has_label(y)
        labels = np.array(y[known].tolist()) if y.dtype == object else y[known]
        check_classification_targets(labels)
        self.classes_, codes = np.unique(labels, return_inverse=True)
        if len(np.unique(codes[kept[known]])) < 2:
            raise ValueError("The labels are all of one class. At least two are needed.")
        Y = np.full((len(y), len(self.classes_)), np.nan)
        Y[known] = np.eye(len(self.classes_))[codes]
        return Y


def _with_gaps_as_nan(y: np.ndarray) -> np.ndarray:
    if y.dtype != object:
        return y
    import pandas as pd

    return np.where(pd.isna(y), np.nan, y)


def _weights(sample_weight: Any, rows: int) -> np.ndarray:
    if sample_weight is None:
        return np.ones(rows)
    weights = check_array(sample_weight, dtype=np.float64, ensure_2d=False, input_name="weight")
    if weights.shape != (rows,) or weights.min() < 0 or not weights.any():
        raise ValueError("sample_weight needs a weight ≥ 0 for each row, not all zero.")
    return weights
