"""LRML: low-rank multi-label learning on a graph."""

from numbers import Integral, Real

import numpy as np
from scipy import sparse
from sklearn.utils import check_scalar

from privml_cli.algorithms.multilabel.affinity import roughness
from privml_cli.algorithms.multilabel.base import (
    CachedItems,
    LabelEstimates,
    Transductive,
    frequencies,
)
from privml_cli.algorithms.multilabel.solvers import admm, shrink_singular_values
from privml_cli.algorithms.shared.conjugate_gradients import conjugate_gradients

#: Holds at 0 the parts of the graph that no known label reaches.
RIDGE = 1e-8
FIRST_SOLVE_STEPS, LATER_SOLVE_STEPS = 1000, 4


class LRML(Transductive):
    """Minimises ½‖M∘(F − Y)‖² + (α/2) tr(Fᵀ L F) + b α ‖M∘Y‖₂ ‖F‖_*.

    M marks the known entries of Y, and L is the Laplacian of the nearest-neighbour graph over its
    mean degree. A label is predicted where F > ½. It is transductive: `predict` solves for the
    training items and the new ones together, so ask about all new items at once.

    A reconstruction from the abstract of Shen (2015), chapter 2.

    Parameters
    ----------
    smoothness : float, default=0.1
        α, the weight of the graph.
    rank_weight : float, default=0.01
        b, the weight of the nuclear norm.
    centre : bool, default=False
        Whether each label's frequency is taken from Y first, and added to F afterwards.
    k : int, default=15
        The number of neighbours of each item in the graph.
    tol : float, default=1e-5
        ADMM stops when its residuals are this share of the solution's size.
    max_iter : int, default=1000
        The most steps of ADMM.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    X_ : ndarray
        The training items.
    Y_ : ndarray of shape (items, labels)
        Their labels, with NaN where not known.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import LRML
    >>> X = np.random.default_rng(0).random((100, 2))
    >>> Y = (X > 0.5).astype(float)
    >>> Y[:3, 0] = np.nan
    >>> LRML().fit(X, Y).complete().labels[:3, 0], X[:3, 0].round(1)
    (array([1, 0, 1]), array([0.6, 0. , 0.8]))
    """

    def __init__(
        self,
        smoothness: float = 0.1,
        rank_weight: float = 0.01,
        centre: bool = False,
        k: int = 15,
        tol: float = 1e-5,
        max_iter: int = 1000,
    ) -> None:
        self.smoothness = smoothness
        self.rank_weight = rank_weight
        self.centre = centre
        self.k = k
        self.tol = tol
        self.max_iter = max_iter

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_scalar(self.smoothness, "smoothness", Real, min_val=0, include_boundaries="neither")
        check_scalar(self.rank_weight, "rank_weight", Real, min_val=0)
        check_scalar(self.k, "k", Integral, min_val=1)

    def _solve(self, items: CachedItems, Y: np.ndarray) -> LabelEstimates:
        offset = frequencies(Y) if self.centre else 0.0
        L = items.get(roughness, self.k)
        F = solve_lrml(Y - offset, L, self.smoothness, self.rank_weight, self.tol, self.max_iter)
        return LabelEstimates.above(F + offset, 0.5)


def solve_lrml(
    Y: np.ndarray, L: sparse.csr_array, alpha: float, b: float, tol: float, max_iter: int
) -> np.ndarray:
    """The F of `LRML`, by ADMM from the solution without the nuclear norm."""
    known, target, graph = ~np.isnan(Y), np.nan_to_num(Y), alpha * L
    degrees = graph.diagonal()[:, None]
    beta = b * alpha * np.linalg.norm(target, 2)

    def minimise(
        V: np.ndarray, rho: float, guess: np.ndarray, steps: int = LATER_SOLVE_STEPS
    ) -> np.ndarray:
        weights = known + rho
        return conjugate_gradients(
            lambda F: weights * F + graph @ F,
            target + rho * V,
            steps,
            tol / 100,
            guess,
            diagonal=weights + degrees,
        ).solution

    zeros = np.zeros_like(target)
    start = minimise(zeros, RIDGE, zeros, FIRST_SOLVE_STEPS)
    F = admm(
        minimise, lambda V, rho: shrink_singular_values(V, beta / rho), start, alpha, tol, max_iter
    ).solution
    # Labels that nothing pulls from 0 must tie exactly, or rounding errors would rank them.
    return np.where(target.any(axis=0), F, 0)
