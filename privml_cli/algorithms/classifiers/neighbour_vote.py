"""The k-nearest-neighbour classifier."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from privml_cli.algorithms.classifiers.base import Classifier
from privml_cli.algorithms.graphs.neighbours import nearest_neighbours


class NeighbourVote(Classifier):
    """Predicts the most frequent class among the k nearest training items.

    Equal distances go to the earlier item, and equal votes to the earlier class, so the result is
    the same on every machine.
    """

    def __init__(self, k: int = 20) -> None:
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.X_, self.codes_ = self._training_set(X, y)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        nearest = nearest_neighbours(self.X_, min(self.k, len(self.X_)), queries).indices
        votes = np.zeros((len(queries), len(self.classes_)), np.int32)
        for voters in nearest.T:
            votes[np.arange(len(queries)), self.codes_[voters]] += 1
        return self.classes_[votes.argmax(axis=1)]
