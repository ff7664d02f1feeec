"""The k-nearest-neighbour classifier."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from privml_cli.algorithms.classifiers.base import Classifier
from privml_cli.algorithms.shared.neighbours import nearest_neighbours

FLOAT32 = np.finfo(np.float32)


class NeighbourVote(Classifier):
    """Predicts the most frequent class among the k nearest training items.

    Equal distances go to the earlier item, and equal votes to the earlier class, so the result is
    the same on every machine.

    Parameters
    ----------
    k : int, default=20
        The number of neighbours that vote.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    X_ : ndarray of shape (items, features)
        The training items.
    codes_ : ndarray of shape (items,)
        Each one's place in `classes_`.

    Examples
    --------
    >>> from privml_cli.algorithms import NeighbourVote
    >>> model = NeighbourVote(k=3).fit([[0], [1], [2], [8], [9]], ["a", "a", "b", "b", "b"])
    >>> model.predict([[2], [7]]).tolist()
    ['a', 'b']
    """

    def __init__(self, k: int = 20) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.X_, self.codes_ = self._training_set(X, y)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        nearest = _nearest_sets(self.X_, min(self.k, len(self.X_)), queries)
        cells = self.codes_[nearest] + len(self.classes_) * np.arange(len(queries))[:, None]
        votes = np.bincount(cells.ravel(), minlength=len(queries) * len(self.classes_))
        return self.classes_[votes.reshape(len(queries), -1).argmax(axis=1)]


def _nearest_sets(X: np.ndarray, k: int, queries: np.ndarray) -> np.ndarray:
    """Each query's k nearest, in any order, as a search in the precision of X finds them.

    Float32 does most of the work. Where its rounding could have swapped the last with the next, the
    search is repeated.
    """
    if X.dtype == np.float32 or k == len(X):
        return nearest_neighbours(X, k, queries).indices
    with np.errstate(all="ignore"):  # whatever overflows ends up doubtful
        centre = X.mean(axis=0)
        items, asked = (np.subtract(A, centre, np.empty(A.shape, np.float32)) for A in (X, queries))
        rough = nearest_neighbours(items, k + 1, asked)
        last, following = rough.distances[:, -2:].T.astype(np.float32)
        # A squared distance is off by at most (columns + 8) roundings of (‖query‖ + ‖item‖)².
        size = (2 * np.sqrt(np.vecdot(asked, asked)) + following) ** 2 + FLOAT32.tiny
        doubtful = ~(following**2 - last**2 > (X.shape[1] + 8) * FLOAT32.eps * size)
    nearest = rough.indices[:, :k]
    nearest[doubtful] = nearest_neighbours(X, k, queries[doubtful]).indices
    return nearest
