"""Turns an estimator's kernel parameters and training rows into a space of functions."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from privml_cli.algorithms.shared.kernels import Kernel, Nystrom, gamma_by_cells
from privml_cli.algorithms.shared.missing_values import standardised
from privml_cli.algorithms.shared.privileged import moments
from privml_cli.algorithms.svplus.spaces import FeatureSpace, MatrixSpace, Space

PRIV_COMPONENTS = 64  #: functions of the PI are smooth and have few inputs, so they need fewer


@dataclass(frozen=True)
class Basis:
    """A space, and what turns its functions into kernel expansions that apply to new rows."""

    space: Space
    kernel: Kernel
    points: np.ndarray | None = None
    projection: np.ndarray | None = None

    @classmethod
    def of(cls, X: np.ndarray, kernel: Kernel, rank: int | None, seed: Any, dtype: Any) -> Self:
        if has_features(X, kernel.name):
            return cls(FeatureSpace(X.copy()), kernel)
        if rank is None:
            return cls(MatrixSpace(kernel(X)), kernel, X.copy())
        cutoff = 1e-6 if dtype == np.float32 else 1e-11
        nystrom = Nystrom.fit(kernel, X, rank, check_random_state(seed), cutoff)
        space = FeatureSpace(nystrom.transform(X, dtype))
        return cls(space, kernel, nystrom.landmarks, nystrom.projection)

    def expansion(self, coef: np.ndarray, intercept: np.ndarray) -> tuple[np.ndarray, ...]:
        """The points, their weights and the intercepts."""
        if isinstance(self.space, FeatureSpace):
            intercept = intercept - coef @ self.space.centre
        if self.points is None:
            return coef, np.eye(len(coef)), intercept
        return self.points, coef if self.projection is None else coef @ self.projection.T, intercept


class Bases:
    """The latest basis on the features and that on the PI, kept while their parameters last."""

    def __init__(self, weights: np.ndarray | None = None) -> None:
        self._weights = weights
        self._kept: dict[bool, tuple[Any, Basis]] = {}

    def get(self, model: Any, X: np.ndarray, is_priv: bool, dtype: Any = np.float64) -> Basis:
        name, gamma, rank = model.kernel, model.gamma, model.n_components
        if is_priv:
            name, gamma = model.kernel_priv, model.gamma_priv
            rank = rank and min(rank, PRIV_COMPONENTS)
        key = name, gamma, model.degree, model.coef0, rank and (rank, model.random_state, dtype)
        if is_priv not in self._kept or self._kept[is_priv][0] != key:
            self._kept.pop(is_priv, None)
            width = gamma_by_cells(X, self._weights) if gamma == "scale" else float(gamma)
            kernel = Kernel(name, width, model.degree, model.coef0)
            self._kept[is_priv] = key, Basis.of(X, kernel, rank, model.random_state, dtype)
        return self._kept[is_priv][1]


def kernel_inputs(X_priv: np.ndarray, standardize: bool) -> np.ndarray:
    """The PI as its kernel sees it. A missing value takes its column's mean."""
    if standardize:
        return standardised(X_priv)
    return np.where(np.isnan(X_priv), moments(X_priv)[0], X_priv)


def has_features(X: np.ndarray, kernel: str) -> bool:
    """Whether the columns themselves are the cheaper form of the kernel."""
    return kernel == "linear" and 2 * X.shape[1] <= len(X)
