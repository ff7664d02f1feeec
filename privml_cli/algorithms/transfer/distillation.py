"""Generalised distillation (Lopez-Paz et al. 2016): a student imitates a teacher who saw the PI."""

from numbers import Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.utils import check_scalar
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.missing_values import (
    annotated_rows,
    has_label,
    standardised,
    validate_partly_labelled,
)
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged
from privml_cli.algorithms.svplus.kernel_model import check_number

ALPHAS = np.logspace(-3, 5, 17)


def teacher_inputs(X: np.ndarray, X_priv: np.ndarray, share: float) -> np.ndarray:
    """X beside the standardised PI, which gets `share` of a total variance equal to that of X."""
    Z, variance = standardised(X_priv), X.var(axis=0).sum() or 1.0
    Z *= np.sqrt(share * variance / Z.shape[1])
    return Z if share == 1 else np.hstack([np.sqrt(1 - share) * X, Z])


class _Distilled(PrivilegedMixin, BaseEstimator):
    def predict(self, X: Any) -> np.ndarray:
        X = self._checked(X)
        return self.student_.predict(X)

    def _checked(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _taught(self, X: np.ndarray, y: np.ndarray, X_priv: Any, default: Any) -> tuple:
        """The fitted teacher, which rows it can judge, and its inputs for them."""
        for name in ("imitation", "priv_share"):
            check_scalar(getattr(self, name), name, Real, min_val=0, max_val=1)
        X_priv = check_privileged(X_priv, len(X), allow_nan=True)
        annotated = annotated_rows(X_priv)
        inputs = teacher_inputs(X[annotated], X_priv[annotated], self.priv_share)
        known = has_label(y)[annotated]
        if not known.any():
            raise ValueError("No row has both a label and PI, so no teacher can be fitted.")
        teacher = next(e for e in (self.teacher, self.student, default) if e is not None)
        return clone(teacher).fit(inputs[known], y[annotated][known]), annotated, inputs


class DistilledRegressor(RegressorMixin, _Distilled):
    """Fits `student` on X to  (1 − imitation) y + imitation · teacher(x, z).

    A row with PI and NaN in y gets the teacher's answer, which is where most real gains come from.
    A row without PI keeps its label.

    Parameters
    ----------
    student : regressor, optional
        By default ridge regression, which picks its penalty by leave-one-out.
    teacher : estimator, optional
        It sees X and the standardised PI. By default a copy of the student.
    imitation : float, default=0.5
        The teacher's share of the target, from 0 to 1.
    priv_share : float, default=0.5
        The PI's share of the variance of the teacher's inputs. At 1 the teacher sees the PI
        alone, and at 0 this is self-distillation.

    Attributes
    ----------
    student_ : estimator
        The fitted student, which predicts. The teacher is not kept.

    Examples
    --------
    Ten rows have a label, and all have PI that reads the target.

    >>> import numpy as np
    >>> from privml_cli.algorithms import DistilledRegressor
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(200, 20))
    >>> target = X.sum(axis=1)
    >>> y = np.where(np.arange(200) < 10, target, np.nan)
    >>> model = DistilledRegressor(priv_share=1).fit(X, y, X_priv=2 * target)
    >>> round(model.score(X, target), 2)
    1.0
    """

    def __init__(
        self,
        student: Any = None,
        teacher: Any = None,
        *,
        imitation: float = 0.5,
        priv_share: float = 0.5,
    ) -> None:
        self.student, self.teacher = student, teacher
        self.imitation, self.priv_share = imitation, priv_share

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        X, y = validate_partly_labelled(self, X, y, multi_output=True)
        student = RidgeCV(ALPHAS) if self.student is None else self.student
        teacher, annotated, inputs = self._taught(X, y, X_priv, student)
        soft, hard, targets = teacher.predict(inputs), y[annotated], y.copy()
        soft = soft.reshape(hard.shape)
        targets[annotated] = np.where(np.isnan(hard), soft, hard + self.imitation * (soft - hard))
        rows = has_label(targets)
        self.student_ = clone(student).fit(X[rows], targets[rows])
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class DistilledClassifier(ClassifierMixin, _Distilled):
    """Fits `student` on X to  (1 − imitation) onehot(y) + imitation · p.

    p is the teacher's `predict_proba`, raised to 1/temperature and normalised.

    NaN or None in y means no label. Such a row gets p, and a row without PI keeps its label.

    Parameters
    ----------
    student : classifier, optional
        By default logistic regression. It gets each row once for each class, with that target as
        its `sample_weight`, unless it has `fit_proba(X, targets, classes)`, like `RMSpropLogistic`.
    teacher : estimator, optional
        It sees X and the standardised PI. By default a copy of the student.
    imitation : float, default=0.5
        The teacher's share of the target, from 0 to 1.
    priv_share : float, default=0.5
        The PI's share of the variance of the teacher's inputs. At 1 the teacher sees the PI
        alone, and at 0 this is self-distillation.
    temperature : float, default=1.0
        Above 1 it softens p.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
    student_ : estimator
        The fitted student, which predicts. The teacher is not kept.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import DistilledClassifier
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(100, 2))
    >>> margin = X[:, 0] - X[:, 1]
    >>> y = margin + rng.normal(size=100) > 0
    >>> DistilledClassifier().fit(X, y, X_priv=margin).predict([[1, -1], [-1, 1]])
    array([ True, False])
    """

    def __init__(
        self,
        student: Any = None,
        teacher: Any = None,
        *,
        imitation: float = 0.5,
        priv_share: float = 0.5,
        temperature: float = 1.0,
    ) -> None:
        self.student, self.teacher, self.temperature = student, teacher, temperature
        self.imitation, self.priv_share = imitation, priv_share

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        check_number(self, "temperature")
        X, y = validate_partly_labelled(self, X, y, numeric=False)
        known, codes = has_label(y), np.full(len(y), np.nan)
        check_classification_targets(y[known])
        self.classes_, codes[known] = np.unique(y[known], return_inverse=True)
        student = self.student
        if student is None:
            student = LogisticRegression(max_iter=1000)
        teacher, annotated, inputs = self._taught(X, codes, X_priv, student)
        soft = np.zeros((len(inputs), len(self.classes_)))
        soft[:, teacher.classes_.astype(int)] = teacher.predict_proba(inputs)
        soft = (soft / soft.max(axis=1, keepdims=True)) ** (1 / self.temperature)
        soft /= soft.sum(axis=1, keepdims=True)
        targets = (codes[:, None] == np.arange(len(self.classes_))).astype(float)
        trust = np.where(known[annotated], self.imitation, 1)[:, None]
        targets[annotated] += trust * (soft - targets[annotated])
        self.student_ = _fit_to_chances(clone(student), X, targets, self.classes_)
        return self

    @available_if(lambda self: self.student is None or hasattr(self.student, "predict_proba"))
    def predict_proba(self, X: Any) -> np.ndarray:
        X = self._checked(X)
        return self.student_.predict_proba(X)


def _fit_to_chances(student: Any, X: np.ndarray, targets: np.ndarray, classes: np.ndarray) -> Any:
    """`targets` has each row's probability of each class, or zeros if nothing is known of it."""
    if hasattr(student, "fit_proba"):
        known = targets.any(axis=1)
        return student.fit_proba(X[known], targets[known], classes)
    rows, codes = np.nonzero(targets > 1e-6)
    return student.fit(X[rows], classes[codes], sample_weight=targets[rows, codes])
