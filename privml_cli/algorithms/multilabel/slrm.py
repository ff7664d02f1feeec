"""SLRM: a semi-supervised low-rank linear map from features to labels."""

from numbers import Integral, Real

import numpy as np
from sklearn.utils import check_scalar

from privml_cli.algorithms.multilabel.affinity import roughness
from privml_cli.algorithms.multilabel.base import (
    LabelEstimates,
    LabelEstimator,
    frequencies,
    labelled_rows,
)
from privml_cli.algorithms.multilabel.solvers import admm, shrink_singular_values

#: Directions whose curvature is below this share of the greatest are rounding error.
FLAT = 1e-11


class SLRM(LabelEstimator):
    """Minimises ½‖M∘(X B − Y)‖² + (g/2) tr(Bᵀ Xᵀ L X B) + b ‖Xᵀ(M∘Y)‖₂ ‖B‖_*.

    X and Y are centred on the labelled rows, and M and L are as in `LRML`, so rows without labels
    shape the graph. Unlike LRML it learns a map, which labels each new row by itself, at scores
    above ½.

    A reconstruction from the abstract of Jing, Yang, Yu and Ng (2015).

    Parameters
    ----------
    smoothness : float, default=0.01
        g, the weight of the graph.
    rank_weight : float, default=0.03
        b, the weight of the nuclear norm.
    k : int, default=15
        The number of neighbours of each item in the graph.
    tol : float, default=1e-5
        ADMM stops when its residuals are this share of the solution's size.
    max_iter : int, default=2000
        The most steps of ADMM.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    coef_ : ndarray of shape (labels, features)
        The map Bᵀ.
    intercept_ : ndarray of shape (labels,)
        Its constants.
    n_iter_ : int
        The steps that ADMM took.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import SLRM
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> Y[30:] = np.nan
    >>> model = SLRM().fit(X, Y)
    >>> model.predict([[0.9, 0.1], [0.1, 0.9]]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        smoothness: float = 0.01,
        rank_weight: float = 0.03,
        k: int = 15,
        tol: float = 1e-5,
        max_iter: int = 2000,
    ) -> None:
        self.smoothness = smoothness
        self.rank_weight = rank_weight
        self.k = k
        self.tol = tol
        self.max_iter = max_iter

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_scalar(self.smoothness, "smoothness", Real, min_val=0)
        check_scalar(self.rank_weight, "rank_weight", Real, min_val=0)
        check_scalar(self.k, "k", Integral, min_val=1)
        rows, offset = labelled_rows(Y), frequencies(Y)
        centre = X[rows].mean(axis=0, dtype=np.float64)
        L, X = roughness(X, self.k), X - centre
        # B lies in the span of the rows, which is the smaller space if the data is wide.
        span, R = np.linalg.qr(X.T) if X.shape[1] > len(X) else (None, X.T)
        curvature = R @ (rows[:, None] * R.T + self.smoothness * (L @ R.T))
        B = self._map(R.T[rows], Y[rows] - offset, curvature)
        # Labels that never vary must tie exactly, or rounding errors would rank them.
        B[:, (offset == 0) | (offset == 1)] = 0
        self.coef_ = (B if span is None else span @ B).T
        self.intercept_ = offset - self.coef_ @ centre

    def _map(self, X: np.ndarray, Y: np.ndarray, curvature: np.ndarray) -> np.ndarray:
        """ADMM in the eigenbasis of the curvature, where the linear solve is a division."""
        values, basis = np.linalg.eigh(curvature)
        curved = values > FLAT * max(values[-1], 0)
        if not curved.any():
            self.n_iter_ = 0
            return np.zeros((X.shape[1], Y.shape[1]))
        values, basis = values[curved, None], basis[:, curved]
        X, unknown = X @ basis, np.isnan(Y)
        pull = X.T @ np.nan_to_num(Y)
        beta = self.rank_weight * np.linalg.norm(pull, 2)

        def minimise(V: np.ndarray, rho: float, guess: np.ndarray) -> np.ndarray:
            # Unknown entries take their last estimates, which bounds the objective from above.
            imputed = X.T @ (unknown * (X @ guess)) if unknown.any() else 0.0
            return (pull + imputed + rho * V) / (values + rho)

        found = admm(
            minimise,
            lambda V, rho: shrink_singular_values(V, beta / rho),
            np.zeros_like(pull),
            float(values.mean()),
            self.tol,
            self.max_iter,
        )
        self.n_iter_ = found.steps
        return basis @ found.solution

    def _label(self, X: np.ndarray) -> LabelEstimates:
        return LabelEstimates.above(X @ self.coef_.T + self.intercept_, 0.5)
