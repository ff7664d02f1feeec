"""A kernel's functions as weighted sums of features, in the cheapest form that the size allows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli.algorithms.active.covariance import Covariance
from privml_cli.algorithms.shared.kernels import Kernel, Nystrom, gamma_by_columns

EXACT_UP_TO = 4000
LANDMARKS = 400


@dataclass(frozen=True)
class Basis:
    """The kernel to each of the `centres`, or Nyström features, or else the columns and a 1."""

    kernel: Kernel
    centres: np.ndarray | None = None
    nystrom: Nystrom | None = None

    def features(self, X: np.ndarray) -> np.ndarray:
        if self.nystrom is not None:
            return self.nystrom.transform(X)
        if self.centres is not None:
            return self.kernel(X, self.centres)
        return np.column_stack([X, np.ones(len(X))])

    def gram(self, X: np.ndarray) -> Covariance:
        """The kernel matrix of the rows that the basis was made for."""
        features = self.features(X)
        if self.centres is None:
            return Covariance(np.eye(features.shape[1]), features)
        if self.kernel.name == "rbf":
            np.fill_diagonal(features, 1)
        return Covariance(features)


def kernel_for(X: np.ndarray, name: str, gamma: float | None) -> Kernel:
    """x·z + 1 or exp(−gamma ‖x − z‖²); by default 1 / gamma is the mean squared distance in X."""
    if name == "linear":
        return Kernel("poly", degree=1)
    if name != "rbf":
        raise ValueError(f"kernel must be 'rbf' or 'linear', not {name!r}.")
    if gamma is not None and not gamma > 0:
        raise ValueError(f"gamma must be positive, not {gamma}.")
    return Kernel("rbf", gamma or gamma_by_columns(X) / 2)


def basis_for(X: np.ndarray, kernel: Kernel, rank: int | None, random_state: Any) -> Basis:
    """Exact for few rows, and for a linear kernel on few columns. Otherwise of the given rank."""
    (n, columns), most = X.shape, rank or EXACT_UP_TO
    if kernel.name != "rbf" and columns < most and (2 * columns < n or n > most):
        return Basis(kernel)
    if n <= most:
        return Basis(kernel, centres=X)
    rng = np.random.default_rng(random_state)
    return Basis(kernel, nystrom=Nystrom.fit(kernel, X, rank or LANDMARKS, rng))
