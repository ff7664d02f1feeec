"""Markov-MIML and Sparse-MIML: random walks with restart on a graph of bags."""

from abc import abstractmethod
from numbers import Integral, Real

import numpy as np
from scipy import sparse
from sklearn.utils import check_scalar

from privml_cli.algorithms.miml.base import BagEstimator, labelled_bags
from privml_cli.algorithms.miml.hausdorff import bag_distances
from privml_cli.algorithms.multilabel.affinity import affinity
from privml_cli.algorithms.multilabel.base import CachedItems, LabelEstimates, Transductive
from privml_cli.algorithms.multilabel.solvers import admm
from privml_cli.algorithms.shared.conjugate_gradients import conjugate_gradients

WALK_TOLERANCE = 1e-12
MIN_RESTART = 1e-3
SOLVE_STEPS = 4


class _BagGraphEstimator(BagEstimator, Transductive):
    restart: float
    k: int

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_restart(self.restart)
        check_scalar(self.k, "k", Integral, min_val=1)
        labelled_bags(Y)

    def _solve(self, items: CachedItems, Y: np.ndarray) -> LabelEstimates:
        W = affinity(items.get(bag_distances), self.k, precomputed=True)
        P = sparse.diags_array(1 / np.maximum(W.sum(axis=1), np.finfo(float).tiny)) @ W
        # A last column marks the bags that are known to have no label, so that "none" can win.
        has_none = (Y == 0).all(axis=1)
        T = np.column_stack([np.nan_to_num(Y), has_none])
        every = self._scores(P, T)
        scores, top = every[:, :-1], every[:, :-1].max(axis=1, keepdims=True)
        chosen = (scores >= top / 2) & (scores > 0)
        chosen[np.arange(len(scores)), scores.argmax(axis=1)] = True
        threshold = top.clip(min=0) / 2
        if has_none.any():
            none_wins = top <= every[:, -1:]
            chosen &= ~none_wins
            threshold = np.where(none_wins, every[:, -1:], threshold)
        return LabelEstimates(scores, chosen.astype(int), threshold)

    @abstractmethod
    def _scores(self, P: sparse.csr_array, T: np.ndarray) -> np.ndarray: ...


class MarkovMIML(_BagGraphEstimator):
    """Solves F = (1 − α) P F + α T, where α is `restart`.

    P steps along the graph of each bag's `k` nearest by average Hausdorff distance. T holds the
    known labels, and 0 for other bags. A bag gets its top label and those that score at least
    half as much; or none, if labelled bags without any label weigh more than its top label.

    A reconstruction from the abstract of Wu, Ng and Ye (2013).

    Parameters
    ----------
    restart : float, default=0.9
        α, the chance that the walk returns to the known labels at a step.
    k : int, default=15
        The number of neighbours of each bag in the graph.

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
    >>> from privml_cli.algorithms import MarkovMIML
    >>> Y = np.tile(np.eye(2), (20, 1))
    >>> bags = np.random.default_rng(0).normal(Y[:, None], 0.1, (40, 3, 2))
    >>> MarkovMIML().fit(bags[:38], Y[:38]).predict(bags[38:]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(self, restart: float = 0.9, k: int = 15) -> None:
        self.restart = restart
        self.k = k

    def _scores(self, P: sparse.csr_array, T: np.ndarray) -> np.ndarray:
        return walk(P, T, self.restart)


class SparseMIML(_BagGraphEstimator):
    """Minimises ½‖A F − α T‖² + ℓ α² (1 − α) ‖F‖₁ over F ≥ 0, with A = I − (1 − α) P.

    ℓ is `sparsity`; the rest is as in `MarkovMIML`, which ℓ = 0 gives. The scores are F where it
    is positive. Where it is zero they are minus the objective's slope over α, which says how far
    the entry is from turning positive, so the zeros are ranked too.

    A reconstruction from the abstract of Shen (2015), chapter 3.

    Parameters
    ----------
    restart : float, default=0.9
        α, the chance that the walk returns to the known labels at a step.
    sparsity : float, default=0.2
        ℓ, the weight of the ℓ₁ norm.
    k : int, default=15
        The number of neighbours of each bag in the graph.
    tol : float, default=1e-7
        ADMM stops when its residuals are this share of the solution's size.
    max_iter : int, default=2000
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
    >>> from privml_cli.algorithms import SparseMIML
    >>> Y = np.tile(np.eye(2), (20, 1))
    >>> bags = np.random.default_rng(0).normal(Y[:, None], 0.1, (40, 3, 2))
    >>> SparseMIML().fit(bags[:38], Y[:38]).predict(bags[38:]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        restart: float = 0.9,
        sparsity: float = 0.2,
        k: int = 15,
        tol: float = 1e-7,
        max_iter: int = 2000,
    ) -> None:
        self.restart = restart
        self.sparsity = sparsity
        self.k = k
        self.tol = tol
        self.max_iter = max_iter

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_scalar(self.sparsity, "sparsity", Real, min_val=0)
        super()._learn(X, Y)

    def _scores(self, P: sparse.csr_array, T: np.ndarray) -> np.ndarray:
        alpha = self.restart
        A = sparse.eye_array(len(T), format="csr") - (1 - alpha) * P
        At = A.T.tocsr()
        pull, weight = alpha * (At @ T), self.sparsity * alpha**2 * (1 - alpha)

        def minimise(V: np.ndarray, rho: float, guess: np.ndarray) -> np.ndarray:
            return conjugate_gradients(
                lambda F: At @ (A @ F) + rho * F, pull + rho * V, SOLVE_STEPS, self.tol, guess
            ).solution

        F = admm(
            minimise,
            lambda V, rho: np.maximum(V - weight / rho, 0),
            walk(P, T, alpha),
            alpha,
            self.tol,
            self.max_iter,
        ).solution
        slope = At @ (A @ F) - pull + weight
        return np.where(F > 0, F, np.minimum(-slope / alpha, 0))


def walk(P: sparse.csr_array, T: np.ndarray, restart: float) -> np.ndarray:
    """The fixed point of F = (1 − restart) P F + restart T. P may be any linear operator."""
    F = T
    for _ in range(int(np.log(WALK_TOLERANCE) / np.log1p(-restart)) + 1):
        F = (1 - restart) * (P @ F) + restart * T
    return F


def check_restart(restart: float) -> None:
    check_scalar(
        restart, "restart", Real, min_val=MIN_RESTART, max_val=1, include_boundaries="left"
    )
