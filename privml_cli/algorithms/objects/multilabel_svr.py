"""Max-margin multi-label regression: plain, and with each object's importance as PI."""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.multilabel.base import MultiLabelClassifier, check_labels
from privml_cli.algorithms.objects.admm import Losses, ThinSVD, solve
from privml_cli.algorithms.objects.pairs import NO_PAIRS, pairs_within_columns, pairs_within_rows
from privml_cli.algorithms.shared.missing_values import standardised
from privml_cli.algorithms.shared.privileged import PrivilegedMixin, check_privileged

#: Below this gap, single precision cannot certify a solution.
SINGLE_PRECISION_TOL = 1e-4


class MultiLabelSVR(MultiLabelClassifier):
    """Minimises ‖W‖²/2 + C Σ max(0, |F_il − T_il| − epsilon)^power, with scores F = XW + 1b'.

    `y` has a column a class. The target T is 1 where y is 1 and −1 where it is 0; entries that
    are NaN cost nothing. The defaults suit rows of about unit length.

    Parameters
    ----------
    C : float, default=0.5
        The cost of a score outside its tube.
    epsilon : float, default=0.5
        Half the tube's width, from 0 to below 1.
    power : {1, 2}, default=2
        Whether that cost is linear or squared.
    tol : float, default=0.0001
        The bound on the relative duality gap.
    max_iter : int, default=5000
        The most steps of ADMM.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    coef_ : ndarray of shape (labels, features)
        Wᵀ.
    intercept_ : ndarray of shape (labels,)
        b.
    objective_ : float
        The objective's value.
    gap_ : float
        The relative duality gap: the objective is at most this share above the optimum.
    n_iter_ : int
        The steps that ADMM took.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MultiLabelSVR
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> model = MultiLabelSVR().fit(X, Y)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        C: float = 0.5,
        epsilon: float = 0.5,
        power: int = 2,
        tol: float = 1e-4,
        max_iter: int = 5000,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.power = power
        self.tol = tol
        self.max_iter = max_iter

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        return self._fit(X, y, None)

    def fit_path(
        self, X: ArrayLike, y: ArrayLike, settings: Sequence[dict[str, Any]], X_priv: Any = None
    ) -> Iterator[Self]:
        """A fitted copy for each setting. They share one decomposition of X."""
        svds: dict[np.dtype, ThinSVD] = {}
        for setting in settings:
            yield clone(self).set_params(**setting)._fit(X, y, X_priv, svds)

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """A score for each row and class, positive where the class is thought present."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_.T + self.intercept_

    def predict(self, X: ArrayLike) -> np.ndarray:
        return (self.decision_function(X) > 0).astype(int)

    def _fit(
        self, X: Any, y: Any, X_priv: Any, svds: dict[np.dtype, ThinSVD] | None = None
    ) -> Self:
        check_scalar(self.C, "C", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.epsilon, "epsilon", Real, min_val=0, max_val=1, include_boundaries="left")
        check_scalar(self.power, "power", Integral, min_val=1, max_val=2)
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        single = [np.float32] if self.tol >= SINGLE_PRECISION_TOL else []
        X = validate_data(self, X, dtype=[np.float64, *single])
        Y = np.ascontiguousarray(check_labels(y, len(X)))
        losses = self._losses(Y, X_priv)
        svds = {} if svds is None else svds
        if X.dtype not in svds:
            svds[X.dtype] = ThinSVD.of(X)
        found = solve(svds[X.dtype], losses, self.tol, self.max_iter)
        if found.gap > self.tol:
            message = f"ADMM stopped above its tolerance. The gap is {found.gap:.1e}; scale X."
            warnings.warn(message, ConvergenceWarning, stacklevel=3)
        self.classes_, self.n_pairs_ = np.arange(Y.shape[1]), len(losses.pairs)
        self.coef_, self.intercept_ = found.coef, found.intercept
        self.objective_, self.gap_, self.n_iter_ = found.objective, found.gap, found.iterations
        return self

    def _losses(self, Y: np.ndarray, X_priv: Any) -> Losses:
        costs = np.where(np.isnan(Y), 0.0, self.C)
        return Losses(np.where(Y == 1, 1.0, -1.0), costs, self.epsilon, self.power, NO_PAIRS)


class _WithImportance(PrivilegedMixin, MultiLabelSVR):
    def fit(self, X: ArrayLike, y: ArrayLike, *, X_priv: Any = None) -> Self:
        """`X_priv` has y's shape: higher for more important objects, NaN where not known."""
        return self._fit(X, y, X_priv)


