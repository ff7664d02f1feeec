"""Laplacian regularised least squares, the learner whose variance the designs reduce."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, check_scalar, column_or_1d, validate_data

from privml_cli.algorithms.active.basis import basis_for, kernel_for
from privml_cli.algorithms.active.manifold import roughness


@dataclass(kw_only=True, repr=False, eq=False)
class LaplacianLeastSquares(RegressorMixin, BaseEstimator):
    """Minimises Σ_labelled (f(x_i) − y_i)² + smoothness fᵀ L f + ridge ‖f‖²_K.

    NaN in `y` marks a row without a label, which still shapes the graph. The parameters are those
    of `OptimalDesign`, whose `estimate` gives this fit on a pool without solving it anew.
    """

    smoothness: float = 0.01
    ridge: float = 0.001
    neighbours: int = 5
    kernel: str = "rbf"
    gamma: float | None = None
    rank: int | None = None
    random_state: int | None = 0

    def fit(self, X: Any, y: Any) -> Self:
        check_scalar(self.smoothness, "smoothness", Real, min_val=0)
        check_scalar(self.ridge, "ridge", Real, min_val=0, include_boundaries="neither")
        X, y = validate_data(self, X, dtype=np.float64), column_or_1d(y, dtype=np.float64)
        if len(y) != len(X) or np.isnan(y).all() or np.isinf(y).any():
            raise ValueError("y needs a finite number or NaN for each row of X, and one label.")
        kernel = kernel_for(X, self.kernel, self.gamma)
        self.basis_ = basis_for(X, kernel, self.rank, self.random_state)
        gram = self.basis_.gram(X)
        M = sparse.diags_array(np.isfinite(y).astype(float))
        M += self.smoothness * roughness(X, "laplacian", self.neighbours)
        system = gram.on_weights(M) @ gram.P + self.ridge * np.eye(len(gram.P))
        self.coef_ = np.linalg.solve(system, gram.to_weights(np.nan_to_num(y)))
        return self

    def predict(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.basis_.features(X) @ self.coef_
