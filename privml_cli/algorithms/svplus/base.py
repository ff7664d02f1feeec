"""What the support vector estimators share: kernels on the training rows, paths and prediction."""

import warnings
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.kernels import Kernel, Nystrom, refuse_if_too_large, scaled_gamma
from privml_cli.algorithms.privileged import PrivilegedMixin, moments
from privml_cli.algorithms.svplus.problem import Block, Problem, Solution, strung
from privml_cli.algorithms.svplus.solver import solve
from privml_cli.algorithms.svplus.spaces import FeatureSpace, Functions, MatrixSpace, Space

EXACT_TOL, NYSTROM_TOL = 1e-6, 1e-2
SLACK_COMPONENTS = 64  #: slack functions are smooth and have few inputs, so they need fewer
MATRICES = 7  #: two kernels, their factors, and an active set's factor with its copy


@dataclass(frozen=True)
class Basis:
    """A space, and what turns its functions into kernel expansions that apply to new rows."""

    space: Space
    kernel: Kernel
    points: np.ndarray | None = None
    projection: np.ndarray | None = None

    @classmethod
    def of(cls, X: np.ndarray, kernel: Kernel, rank: int | None, seed: Any, dtype: Any) -> Self:
        if _has_features(X, kernel.name):
            return cls(FeatureSpace(X.copy()), kernel)
        if rank is None:
            return cls(MatrixSpace(kernel(X)), kernel, X.copy())
        nystrom = Nystrom.fit(kernel, X, rank, check_random_state(seed))
        space = FeatureSpace(nystrom.transform(X, dtype))
        return cls(space, kernel, nystrom.landmarks, nystrom.projection)

    def expansion(self, coef: np.ndarray, intercept: np.ndarray) -> tuple[np.ndarray, ...]:
        """The points, their weights and the intercepts."""
        if isinstance(self.space, FeatureSpace):
            intercept = intercept - coef @ self.space.centre
        if self.points is None:
            return coef, np.eye(len(coef)), intercept
        return self.points, coef if self.projection is None else coef @ self.projection.T, intercept


def _has_features(X: np.ndarray, kernel: str) -> bool:
    """Whether the columns themselves are the cheaper form of the kernel."""
    return kernel == "linear" and 2 * X.shape[1] <= len(X)


@dataclass
class Workspace:
    """Checked training data, and what one fit to it leaves for the next.

    `slack_inputs` is the PI of the slack functions, for the rows in `annotated`.
    """

    X: np.ndarray
    y: np.ndarray
    X_priv: np.ndarray
    annotated: np.ndarray
    slack_inputs: np.ndarray
    bases: dict[bool, tuple[Any, Basis]] = field(default_factory=dict)
    last: dict[Any, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)

    @classmethod
    def of(cls, X: np.ndarray, y: np.ndarray, X_priv: np.ndarray, continuous: Any) -> Self:
        """Standardises the `continuous` columns. A gap in an annotated row takes the mean."""
        Z = X_priv[:, continuous]
        has_label = ~np.isnan(y) if y.dtype.kind == "f" else True
        annotated = np.flatnonzero(~np.isnan(Z).all(axis=1) & has_label)
        mean, deviation = moments(Z[annotated])
        return cls(X, y, X_priv, annotated, np.nan_to_num((Z[annotated] - mean) / deviation))


