"""The optimum-path forest classifier (Papa, Falcão and Suzuki 2009)."""

from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils import Tags

from privml_cli.algorithms.classifiers.base import Classifier
from privml_cli.compiling import njit

#: A tile of distances that stays in the processor's cache.
TILE_ROWS, TILE_COLUMNS = 512, 1024


class OPFClassifier(Classifier):
    """Gives x the class of the training item s that minimises max(cost(s), d(s, x)).

    The prototypes are the ends of those edges of the minimum spanning tree that join two classes.
    cost(s) is the longest edge on a path from a prototype to s, at its least over all such paths.
    Ties go to the lower cost. Memory grows only linearly with the number of items.

    Parameters
    ----------
    metric : {"euclidean", "precomputed"}, default="euclidean"
        With "precomputed", X holds the distances to the training items.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    costs_ : ndarray of shape (items,)
        The cost of each training item; 0 for a prototype.

    Examples
    --------
    >>> from privml_cli.algorithms import OPFClassifier
    >>> model = OPFClassifier().fit([[0], [2], [5], [6]], ["a", "a", "b", "b"])
    >>> model.costs_
    array([2., 0., 0., 1.])
    >>> model.predict([[3], [4]]).tolist()
    ['a', 'b']
    """

    def __init__(self, metric: Literal["euclidean", "precomputed"] = "euclidean") -> None:
        self.metric = metric

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if self.metric not in ("euclidean", "precomputed"):
            raise ValueError(f"metric must be 'euclidean' or 'precomputed', not {self.metric!r}.")
        X, self.codes_ = self._training_set(X, y)
        precomputed = self.metric == "precomputed"
        if precomputed and (X.shape[0] != X.shape[1] or X.min() < 0):
            raise ValueError("With metric='precomputed', X must be a square matrix of distances.")
        order, parents, lengths = _spanning_tree(X.copy(), precomputed)
        self.costs_ = _path_costs(order, parents, lengths, self.codes_)
        self.X_ = None if precomputed else X
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        order = np.argsort(self.costs_, kind="stable")
        if self.X_ is None:
            winners = np.maximum(queries[:, order], self.costs_[order]).argmin(axis=1)
        else:
            winners = _conquerors(self.X_[order], self.costs_[order], queries)
        return self.classes_[self.codes_[order[winners]]]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract", "nsz"})
def _spanning_tree(X: np.ndarray, precomputed: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Prim's algorithm: the items in the order they join, with each one's parent and edge length.

    The rows of X are swapped into that order, so those still to join are read in one sweep.
    """
    n = len(X)
    order, parents, reach = np.arange(n), np.zeros(n, np.intp), np.full(n, np.inf)
    for joined in range(n - 1):
        last, nearest, least = X[joined], joined + 1, np.inf
        for at in range(joined + 1, n):
            if precomputed:
                length = last[order[at]]
            else:
                length, row = X.dtype.type(0), X[at]
                for j in range(len(row)):
                    length += (row[j] - last[j]) * (row[j] - last[j])
            if length < reach[at]:
                reach[at], parents[at] = length, order[joined]
            if reach[at] < least:
                nearest, least = at, reach[at]
        a, b = joined + 1, nearest
        order[a], order[b] = order[b], order[a]
        parents[a], parents[b] = parents[b], parents[a]
        reach[a], reach[b] = reach[b], reach[a]
        for j in range(X.shape[1]):
            X[a, j], X[b, j] = X[b, j], X[a, j]
    return order, parents, reach if precomputed else np.sqrt(reach)


@njit(cache=True, nogil=True)
def _path_costs(
    order: np.ndarray, parents: np.ndarray, lengths: np.ndarray, codes: np.ndarray
) -> np.ndarray:
    """The best paths lie on the tree, so a sweep towards its root and one back find them all."""
    costs = np.full(len(order), np.inf)
    for at in range(len(order) - 1, 0, -1):
        item, parent = order[at], parents[at]
        if codes[item] != codes[parent]:
            costs[item] = costs[parent] = 0
        costs[parent] = min(costs[parent], max(costs[item], lengths[at]))
    for at in range(1, len(order)):
        costs[order[at]] = min(costs[order[at]], max(costs[parents[at]], lengths[at]))
    return costs


def _conquerors(X: np.ndarray, costs: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """For each query, the first row of X with the least max(cost, distance). Costs must ascend."""
    centre = X.mean(axis=0).round()  # guards the precision, and keeps whole numbers whole
    X, bounds = X - centre, np.square(costs).astype(X.dtype)
    offsets = np.einsum("ij,ij->i", X, X)
    X *= -2
    winners = np.zeros(len(queries), np.intp)
    for top in range(0, len(queries), TILE_ROWS):
        block = np.subtract(queries[top : top + TILE_ROWS], centre, dtype=X.dtype)
        lengths, best = np.einsum("ij,ij->i", block, block), np.full(len(block), np.inf, X.dtype)
        for left in range(0, len(X), TILE_COLUMNS):
            columns, rows = slice(left, left + TILE_COLUMNS), np.flatnonzero(best > bounds[left])
            if not len(rows):
                break
            offers = (block if len(rows) == len(block) else block[rows]) @ X[columns].T
            offers += offsets[columns]
            offers += lengths[rows, None]
            first = np.maximum(offers, bounds[columns], out=offers).argmin(axis=1)
            least = offers[np.arange(len(rows)), first]
            is_better = least < best[rows]
            best[rows[is_better]] = least[is_better]
            winners[top + rows[is_better]] = left + first[is_better]
    return winners
