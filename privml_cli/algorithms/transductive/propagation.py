"""Three ways for labels to spread over a neighbour graph W with degrees D and L = D − W."""

from abc import abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import softmax

from privml_cli.algorithms.shared.collection import (
    UNLABELLED,
    first_neighbours,
    one_hot,
)
from privml_cli.algorithms.shared.graph import neighbour_graph
from privml_cli.algorithms.shared.neighbours import Neighbours, nearest_neighbours
from privml_cli.algorithms.transductive.base import GraphClassifier
from privml_cli.algorithms.transductive.laplacian import solve_laplacian

SPREADING_TOLERANCE = 1e-3


class Propagation(GraphClassifier):
    """Predicts the largest of each item's `scores_`.

    An item that no label reaches through the graph takes that of the nearest labelled item.
    """

    k: int

    def fit(self, X: ArrayLike, y: ArrayLike, neighbours: Neighbours | None = None) -> Self:
        """`neighbours` give the graph, where that does not come from the distances in X."""
        X, codes = self._collection(X, y)
        self.scores_ = self._spread(first_neighbours(X, self.k, neighbours), one_hot(codes))
        known = codes != UNLABELLED
        if (stranded := ~known & ~(self.scores_ > 0).any(axis=1)).any():
            nearest = nearest_neighbours(X[known], 1, X[stranded]).indices[:, 0]
            codes[stranded] = codes[known][nearest]
        self._set_labels(codes, self._distributions(self.scores_))
        return self

    def _distributions(self, scores: np.ndarray) -> np.ndarray:
        """Each class's share of an item's scores."""
        positive = scores.clip(min=0)
        totals = positive.sum(axis=1, keepdims=True)
        return positive / np.where(totals > 0, totals, 1)

    @abstractmethod
    def _spread(self, neighbours: Neighbours, Y: np.ndarray) -> np.ndarray:
        """The scores F, from the indicators Y of the labelled items."""


class LabelSpreading(Propagation):
    """Repeats F ← alpha D^(−1/2) W D^(−1/2) F + (1 − alpha) Y (Zhou et al. 2004).

    W is exp(−gamma d²) between each item and its k nearest and 0 elsewhere, so that memory grows
    linearly. The defaults of gamma and alpha are those of Presotto et al.

    Parameters
    ----------
    gamma : float, default=0.1
        The sharpness of the weights. Where it is large for the distances, the distributions come
        out near 0 and 1.
    alpha : float, default=0.4125
        The share of an item's scores that comes from its neighbours.
    k : int, default=50
        The number of neighbours of each item in the graph.
    max_iter : int, default=100
        The most repetitions.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    transduction_ : ndarray of shape (items,)
        The class of each item that `fit` saw.
    scores_ : ndarray of shape (items, classes)
        F.
    label_distributions_ : ndarray of shape (items, classes)
        Each class's share of the scores. A labelled item has its class with certainty.
    n_iter_ : int
        The repetitions made.

    Examples
    --------
    >>> from privml_cli.algorithms import LabelSpreading
    >>> X, y = [[0], [1], [2], [7], [8], [9]], [0, -1, -1, -1, -1, 1]
    >>> model = LabelSpreading().fit(X, y)
    >>> model.transduction_
    array([0, 0, 0, 1, 1, 1])
    """

    def __init__(
        self, gamma: float = 0.1, alpha: float = 0.4125, k: int = 50, max_iter: int = 100
    ) -> None:
        self.gamma = gamma
        self.alpha = alpha
        self.k = k
        self.max_iter = max_iter

    def _spread(self, neighbours: Neighbours, Y: np.ndarray) -> np.ndarray:
        W = neighbour_graph(neighbours, self.gamma * np.mean(neighbours.distances**2), "mean")
        degrees = W.sum(axis=1)
        root = sparse.diags_array(np.where(degrees > 0, degrees, 1) ** -0.5)
        step, F = self.alpha * root @ W @ root, Y
        self.n_iter_ = 0
        while self.n_iter_ < self.max_iter:
            self.n_iter_ += 1
            before, F = F, step @ F + (1 - self.alpha) * Y
            if np.abs(F - before).sum() < SPREADING_TOLERANCE:
                break
        return F


class LaplaceLearning(Propagation):
    """Solves L F = 0 on the unlabelled items, with F = Y on the others (Zhu et al. 2003).

    Parameters
    ----------
    k : int, default=10
        The number of neighbours of each item in the graph.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    transduction_ : ndarray of shape (items,)
        The class of each item that `fit` saw.
    scores_ : ndarray of shape (items, classes)
        F.
    label_distributions_ : ndarray of shape (items, classes)
        The chance that a walk from the item first meets each class. A labelled item has its class
        with certainty.

    Examples
    --------
    >>> from privml_cli.algorithms import LaplaceLearning
    >>> X, y = [[0], [1], [2], [7], [8], [9]], [0, -1, -1, -1, -1, 1]
    >>> model = LaplaceLearning(k=3).fit(X, y)
    >>> model.transduction_
    array([0, 0, 0, 1, 1, 1])
    >>> model.predict_proba([[1.2]]).round(1)
    array([[1., 0.]])
    """

    def __init__(self, k: int = 10) -> None:
        self.k = k

    def _spread(self, neighbours: Neighbours, Y: np.ndarray) -> np.ndarray:
        W, F, free = _self_tuning_graph(neighbours), Y.copy(), ~Y.any(axis=1)
        links = W[free]
        F[free] = solve_laplacian(links[:, free], links.sum(axis=1), links @ Y)
        return F


class PoissonLearning(Propagation):
    """Solves L F = B with Σ D_ii F_i = 0 (Calder et al. 2020).

    B is Y less its mean on the labelled items, and 0 elsewhere. Where the graph falls apart, each
    part is a problem of its own.

    Parameters
    ----------
    k : int, default=10
        The number of neighbours of each item in the graph.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    transduction_ : ndarray of shape (items,)
        The class of each item that `fit` saw.
    scores_ : ndarray of shape (items, classes)
        F.
    label_distributions_ : ndarray of shape (items, classes)
        The softmax of the scores over their median size. A labelled item has its class with
        certainty.

    Examples
    --------
    >>> from privml_cli.algorithms import PoissonLearning
    >>> X, y = [[0], [1], [2], [7], [8], [9]], [0, -1, -1, -1, -1, 1]
    >>> model = PoissonLearning(k=3).fit(X, y)
    >>> model.transduction_
    array([0, 0, 0, 1, 1, 1])
    """

    def __init__(self, k: int = 10) -> None:
        self.k = k

    def _spread(self, neighbours: Neighbours, Y: np.ndarray) -> np.ndarray:
        W, known = _self_tuning_graph(neighbours), Y.sum(axis=1)
        _, part = connected_components(W, connection="strong")

        def part_mean(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
            weigh = sparse.csr_array((weights, (part, np.arange(len(part)))))
            return (weigh @ values / np.maximum(weigh.sum(axis=1), 1e-100)[:, None])[part]

        present = part_mean(Y, known)
        F = solve_laplacian(W, W.sum(axis=1), Y - known[:, None] * present)
        # With one class in a part F is 0 there, and the part takes that class.
        return F - part_mean(F, W.sum(axis=1)) + (present == 1)

    def _distributions(self, scores: np.ndarray) -> np.ndarray:
        """The scores have either sign and no unit, so a softmax takes them in their usual size."""
        return softmax(scores / (np.median(np.abs(scores)) or 1), axis=1)


def _self_tuning_graph(neighbours: Neighbours) -> sparse.csr_array:
    return neighbour_graph(neighbours, sharpness=4, scale="own", symmetrise="mean")