class SupportVectorPlus(PrivilegedMixin, BaseEstimator):
    """Subclasses check the data and state the hinges."""

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        """Rows of `X_priv` that are all NaN are not annotated, and get ordinary slack."""
        self._check_parameters()
        self._fit(self._workspace(X, y, X_priv))
        return self

    def fit_path(
        self, X: Any, y: Any, settings: Sequence[dict[str, Any]], *, X_priv: Any = None
    ) -> Iterator[Self]:
        """A fitted copy for each setting of the parameters, in order.

        The fits share kernel matrices and their factors, and each starts from the last.
        """
        groups: dict[str, list[tuple[int, Self]]] = {}
        for number, setting in enumerate(settings):
            model = copy(self).set_params(**setting)
            groups.setdefault(repr(setting.get("priv_types")), []).append((number, model))
        fitted = {}
        for group in groups.values():
            checked = clone(group[0][1])
            work = checked._workspace(X, y, X_priv)
            for number, model in sorted(group, key=lambda pair: pair[1]._place_on_path()):
                fitted[number] = copy(checked).set_params(**settings[number])
                fitted[number]._check_parameters()
                fitted[number]._fit(work)
        return (fitted[number] for number in range(len(settings)))

    @abstractmethod
    def _workspace(self, X: Any, y: Any, X_priv: Any) -> Workspace: ...

    @abstractmethod
    def _fit(self, work: Workspace) -> None: ...

    def _place_on_path(self) -> list[tuple[str, float]]:
        """Sorts the settings so that the dearest things to recompute change least often."""
        names = "kernel", "gamma", "kernel_priv", "gamma_priv", "C", "reg_priv", "kappa"
        values = [getattr(self, name) for name in names]
        return [(value, 0) if isinstance(value, str) else ("", value) for value in values]

    def _check_parameters(self) -> None:
        for name in ("C", "gamma", "gamma_priv", "reg_priv", "tol"):
            if getattr(self, name) not in AUTOMATIC.get(name, ()):
                check_number(getattr(self, name), name, 0, "neither")
        if not (isinstance(self.kappa, Real) and self.kappa >= 1):
            raise ValueError(f"kappa must be at least 1, or infinite, not {self.kappa!r}.")
        check_scalar(self.max_iter, "max_iter", Integral, min_val=1)
        check_scalar(self.degree, "degree", Integral, min_val=1)
        check_number(self.coef0, "coef0", 0, "left")
        if self.n_components is not None:
            check_scalar(self.n_components, "n_components", Integral, min_val=1)

    @property
    def _tol(self) -> float:
        if self.tol != "auto":
            return self.tol
        return EXACT_TOL if self.n_components is None else NYSTROM_TOL

    def _blocks(self, work: Workspace, C: float, slacks: int) -> list[Block]:
        """The predictor's block, then that of the slack functions unless they would do nothing."""
        has_slacks = self.kappa > 1 and len(work.annotated) > 0
        if self.n_components is None:
            kinds = [(work.X, self.kernel), (work.slack_inputs, self.kernel_priv)][: 1 + has_slacks]
            sizes = [len(rows) for rows, kernel in kinds if not _has_features(rows, kernel)]
            refuse_if_too_large(max(sizes, default=0), MATRICES)
        blocks = [Block(self._basis(work, is_slack=False).space, RF * C)]
        if has_slacks:
            rho = RS * C * np.clip(C / self.reg_priv, 1, 1e3) ** -RP
            space = self._basis(work, is_slack=True).space
            blocks.append(Block(space, rho, slacks, self.reg_priv, C))
        return blocks

    def _basis(self, work: Workspace, is_slack: bool) -> Basis:
        X, name, gamma, rank = work.X, self.kernel, self.gamma, self.n_components
        if is_slack:
            X, name, gamma = work.slack_inputs, self.kernel_priv, self.gamma_priv
            rank = rank and min(rank, SLACK_COMPONENTS)
        dtype = np.float32 if self._tol >= 1e-3 else np.float64
        key = name, gamma, self.degree, self.coef0, rank, rank and (self.random_state, dtype)
        if is_slack not in work.bases or work.bases[is_slack][0] != key:
            work.bases.pop(is_slack, None)
            if gamma == "scale":  # as in scikit-learn's SVMs, which pool the columns
                gamma = scaled_gamma(gamma, X.reshape(-1, 1)) / X.shape[1]
            kernel = Kernel(name, float(gamma), self.degree, self.coef0)
            work.bases[is_slack] = key, Basis.of(X, kernel, rank, self.random_state, dtype)
        return work.bases[is_slack][1]

    def _solve(
        self, work: Workspace, problem: Problem, C: float, guess: np.ndarray, name: Any = None
    ) -> Solution:
        """Starts from the last solution of that `name` and shape, or else from a `guess` at f."""
        shape = name, len(problem.price), len(problem.hinges)
        if shape in work.last:
            values, shares = work.last[shape]
        else:
            values = np.zeros(len(problem.price))
            values[: len(guess)] = guess
            shares = (problem.hinges.sign[:, 0] == 0).astype(float)
        solution = solve(problem, values, C * shares, self._tol, self.max_iter)
        work.last[shape] = strung(solution.functions), solution.multipliers / C
        return solution

    def _keep(self, work: Workspace, solutions: list[Solution]) -> None:
        """Store the predictors, one a solution, and warn if the gap is too wide."""
        basis = self._basis(work, is_slack=False)
        predictors: list[Functions] = [solution.functions[0] for solution in solutions]
        self.support_vectors_, self.dual_coef_, self.intercept_ = basis.expansion(
            np.vstack([f.coef for f in predictors]), np.hstack([f.intercept for f in predictors])
        )
        self.gamma_ = basis.kernel.gamma
        self.objective_ = sum(solution.objective for solution in solutions)
        self.gap_ = max(solution.gap for solution in solutions)
        self.n_iter_ = max(solution.steps for solution in solutions)
        if not self.gap_ <= self._tol:
            warnings.warn(
                f"{type(self).__name__} missed its tolerance. The duality gap is {self.gap_:.1e}, "
                f"and tol is {self._tol:.1e}. Scale X, lower C or raise max_iter.",
                ConvergenceWarning,
                stacklevel=4,
            )

    def _decide(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        kernel = Kernel(self.kernel, self.gamma_, self.degree, self.coef0)
        return kernel.apply(X, self.support_vectors_, self.dual_coef_.T) + self.intercept_


RF, RS, RP = 8, 80, 0.25
AUTOMATIC = {"C": ("scale",), "gamma": ("scale",), "gamma_priv": ("scale",), "tol": ("auto",)}


def check_number(value: Any, name: str, least: float, closed: str) -> None:
    """Refuse all but a finite number from `least` on. `closed` is "left" if `least` is allowed."""
    check_scalar(value, name, Real, min_val=least, max_val=np.inf, include_boundaries=closed)
    if np.isnan(value):
        raise ValueError(f"{name} must be a number, not NaN.")
