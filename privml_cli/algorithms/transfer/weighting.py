"""Sample weights from privileged information that tells how noisy each label is."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin, clone
from sklearn.linear_model import RidgeCV
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.missing_values import annotated_rows, standardised
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged
from privml_cli.algorithms.svplus.kernel_model import check_number
from privml_cli.algorithms.transfer.distillation import ALPHAS

FOLDS = 3


class PrivilegedWeighting(PrivilegedMixin, RegressorMixin, BaseEstimator):
    """Fits `estimator` with the sample weights exp(−power · v(z)), scaled to a mean of 1.

    e is the size of the plain estimator's cross-validated residual, and v the centred ridge
    regression of log(e + 0.1 mean e) on the standardised PI z and its squares. So power = 2 weighs
    each row by the inverse of its expected squared error, and power = 0 is the plain fit. A row
    without PI has v = 0.

    Parameters
    ----------
    estimator : regressor, optional
        Its `fit` must take `sample_weight`. By default ridge regression.
    power : float, default=2.0
        How strongly a row's expected error lowers its weight.

    Attributes
    ----------
    weights_ : ndarray of shape (rows,)
    estimator_ : regressor
        The fit with those weights.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import PrivilegedWeighting
    >>> rng = np.random.default_rng(0)
    >>> X, is_noisy = rng.normal(size=(200, 2)), np.arange(200) < 100
    >>> y = X[:, 0] + np.where(is_noisy, 2, 0.1) * rng.normal(size=200)
    >>> weights = PrivilegedWeighting().fit(X, y, X_priv=is_noisy).weights_
    >>> bool(weights[is_noisy].max() < 0.1 * weights[~is_noisy].min())
    True
    """

    def __init__(self, estimator: Any = None, *, power: float = 2.0) -> None:
        self.estimator, self.power = estimator, power

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        check_number(self, "power", may_be_zero=True)
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True, ensure_min_samples=FOLDS)
        X_priv = check_privileged(X_priv, len(X), allow_nan=True)
        plain = RidgeCV(ALPHAS) if self.estimator is None else self.estimator
        error, fold = np.empty(len(y)), np.arange(len(y)) % FOLDS
        for held in (fold == number for number in range(FOLDS)):
            error[held] = abs(y[held] - clone(plain).fit(X[~held], y[~held]).predict(X[held]))
        annotated, level = annotated_rows(X_priv), np.zeros(len(y))
        if error.any() and annotated.sum() > 1:
            Z = standardised(X_priv[annotated])
            Z = np.hstack([Z, standardised(Z**2)])
            logarithm = np.log(error[annotated] + 0.1 * error.mean())
            trend = RidgeCV(ALPHAS).fit(Z, logarithm)
            level[annotated] = trend.predict(Z) - logarithm.mean()
        weights = np.exp(-self.power * (level - level.min()))
        self.weights_ = weights / weights.mean()
        self.estimator_ = clone(plain).fit(X, y, sample_weight=self.weights_)
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        return self.estimator_.predict(validate_data(self, X, dtype=np.float64, reset=False))
