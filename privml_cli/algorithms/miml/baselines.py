"""MIML-kNN (Zhang, 2010) and MIMLSVM (Zhou and Zhang, 2006)."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils import check_random_state, check_scalar

from privml_cli.algorithms.miml.base import BagEstimator, labelled_bags
from privml_cli.algorithms.miml.hausdorff import bag_distances
from privml_cli.algorithms.multilabel.base import CachedItems, LabelEstimates
from privml_cli.algorithms.multilabel.binary_relevance import BinaryRelevance
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

MEDOID_ROUNDS = 100


class MIMLkNN(BagEstimator):
    """Least squares from the label counts of a bag's neighbours to its own labels, as ±1.

    Its neighbours, by average Hausdorff distance, are its `k` nearest labelled bags and those
    that have it among their `citers` nearest. A label is predicted at a score above 0.

    Parameters
    ----------
    k : int, default=10
        The number of nearest bags that are a bag's neighbours.
    citers : int, default=20
        A bag is also a neighbour of this many nearest to it.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    coef_ : ndarray of shape (labels, labels)
        From the neighbours' counts to the scores.
    reach_ : ndarray of shape (labelled bags,)
        Each one's distance to the last bag that it cites.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MIMLkNN
    >>> Y = np.tile(np.eye(2), (20, 1))
    >>> bags = np.random.default_rng(0).normal(Y[:, None], 0.1, (40, 3, 2))
    >>> MIMLkNN(k=3, citers=3).fit(bags[:38], Y[:38]).predict(bags[38:]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(self, k: int = 10, citers: int = 20) -> None:
        self.k = k
        self.citers = citers

    def fit_complete(self, items: CachedItems, y: Any) -> LabelEstimates:
        if not items.has(bag_distances):  # those among unlabelled bags would be wasted
            return super().fit_complete(items, y)
        self._keep(items.X, y)
        rows = labelled_bags(self.Y_)
        distances = items.get(bag_distances)[:, rows]
        self._regress(distances[rows], self.Y_[rows])
        return self._decide(distances)

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        rows = labelled_bags(Y)
        self._regress(bag_distances(X[rows]), Y[rows])

    def _regress(self, distances: np.ndarray, Y: np.ndarray) -> None:
        check_scalar(self.k, "k", Integral, min_val=1)
        check_scalar(self.citers, "citers", Integral, min_val=1)
        cited = nearest_neighbours(distances, min(self.citers, len(Y) - 1), precomputed=True)
        self.reach_ = cited.distances[:, -1]
        np.fill_diagonal(distances, np.inf)
        self.coef_ = np.linalg.lstsq(self._counts(distances), 2 * Y - 1)[0]

    def _label(self, X: np.ndarray) -> LabelEstimates:
        return self._decide(bag_distances(X, self.X_[labelled_bags(self.Y_)]))

    def _decide(self, distances: np.ndarray) -> LabelEstimates:
        return LabelEstimates.above(self._counts(distances) @ self.coef_, 0)

    def _counts(self, distances: np.ndarray) -> np.ndarray:
        Y = self.Y_[labelled_bags(self.Y_)]
        nearest = nearest_neighbours(Y, min(self.k, len(Y) - 1), distances, precomputed=True)
        linked = distances <= self.reach_
        np.put_along_axis(linked, nearest.indices, True, axis=1)
        return linked @ Y


class MIMLSVM(BagEstimator):
    """Binary relevance on each bag's max-Hausdorff distances to k-medoids of the labelled bags.

    If every labelled bag has a label, a bag's top label is predicted even at a negative score. The
    defaults suit features in 0..1.

    Parameters
    ----------
    medoids : float, default=0.2
        The number of medoids, as a share of the labelled bags.
    C : float, default=1.0
        The cost of a margin violation.
    gamma : float or "scale", default=0.2
        The sharpness of the RBF kernel on the distances.
    random_state : int or None, default=0
        Seeds the first medoids.

    Attributes
    ----------
    classes_ : ndarray of shape (labels,)
        The numbers of y's columns.
    medoids_ : ndarray of int
        The medoids' places among the training bags.
    svm_ : BinaryRelevance
        The machines, fitted on the distances.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MIMLSVM
    >>> Y = np.tile(np.eye(2), (20, 1))
    >>> bags = np.random.default_rng(0).normal(Y[:, None], 0.1, (40, 3, 2))
    >>> MIMLSVM().fit(bags[:38], Y[:38]).predict(bags[38:]).tolist()
    [[1, 0], [0, 1]]
    """

    def __init__(
        self,
        medoids: float = 0.2,
        C: float = 1.0,
        gamma: float | str = 0.2,
        random_state: int | None = 0,
    ) -> None:
        self.medoids = medoids
        self.C = C
        self.gamma = gamma
        self.random_state = random_state

    def _learn(self, X: np.ndarray, Y: np.ndarray) -> None:
        check_scalar(self.medoids, "medoids", Real, min_val=0, max_val=1)
        rows = np.flatnonzero(labelled_bags(Y))
        distances = bag_distances(X[rows], kind="max")
        count = max(round(self.medoids * len(rows)), 1)
        medoids = k_medoids(distances, count, check_random_state(self.random_state))
        self.medoids_ = rows[medoids]
        self.svm_ = BinaryRelevance(self.C, self.gamma).fit(distances[:, medoids], Y[rows])

    def _label(self, X: np.ndarray) -> LabelEstimates:
        found = self.svm_.label(bag_distances(X, self.X_[self.medoids_], "max"))
        if self.svm_.Y_.any(axis=1).all():
            found.labels[np.arange(len(X)), found.scores.argmax(axis=1)] = 1
        return found


def k_medoids(distances: np.ndarray, count: int, rng: np.random.RandomState) -> np.ndarray:
    """From a random start, each medoid moves to the middle of the items nearest to it."""
    medoids = rng.choice(len(distances), count, replace=False)
    for _ in range(MEDOID_ROUNDS):
        cluster = distances[medoids].argmin(axis=0)
        cluster[medoids] = np.arange(count)
        clusters = (np.flatnonzero(cluster == number) for number in range(count))
        moved = np.array([c[distances[np.ix_(c, c)].sum(axis=1).argmin()] for c in clusters])
        if np.array_equal(moved, medoids):
            break
        medoids = moved
    return medoids
