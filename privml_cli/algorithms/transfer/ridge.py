"""Kernel ridge regression, with and without a correction from privileged information."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.linalg import cho_solve
from sklearn.base import MultiOutputMixin, RegressorMixin
from sklearn.utils import check_array
from sklearn.utils.validation import validate_data

from privml_cli.algorithms.shared.kernels import refuse_if_too_large
from privml_cli.algorithms.shared.missing_values import annotated_rows
from privml_cli.algorithms.shared.privileged import check_privileged
from privml_cli.algorithms.svplus.basis import Bases, has_features, kernel_inputs
from privml_cli.algorithms.svplus.kernel_model import (
    KernelModel,
    KernelModelPlus,
    check_number,
    warn_if_missed,
)
from privml_cli.algorithms.svplus.spaces import FeatureSpace, MatrixSpace, Space
from privml_cli.algorithms.svplus.triangular import cholesky


@dataclass(frozen=True)
class _Term:
    """A function on some of the rows, and the weight of its squared norm."""

    space: Space
    penalty: float
    rows: np.ndarray | slice


@dataclass(frozen=True)
class _Fit:
    """The first term's coefficients, a row for each output."""

    coef: np.ndarray
    intercept: np.ndarray
    objective: float
    gap: float


@dataclass(frozen=True)
class _Workspace:
    X: np.ndarray
    Y: np.ndarray
    weights: np.ndarray
    bases: Bases
    Z: Any = None
    annotated: Any = None


class _Ridge(MultiOutputMixin, RegressorMixin, KernelModel):
    def predict(self, X: Any) -> np.ndarray:
        return self._decide(X).reshape(-1, *self.output_shape_)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_number(self, "alpha")
        check_number(self, "tol")

    def _validated(self, X: Any, y: Any) -> tuple[np.ndarray, np.ndarray]:
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True, multi_output=True)
        self.output_shape_ = y.shape[1:]
        return X, y.reshape(len(y), -1).astype(np.float64)

    def _correction(self, work: _Workspace) -> list[_Term]:
        return []

    def _fit(self, work: _Workspace) -> None:
        kinds = [(work.X, self.kernel)] + ([] if work.Z is None else [(work.Z, self.kernel_priv)])
        if self.n_components is None and not all(has_features(*kind) for kind in kinds):
            refuse_if_too_large(len(work.X), 2 + 2 * len(kinds))
        basis = work.bases.get(self, work.X, is_priv=False)
        terms = [_Term(basis.space, self.alpha, slice(None)), *self._correction(work)]
        is_thin = all(isinstance(term.space, FeatureSpace) for term in terms)
        fit = (_solve_primal if is_thin else _solve_dual)(terms, work.Y, work.weights)
        self._expand(basis, fit.coef, fit.intercept)
        self.objective_, self.gap_ = fit.objective, fit.gap / (fit.objective or 1)
        warn_if_missed(self, self.tol, "Scale X or raise alpha.")


