"""What all kernel estimators here share: parameter checks, paths of fits, and prediction."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.kernels import Kernel
from privml_cli.algorithms.shared.privileged import PrivilegedMixin
from privml_cli.algorithms.svplus.basis import Basis

#: These decide which rows take part and what the kernels see, so each choice has its own workspace.
DATA_PARAMETERS = "priv_types", "standardize_priv"
#: A path is sorted by those and these, so that the dearest things to recompute change least often.
PATH_ORDER = "kernel", "gamma", "kernel_priv", "gamma_priv", "C", "reg_priv", "kappa"


class KernelModel(BaseEstimator, ABC):
    """Predicts `kernel(X, support_vectors_) @ dual_coef_.T + intercept_`."""

    @abstractmethod
    def _workspace(self, X: Any, y: Any, extra: Any) -> Any:
        """The checked data, with room for what one fit leaves for the next."""

    @abstractmethod
    def _fit(self, work: Any) -> None: ...

    def _check_parameters(self) -> None:
        check_number(self, "gamma", "scale")
        check_number(self, "coef0", may_be_zero=True)
        check_scalar(self.degree, "degree", Integral, min_val=1)
        if self.n_components is not None:
            check_scalar(self.n_components, "n_components", Integral, min_val=1)

    def _path(self, settings: Sequence[dict[str, Any]], *data: Any) -> Iterator[Self]:
        blank = clone(self)
        models = [copy(blank).set_params(**setting) for setting in settings]
        for model in models:
            model._check_parameters()
        ordered = sorted(models, key=lambda model: _place(model, DATA_PARAMETERS + PATH_ORDER))
        for _, group in groupby(ordered, key=lambda model: _place(model, DATA_PARAMETERS)):
            first, *others = group
            work = first._workspace(*data)
            described = {name: value for name, value in vars(first).items() if name.endswith("_")}
            for model in (first, *others):
                vars(model).update(described)
                model._fit(work)
        return iter(models)

    def _expand(self, basis: Basis, coef: np.ndarray, intercept: np.ndarray) -> None:
        self.support_vectors_, self.dual_coef_, self.intercept_ = basis.expansion(coef, intercept)
        self.gamma_ = basis.kernel.gamma

    def _decide(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        kernel = Kernel(self.kernel, self.gamma_, self.degree, self.coef0)
        return kernel.apply(X, self.support_vectors_, self.dual_coef_.T) + self.intercept_


class KernelModelPlus(PrivilegedMixin, KernelModel):
    """A kernel model that is fitted beside functions of the PI, in a kernel of their own."""

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        """Rows of `X_priv` that are all NaN are not annotated, and count as in the plain twin."""
        self._check_parameters()
        self._fit(self._workspace(X, y, X_priv))
        return self

    def fit_path(
        self, X: Any, y: Any, settings: Sequence[dict[str, Any]], *, X_priv: Any = None
    ) -> Iterator[Self]:
        """A fitted copy for each setting of the parameters, in order.

        The fits share kernel matrices and their factors, and an iterative one starts from the last.
        """
        return self._path(settings, X, y, X_priv)

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_number(self, "gamma_priv", "scale")
        check_number(self, "reg_priv")


def _place(model: KernelModel, names: Sequence[str]) -> list[tuple[str, Any]]:
    values = [getattr(model, name, 0) for name in names]
    return [("", value) if isinstance(value, Real) else (repr(value), 0) for value in values]


def check_number(model: Any, name: str, word: str = "", *, may_be_zero: bool = False) -> None:
    """Refuse a parameter unless it is a finite positive number, or else the given `word`."""
    value = getattr(model, name)
    is_finite = isinstance(value, Real) and 0 <= float(value) < np.inf
    if not (is_finite and (value or may_be_zero)) and not (word and value == word):
        allowed = "a positive number" + ", or 0" * may_be_zero + f", or {word!r}" * bool(word)
        raise ValueError(f"{name} must be {allowed}, not {value!r}.")


def warn_if_missed(model: Any, tol: float, remedy: str) -> None:
    if not model.gap_ <= tol:
        warnings.warn(
            f"{type(model).__name__} missed its tolerance. The duality gap is {model.gap_:.1e}, "
            f"and tol is {tol:.1e}. {remedy}",
            ConvergenceWarning,
            stacklevel=5,
        )
