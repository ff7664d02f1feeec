"""The designs of the literature, each a setting of `OptimalDesign`."""

from dataclasses import dataclass

import numpy as np

from privml_cli.algorithms.active.designs import OptimalDesign
from privml_cli.algorithms.active.relaxation import heaviest


@dataclass(kw_only=True, repr=False, eq=False)
class LapRDD(OptimalDesign):
    """Laplacian regularised D-optimal design (He 2010).

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import LapRDD
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((LapRDD().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """


@dataclass(kw_only=True, repr=False, eq=False)
class LOD(OptimalDesign):
    """Laplacian optimal design (He, Min, Cai and Zhou 2007): the least mean variance.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="I" by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import LOD
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((LOD().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "I"


@dataclass(kw_only=True, repr=False, eq=False)
class LapGOD(OptimalDesign):
    """Laplacian G-optimal design: the least worst variance.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="G" by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import LapGOD
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((LapGOD().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "G"


@dataclass(kw_only=True, repr=False, eq=False)
class MAED(LOD):
    """Manifold adaptive experimental design (Cai and He 2012): TED on (I + β K L)⁻¹ K.

    That is LOD on a heat-kernel graph, with smoothness = β ridge.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="I", smoothness=0.001, ridge=0.01 and
        penalty="heat" by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import MAED
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((MAED().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    smoothness: float = 0.001
    ridge: float = 0.01
    penalty: str = "heat"


@dataclass(kw_only=True, repr=False, eq=False)
class CLapRID(LOD):
    """Convex Laplacian regularised I-optimal design: LOD relaxed to weights, the heaviest picked.

    A reconstruction: Newton's method replaces the original semidefinite programme.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="I" by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import CLapRID
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((CLapRID().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    def _picks(
        self, k: int, items: np.ndarray, labelled: np.ndarray, allowed: np.ndarray
    ) -> np.ndarray:
        if self.criterion != "I":
            raise ValueError("CLapRID's criterion is 'I'.")
        return heaviest(self.prior_.among(items).given(labelled), k, allowed)


@dataclass(kw_only=True, repr=False, eq=False)
class HOD(OptimalDesign):
    """Hessian optimal design. A reconstruction: LapRDD with the Hessian energy for L.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with penalty="hessian" by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import HOD
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((HOD().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    penalty: str = "hessian"


@dataclass(kw_only=True, repr=False, eq=False)
class DOptimal(OptimalDesign):
    """Ridge regression's design with the least determinant of the weights' covariance.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with smoothness=0 by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import DOptimal
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((DOptimal().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    smoothness: float = 0.0


@dataclass(kw_only=True, repr=False, eq=False)
class AOptimal(DOptimal):
    """Ridge regression's design with the least trace of the weights' covariance.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="A" and smoothness=0 by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import AOptimal
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((AOptimal().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "A"


@dataclass(kw_only=True, repr=False, eq=False)
class EOptimal(DOptimal):
    """Ridge regression's design with the least largest eigenvalue of the weights' covariance.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="E" and smoothness=0 by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import EOptimal
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((EOptimal().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "E"


@dataclass(kw_only=True, repr=False, eq=False)
class GOptimal(DOptimal):
    """Ridge regression's design with the least worst variance of a prediction.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="G" and smoothness=0 by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import GOptimal
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((GOptimal().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "G"


@dataclass(kw_only=True, repr=False, eq=False)
class IOptimal(DOptimal):
    """Ridge regression's design with the least mean variance of the predictions.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="I" and smoothness=0 by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import IOptimal
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((IOptimal().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """

    criterion: str = "I"


class TED(IOptimal):
    """Transductive experimental design (Yu, Bi and Tresp 2006): I-optimal design on the pool.

    Parameters
    ----------
    criterion, smoothness, ridge, penalty, neighbours, kernel, gamma, rank, random_state : optional
        As in `OptimalDesign`, but with criterion="I" and smoothness=0 by default.

    Attributes
    ----------
    prior_ : Covariance
        The prior covariance of the fitted values, in units of a label's variance.

    Examples
    --------
    >>> from privml_cli.algorithms import TED
    >>> X = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]]
    >>> sorted((TED().fit(X).select(2) // 3).tolist())  # one from each cluster
    [0, 1]
    """
