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

    NaN in `y` marks a row without a label, which still shapes the graph. `OptimalDesign.estimate`
    gives this fit on a pool without solving it anew.

    Parameters
    ----------
    smoothness : float, default=0.01
        The weight of the roughness along the graph.
    ridge : float, default=0.001
        The weight of the kernel norm.
    neighbours : int, default=5
        How many others each item is linked to.
    kernel : {"rbf", "linear"}, default="rbf"
        exp(−gamma ‖x − z‖²), or x·z + 1.
    gamma : float, default=None
        By default, 1 over the mean squared distance between the items.
    rank : int, default=None
        The kernel is exact up to so many items, and has so many Nyström features beyond. By
        default, 4,000 and 400.
    random_state : int or None, default=0
        Seeds the Nyström features.

    Attributes
    ----------
    coef_ : ndarray
        The weights of the features that `basis_` makes.
    basis_ : Basis
        The kernel's features.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import LaplacianLeastSquares
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> y = [1, np.nan, np.nan, np.nan, np.nan, -1]
    >>> LaplacianLeastSquares(neighbours=2).fit(X, y).predict([[0.2], [5.1]]).round().tolist()
    [1.0, -1.0]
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
        X, y = validate_data(self, X, dtype=np.float64), column_or_1d(y, dtype=float, warn=True)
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
