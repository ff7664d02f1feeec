"""What the classifiers on a graph of items share."""

import numpy as np
from numpy.typing import ArrayLike

from privml_cli.algorithms.shared.collection import UNLABELLED, CollectionClassifier, one_hot
from privml_cli.algorithms.shared.neighbours import nearest_neighbours


class GraphClassifier(CollectionClassifier):
    """Gives each item that `fit` sees a distribution over the classes, and the likeliest class."""

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """The row of `label_distributions_` of the nearest item that `fit` saw.

        The rows sum to 1 and say how clearly a class leads. They are not calibrated.
        """
        queries = self._new_items(X)
        return self.label_distributions_[nearest_neighbours(self.X_, 1, queries).indices[:, 0]]

    def _set_labels(self, codes: np.ndarray, distributions: np.ndarray) -> None:
        """An item whose class is in `codes` keeps it, with certainty."""
        is_open = codes[:, None] == UNLABELLED
        self.label_distributions_ = np.where(is_open, distributions, one_hot(codes))
        self.transduction_ = self.classes_[self.label_distributions_.argmax(axis=1)]
