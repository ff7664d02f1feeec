"""Optimal designs. Each is a prior and a criterion, given to the one greedy engine."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted, check_scalar

from privml_cli.algorithms.active.basis import basis_for, kernel_for
from privml_cli.algorithms.active.covariance import Covariance
from privml_cli.algorithms.active.criteria import CRITERIA, AverageVariance, DependenceGain
from privml_cli.algorithms.active.dependence import Dependence, rewarded
from privml_cli.algorithms.active.graph_prior import blended, extended
from privml_cli.algorithms.active.manifold import for_distances, roughness
from privml_cli.algorithms.active.selector import Selector, Situation


class Design(Selector):
    """A selector that looks at the prior covariance of the labelled items and the candidates."""

    prior_: Covariance

    def estimate(self, labelled: Any, y: Any) -> np.ndarray:
        """The least-squares fit to these labels under the design's prior, on each pool row."""
        check_is_fitted(self)
        values = self.prior_.mean(self.item_of_[labelled], np.asarray(y, float))
        return values[self.item_of_[: self.n_rows_]]

    def _choose(self, k: int, now: Situation) -> np.ndarray:
        items = np.union1d(now.labelled, now.candidates)
        labelled = np.searchsorted(items, now.labelled)
        return items[self._picks(k, items, labelled, np.isin(items, now.candidates))]

    @abstractmethod
    def _picks(
        self, k: int, items: np.ndarray, labelled: np.ndarray, allowed: np.ndarray
    ) -> np.ndarray:
        """k positions in `items`, as `labelled` holds positions and `allowed` flags them."""