class OrdinalMultiLabelSVR(_WithImportance):
    """Minimises `MultiLabelSVR`'s objective + C_order Σ max(0, margin − (F_a − F_b)).

    The sum runs over pairs of present objects, a more important than b. With `order="classes"`
    they are all the pairs within a photo. With `order="photos"` they are random pairs of photos
    within a class. Only the order of the importances counts.

    Reconstructed from the abstract of Shu 2021, chapter 7.

    Parameters
    ----------
    C : float, default=0.5
        The cost of a score outside its tube.
    epsilon : float, default=0.5
        Half the tube's width, from 0 to below 1.
    power : {1, 2}, default=2
        Whether that cost is linear or squared.
    C_order : float, default=0.1
        The cost of a pair in the wrong order.
    margin : float, default=0.1
        By how much the more important object's score should lead.
    order : {"classes", "photos"}, default="classes"
        Which pairs are compared.
    tol : float, default=0.0001
        The bound on the relative duality gap.
    max_iter : int, default=5000
        The most steps of ADMM.
    random_state : int or None, default=0
        Seeds the pairs of photos.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    coef_ : ndarray of shape (labels, features)
        Wᵀ.
    intercept_ : ndarray of shape (labels,)
        b.
    objective_ : float
        The objective's value.
    gap_ : float
        The relative duality gap: the objective is at most this share above the optimum.
    n_iter_ : int
        The steps that ADMM took.
    n_pairs_ : int
        The number of pairs.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import OrdinalMultiLabelSVR
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> importance = np.where(Y == 1, X, np.nan)
    >>> model = OrdinalMultiLabelSVR().fit(X, Y, X_priv=importance)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        C: float = 0.5,
        epsilon: float = 0.5,
        power: int = 2,
        C_order: float = 0.1,
        margin: float = 0.1,
        order: Literal["classes", "photos"] = "classes",
        tol: float = 1e-4,
        max_iter: int = 5000,
        random_state: int | None = 0,
    ) -> None:
        super().__init__(C, epsilon, power, tol, max_iter)
        self.C_order = C_order
        self.margin = margin
        self.order = order
        self.random_state = random_state

    def _losses(self, Y: np.ndarray, X_priv: Any) -> Losses:
        check_scalar(self.C_order, "C_order", Real, min_val=0)
        importance = _of_present(X_priv, Y)
        if self.order == "classes":
            pairs = pairs_within_rows(importance)
        elif self.order == "photos":
            pairs = pairs_within_columns(importance, np.random.default_rng(self.random_state))
        else:
            raise ValueError(f"order must be 'classes' or 'photos', not {self.order!r}.")
        plain = super()._losses(Y, None)
        return replace(plain, pairs=pairs, margin=self.margin, pair_cost=self.C_order)


class GradedMultiLabelSVR(_WithImportance):
    """`MultiLabelSVR` with the target 1 + slope (1 − epsilon) z for each present object.

    z is the importance, standardised within its class: continuous PI. So a prominent object must
    clear a wider margin than one in the background, and the class's mean margin stays 1 − epsilon.

    Parameters
    ----------
    C : float, default=0.5
        The cost of a score outside its tube.
    epsilon : float, default=0.5
        Half the tube's width, from 0 to below 1.
    power : {1, 2}, default=2
        Whether that cost is linear or squared.
    slope : float, default=0.25
        How much of the margin one deviation of importance adds.
    tol : float, default=0.0001
        The bound on the relative duality gap.
    max_iter : int, default=5000
        The most steps of ADMM.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    coef_ : ndarray of shape (labels, features)
        Wᵀ.
    intercept_ : ndarray of shape (labels,)
        b.
    objective_ : float
        The objective's value.
    gap_ : float
        The relative duality gap: the objective is at most this share above the optimum.
    n_iter_ : int
        The steps that ADMM took.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import GradedMultiLabelSVR
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> importance = np.where(Y == 1, X, np.nan)
    >>> model = GradedMultiLabelSVR().fit(X, Y, X_priv=importance)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        C: float = 0.5,
        epsilon: float = 0.5,
        power: int = 2,
        slope: float = 0.25,
        tol: float = 1e-4,
        max_iter: int = 5000,
    ) -> None:
        super().__init__(C, epsilon, power, tol, max_iter)
        self.slope = slope

    def _losses(self, Y: np.ndarray, X_priv: Any) -> Losses:
        grades, plain = standardised(_of_present(X_priv, Y)), super()._losses(Y, None)
        return replace(plain, targets=plain.targets + self.slope * (1 - self.epsilon) * grades)


def _of_present(X_priv: Any, Y: np.ndarray) -> np.ndarray:
    """The importances of the objects that are present; NaN elsewhere."""
    importance = check_privileged(X_priv, len(Y), allow_nan=True)
    if importance.shape != Y.shape:
        raise ValueError(f"X_priv needs an importance for each of y's {Y.shape[1]} classes.")
    return np.where(Y == 1, importance, np.nan)