class KRR(_Ridge):
    """Kernel ridge regression with a free intercept: the plain twin of `KRRPlus`.

        min  Σ_i w_i (y_i − f(x_i))² + alpha ‖f‖²

    Parameters
    ----------
    alpha : float, default=1.0
        The penalty on f.
    kernel : {"rbf", "linear", "poly"}, default="rbf"
        Scale X yourself.
    gamma : float or "scale", default="scale"
        The kernel's coefficient, as in scikit-learn's SVR.
    degree : int, default=3
        The degree of a "poly" kernel.
    coef0 : float, default=1.0
        Its constant.
    n_components : int, optional
        Fit on this many Nyström features in place of kernel matrices.
    tol : float, default=1e-6
        The solve is direct. It warns if rounding leaves `gap_` above this.
    random_state : int, RandomState or None, default=0
        Draws the Nyström rows.

    Attributes
    ----------
    support_vectors_ : ndarray of shape (points, features)
    dual_coef_ : ndarray of shape (targets, points)
    intercept_ : ndarray of shape (targets,)
        f(x) = dual_coef_ @ kernel(support_vectors_, x) + intercept_.
    gamma_ : float
        The coefficient of the kernel on X.
    objective_ : float
        The value of the objective above.
    gap_ : float
        A certified bound on its relative distance from the minimum.
    output_shape_ : tuple
        The shape of one row's prediction.

    Examples
    --------
    >>> from privml_cli.algorithms import KRR
    >>> model = KRR(alpha=1e-6, kernel="linear").fit([[0], [1], [2]], [10, 12, 14])
    >>> model.predict([[3]]).round(3)
    array([16.])
    """

    def __init__(
        self,
        alpha: float = 1.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        *,
        degree: int = 3,
        coef0: float = 1.0,
        n_components: int | None = None,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.alpha, self.kernel, self.gamma = alpha, kernel, gamma
        self.degree, self.coef0, self.n_components = degree, coef0, n_components
        self.tol, self.random_state = tol, random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._check_parameters()
        self._fit(self._workspace(X, y, sample_weight))
        return self

    def fit_path(self, X: Any, y: Any, settings: Sequence[dict[str, Any]]) -> Iterator[Self]:
        """A fitted copy for each setting, in order. They share kernel matrices."""
        return self._path(settings, X, y, None)

    def _workspace(self, X: Any, y: Any, sample_weight: Any) -> _Workspace:
        X, Y = self._validated(X, y)
        weights = np.ones(len(X))
        if sample_weight is not None:
            weights = check_array(sample_weight, dtype=np.float64, ensure_2d=False)
            if weights.shape != (len(X),) or weights.min() < 0 or not weights.any():
                raise ValueError("sample_weight needs a weight ≥ 0 for each row, not all zero.")
        return _Workspace(X, Y, weights, Bases(weights))


class KRRPlus(_Ridge, KernelModelPlus):
    """Kernel ridge regression in which a function of the PI z takes up part of the residual.

        min  Σ_i (y_i − f(x_i) − g(z_i))² + alpha ‖f‖² + reg_priv ‖g‖²

    g has mean zero over the annotated rows and is zero on the others. Only f predicts. It helps
    where the PI tells of the noise in y, and hurts where the PI tells of y itself, since g then
    takes what f should learn.

    Parameters
    ----------
    alpha : float, default=1.0
        The penalty on f.
    kernel, kernel_priv : {"rbf", "linear", "poly"}, default="rbf"
        The kernels on X and on the PI. Scale X yourself.
    gamma, gamma_priv : float or "scale", default="scale"
        Their coefficients, as in scikit-learn's SVR.
    reg_priv : float, default=1.0
        The penalty on g. The larger, the nearer the fit is to `KRR`.
    standardize_priv : bool, default=True
        Give each column of the PI mean 0 and deviation 1 first.
    degree : int, default=3
        The degree of a "poly" kernel.
    coef0 : float, default=1.0
        Its constant.
    n_components : int, optional
        Fit on this many Nyström features in place of kernel matrices.
    tol : float, default=1e-6
        The solve is direct. It warns if rounding leaves `gap_` above this.
    random_state : int, RandomState or None, default=0
        Draws the Nyström rows.

    Attributes
    ----------
    support_vectors_ : ndarray of shape (points, features)
    dual_coef_ : ndarray of shape (targets, points)
    intercept_ : ndarray of shape (targets,)
        f(x) = dual_coef_ @ kernel(support_vectors_, x) + intercept_.
    gamma_ : float
        The coefficient of the kernel on X.
    objective_ : float
        The value of the objective above.
    gap_ : float
        A certified bound on its relative distance from the minimum.
    output_shape_ : tuple
        The shape of one row's prediction.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import KRR, KRRPlus
    >>> rng = np.random.default_rng(0)
    >>> X, noise = rng.normal(size=(100, 2)), rng.normal(size=100)
    >>> clean = np.sin(X[:, 0]) + X[:, 1]
    >>> model = KRRPlus().fit(X, clean + noise, X_priv=noise)
    >>> model.score(X, clean) > KRR().fit(X, clean + noise).score(X, clean)
    True
    """

    def __init__(
        self,
        alpha: float = 1.0,
        kernel: str = "rbf",
        gamma: float | str = "scale",
        kernel_priv: str = "rbf",
        gamma_priv: float | str = "scale",
        reg_priv: float = 1.0,
        *,
        standardize_priv: bool = True,
        degree: int = 3,
        coef0: float = 1.0,
        n_components: int | None = None,
        tol: float = 1e-6,
        random_state: Any = 0,
    ) -> None:
        self.alpha, self.kernel, self.gamma = alpha, kernel, gamma
        self.kernel_priv, self.gamma_priv, self.reg_priv = kernel_priv, gamma_priv, reg_priv
        self.standardize_priv = standardize_priv
        self.degree, self.coef0, self.n_components = degree, coef0, n_components
        self.tol, self.random_state = tol, random_state

    def _workspace(self, X: Any, y: Any, X_priv: Any) -> _Workspace:
        X, Y = self._validated(X, y)
        Z = check_privileged(X_priv, len(X), allow_nan=True)
        rows = np.flatnonzero(annotated_rows(Z))
        inputs = kernel_inputs(Z[rows], self.standardize_priv)
        return _Workspace(X, Y, np.ones(len(X)), Bases(), inputs, rows)

    def _correction(self, work: _Workspace) -> list[_Term]:
        rows = slice(None) if len(work.Z) == len(work.X) else work.annotated
        return [_Term(work.bases.get(self, work.Z, is_priv=True).space, self.reg_priv, rows)]


def _solve_dual(terms: list[_Term], Y: np.ndarray, weights: np.ndarray) -> _Fit:
    """(W⁻¹ + Σ K / penalty) a + b = y with Σ a = 0, scaled by √W so that weights may be 0."""
    first, root = terms[0], np.sqrt(weights)
    H = _matrix(first.space) / first.penalty
    for term in terms[1:]:
        cells = term.rows if isinstance(term.rows, slice) else np.ix_(term.rows, term.rows)
        H[cells] += term.space.centred_matrix / term.penalty
    if (weights != 1).any():
        H *= np.outer(root, root)
    H.flat[:: len(H) + 1] += 1
    mean = weights @ Y / weights.sum()
    sides = root[:, None] * np.column_stack([Y - mean, np.ones(len(Y))])
    solved = cho_solve((cholesky(H.copy()).T, True), sides, check_finite=False)
    shift = root @ solved[:, :-1] / (root @ solved[:, -1])
    dual, targets = (both[:, :-1] - both[:, -1:] * shift for both in (solved, sides))
    gap = float(np.square(H @ dual - targets).sum())
    coef = first.space.coefficients((root[:, None] * dual).T / first.penalty)
    return _Fit(coef, mean + shift, float(np.vdot(dual, targets)), gap)


def _matrix(space: Space) -> np.ndarray:
    return space.K if isinstance(space, MatrixSpace) else space.centred_matrix


def _solve_primal(terms: list[_Term], Y: np.ndarray, weights: np.ndarray) -> _Fit:
    """The normal equations over all terms' features, centred with the weights."""
    ends = np.cumsum([term.space.rank for term in terms])
    G, root = np.zeros((len(Y), ends[-1])), np.sqrt(weights)[:, None]
    for term, end in zip(terms, ends, strict=True):
        G[term.rows, end - term.space.rank : end] = term.space.G  # type: ignore[union-attr]
    centre, mean = weights @ G / weights.sum(), weights @ Y / weights.sum()
    G -= centre
    G *= root
    penalties = np.repeat([term.penalty for term in terms], np.diff(ends, prepend=0))[:, None]
    targets = root * (Y - mean)
    factor = cholesky(G.T @ G + np.diagflat(penalties))
    coef = cho_solve((factor.T, True), G.T @ targets, check_finite=False)
    residual = targets - G @ coef
    objective = np.square(residual).sum() + (penalties * coef**2).sum()
    gap = (np.square(G.T @ residual - penalties * coef) / penalties).sum()
    return _Fit(coef[: ends[0]].T, mean - centre @ coef, float(objective), float(gap))
