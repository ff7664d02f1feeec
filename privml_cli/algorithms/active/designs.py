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
from privml_cli.algorithms.active.relaxation import heaviest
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

    `criterion` measures that variance: D, A or E for the weights' determinant, trace or largest
    eigenvalue, and I or G for the mean or the worst over the items. `penalty` makes L the
    Laplacian of the binary (`laplacian`) or `heat`-kernel graph, or the `hessian` energy.

    `kernel` is `linear`, x·z + 1, or `rbf`, where 1 / gamma defaults to the mean squared distance.
    It is exact up to 4,000 items and has 400 Nyström features beyond; `rank` sets both numbers.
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


@dataclass(kw_only=True, repr=False, eq=False)
class LapRDD(OptimalDesign):
    """Laplacian regularised D-optimal design (He 2010)."""


@dataclass(kw_only=True, repr=False, eq=False)
class LOD(OptimalDesign):
    """Laplacian optimal design (He, Min, Cai and Zhou 2007): the least mean variance."""

    criterion: str = "I"


@dataclass(kw_only=True, repr=False, eq=False)
class LapGOD(OptimalDesign):
    """Laplacian G-optimal design: the least worst variance."""

    criterion: str = "G"


@dataclass(kw_only=True, repr=False, eq=False)
class MAED(LOD):
    """Manifold adaptive experimental design (Cai and He 2012): TED on (I + β K L)⁻¹ K.

    That is LOD on a heat-kernel graph, with smoothness = β ridge.
    """

    smoothness: float = 0.001
    ridge: float = 0.01
    penalty: str = "heat"


@dataclass(kw_only=True, repr=False, eq=False)
class CLapRID(LOD):
    """Convex Laplacian regularised I-optimal design: LOD relaxed to weights, the heaviest picked.

    A reconstruction: Newton's method replaces the original semidefinite programme.
    """

    def _picks(
        self, k: int, items: np.ndarray, labelled: np.ndarray, allowed: np.ndarray
    ) -> np.ndarray:
        if self.criterion != "I":
            raise ValueError("CLapRID's criterion is 'I'.")
        return heaviest(self.prior_.among(items).given(labelled), k, allowed)


@dataclass(kw_only=True, repr=False, eq=False)
class HOD(OptimalDesign):
    """Hessian optimal design. A reconstruction: LapRDD with the Hessian energy for L."""

    penalty: str = "hessian"


@dataclass(kw_only=True, repr=False, eq=False)
class DOptimal(OptimalDesign):
    """Ridge regression's design with the least determinant of the weights' covariance."""

    smoothness: float = 0.0


@dataclass(kw_only=True, repr=False, eq=False)
class AOptimal(DOptimal):
    """Ridge regression's design with the least trace of the weights' covariance."""

    criterion: str = "A"


@dataclass(kw_only=True, repr=False, eq=False)
class EOptimal(DOptimal):
    """Ridge regression's design with the least largest eigenvalue of the weights' covariance."""

    criterion: str = "E"


@dataclass(kw_only=True, repr=False, eq=False)
class GOptimal(DOptimal):
    """Ridge regression's design with the least worst variance of a prediction."""

    criterion: str = "G"


@dataclass(kw_only=True, repr=False, eq=False)
class IOptimal(DOptimal):
    """Ridge regression's design with the least mean variance of the predictions."""

    criterion: str = "I"


class TED(IOptimal):
    """Transductive experimental design (Yu, Bi and Tresp 2006): I-optimal design on the pool."""