@dataclass(kw_only=True, repr=False, eq=False)
class OptimalDesign(Design):
    """Picks, one by one, the labels that leave the least variance in the minimiser of

        Σ_labelled (f(x_i) − y_i)² + smoothness fᵀ L f + ridge ‖f‖²_K.

    Parameters
    ----------
    criterion : {"D", "A", "E", "I", "G"}, default="D"
        The measure of that variance: D, A or E for the weights' determinant, trace or largest
        eigenvalue, and I or G for the mean or the worst over the items.
    smoothness : float, default=0.01
        The weight of the roughness along the graph.
    ridge : float, default=0.001
        The weight of the kernel norm.
    penalty : {"laplacian", "heat", "hessian"}, default="laplacian"
        L is the Laplacian of the binary or the heat-kernel graph, or the Hessian energy.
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
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import OptimalDesign
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((OptimalDesign().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "D"
    smoothness: float = 0.01
    ridge: float = 0.001
    penalty: str = "laplacian"
    neighbours: int = 5
    kernel: str = "rbf"
    gamma: float | None = None
    rank: int | None = None
    random_state: int | None = 0

    def _study(self, X: np.ndarray) -> None:
        if self.criterion not in CRITERIA:
            raise ValueError(f"criterion must be one of {', '.join(CRITERIA)}.")
        check_scalar(self.smoothness, "smoothness", Real, min_val=0)
        check_scalar(self.ridge, "ridge", Real, min_val=0, include_boundaries="neither")
        pool = X[: self.n_items_]
        kernel = kernel_for(pool, self.kernel, self.gamma)
        self.gram_ = basis_for(X, kernel, self.rank, self.random_state).gram(X)
        self.prior_ = self.gram_.scaled(1 / self.ridge)
        if self.smoothness:
            L = roughness(pool, self.penalty, self.neighbours)
            L.resize(len(X), len(X))
            self.prior_ = self.prior_.penalised(self.smoothness * L)

    def _picks(
        self, k: int, items: np.ndarray, labelled: np.ndarray, allowed: np.ndarray
    ) -> np.ndarray:
        return CRITERIA[self.criterion](self.prior_.among(items), labelled).greedy(k, allowed)


@dataclass(kw_only=True, repr=False, eq=False)
class MODM(OptimalDesign):
    """Laplacian D-optimal design that also maximises the HSIC of the items and their predictions.

    A reconstruction from the abstract of Li, Bu, Chen and Cai (2014), not their formula. With
    fᵀ B f the HSIC, there are two readings. In both, `dependence` = 0 gives `LapRDD`.

    - `prior`: λ₃ fᵀ B f is taken off the loss, and the pick maximises det A. `dependence` is λ₃
      as a share of the largest value that keeps the loss convex.
    - `criterion`: the loss is LapRDD's, and the pick maximises (the growth of det A)^(1 −
      dependence) x (the rise in the expected HSIC of the fit)^dependence.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`.
    dependence : float, default=0.75
        From 0 to below 1.
    reading : {"criterion", "prior"}, default="criterion"
        Where the HSIC enters.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import MODM
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((MODM().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    dependence: float = 0.75
    reading: str = "criterion"

    def _study(self, X: np.ndarray) -> None:
        check_scalar(
            self.dependence, "dependence", Real, min_val=0, max_val=1, include_boundaries="left"
        )
        if self.reading not in {"prior", "criterion"} or self.criterion != "D":
            raise ValueError("MODM's reading is 'prior' or 'criterion', and its criterion is 'D'.")
        super()._study(X)
        if self.reading == "prior":
            B = Dependence(self.gram_, self.n_items_)
            self.prior_ = rewarded(self.prior_, B, self.dependence)

    def _picks(
        self, k: int, items: np.ndarray, labelled: np.ndarray, allowed: np.ndarray
    ) -> np.ndarray:
        if self.reading == "prior":
            return super()._picks(k, items, labelled, allowed)
        B = Dependence(self.gram_.among(items), int(np.sum(items < self.n_items_)))
        criterion = DependenceGain(self.prior_.among(items), labelled, B, self.dependence)
        return criterion.greedy(k, allowed)


@dataclass(kw_only=True, repr=False, eq=False)
class GraphTED(Design):
    """I-optimal design for the prior covariance R + kernel_weight K and labels of variance `noise`.

    R is (L + decay I)⁻¹ for the neighbour graph's Laplacian L, scaled to unit variances: it asks
    for a label in each cluster. K is the RBF kernel: it asks for more where a cluster is wide.

    In a pool of more than `rank` items, both are those of that many anchors, drawn at random, and
    the other items follow their nearest three. The picks are anchors while there are two to choose
    from for each: an item between anchors looks informative, but often lies between classes.

    Parameters
    ----------
    kernel_weight : float, default=2
        The weight of K beside R.
    decay : float, default=0.005
        The larger, the sooner a label's influence fades along the graph.
    noise : float, default=0.1
        The variance of a label.
    neighbours : int, default=5
        How many others each item is linked to.
    rank : int, default=2000
        The most anchors.
    random_state : int or None, default=0
        Seeds the anchors.

    Attributes
    ----------
    anchors_ : ndarray
        The anchors, as places among the distinct rows.
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import GraphTED
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((GraphTED().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    kernel_weight: float = 2.0
    decay: float = 0.005
    noise: float = 0.1
    neighbours: int = 5
    rank: int = 2000
    random_state: int | None = 0

    def _study(self, X: np.ndarray) -> None:
        check_scalar(self.kernel_weight, "kernel_weight", Real, min_val=0)
        check_scalar(self.decay, "decay", Real, min_val=1e-9)
        check_scalar(self.noise, "noise", Real, min_val=1e-9)
        check_scalar(self.rank, "rank", Integral, min_val=1)
        drawn = np.random.default_rng(self.random_state).permutation(self.n_items_)
        self.X_, self.anchors_ = for_distances(X), np.sort(drawn[: self.rank])
        weights = 1 / self.noise, self.kernel_weight / self.noise
        self.P_ = blended(self.X_[self.anchors_], self.neighbours, self.decay, *weights)
        self.__dict__.pop("prior_", None)  # that of an earlier pool

    @cached_property
    def prior_(self) -> Covariance:  # type: ignore[override]
        """Made when first needed, as picks among the anchors do without it."""
        if len(self.P_) == len(self.X_):
            return Covariance(self.P_)
        return extended(self.P_, self.X_, self.anchors_, np.arange(len(self.X_)))

    def _choose(self, k: int, now: Situation) -> np.ndarray:
        allowed = np.isin(self.anchors_, now.candidates)
        if len(self.anchors_) == self.n_items_ or allowed.sum() < 2 * k:
            return super()._choose(k, now)
        kept = np.flatnonzero(allowed | np.isin(self.anchors_, now.labelled))
        P = self.P_
        if len(now.labelled):
            labelled = extended(P, self.X_, self.anchors_, now.labelled)
            P = labelled.given(np.arange(len(labelled))).P
        criterion = AverageVariance(Covariance(P).among(kept), now.labelled[:0])
        picks = criterion.greedy(k, allowed[kept])
        return self.anchors_[kept[picks]]

    def _picks(
        self, k: int, items: np.ndarray, labelled: np.ndarray, allowed: np.ndarray
    ) -> np.ndarray:
        return AverageVariance(self.prior_.among(items), labelled).greedy(k, allowed)
