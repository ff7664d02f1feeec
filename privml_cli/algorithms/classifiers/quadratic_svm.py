"""The support vector machine of Presotto et al., with its kernel computed by matrix products."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.svm import SVC

from privml_cli.algorithms.classifiers.base import Classifier, few_items_a_class

#: Up to this many training items, their kernel matrix (800 MB) is computed in one product.
MAX_GRAM_ROWS = 10_000
BLOCK_ROWS = 2048


class QuadraticSVM(Classifier):
    """A C-SVM for each pair of classes, with the kernel (gamma x·z)², and a vote among them.

    It predicts as `SVC(kernel="poly", degree=2)` does. The features are not scaled, and the result
    depends much on their length: at the defaults, rows of length 30 suit.
    """

    def __init__(self, C: float = 10.0, gamma: float = 0.001) -> None:
        self.C = C
        self.gamma = gamma

    @few_items_a_class()
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        X, codes = self._training_set(X, y)
        by_class = np.argsort(codes, kind="stable")  # the order in which libsvm reads the kernel
        X, codes = X[by_class].astype(float, copy=False), codes[by_class]
        if len(X) <= MAX_GRAM_ROWS:
            machine = SVC(C=self.C, kernel="precomputed").fit(self._kernel(X, X), codes)
        else:
            machine = SVC(C=self.C, kernel="poly", degree=2, gamma=self.gamma).fit(X, codes)
        # scikit-learn turns the signs round when there are only two classes.
        sign = -1 if len(self.classes_) == 2 else 1
        self.support_vectors_, self.n_support_ = X[machine.support_], machine.n_support_
        self.dual_coef_, self.intercept_ = sign * machine.dual_coef_, sign * machine.intercept_
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        blocks = (queries[top : top + BLOCK_ROWS] for top in range(0, len(queries), BLOCK_ROWS))
        return self.classes_[np.concatenate([self._vote(block) for block in blocks])]

    def _kernel(self, X: np.ndarray, Z: np.ndarray) -> np.ndarray:
        products = X @ Z.T  # half the work if Z is X, so gamma comes after
        products *= self.gamma
        return np.square(products, out=products)

    def _vote(self, X: np.ndarray) -> np.ndarray:
        cuts, count = np.cumsum(self.n_support_)[:-1], len(self.classes_)
        kernels = np.split(self._kernel(self.support_vectors_, np.asarray(X, float)), cuts)
        weights = np.split(self.dual_coef_, cuts, axis=1)
        # pulls[c] holds what the support vectors of class c add against each other class in turn.
        pulls = np.empty((count, count - 1, len(X)))
        for weight, kernel, pull in zip(weights, kernels, pulls, strict=True):
            np.matmul(weight, kernel, out=pull)
        votes = np.zeros((count, len(X)), np.int32)
        intercepts = np.split(self.intercept_, np.cumsum(np.arange(count - 1, 1, -1)))
        for a, intercept in enumerate(intercepts):
            beats_later = pulls[a, a:] + pulls[a + 1 :, a] + intercept[:, None] > 0
            votes[a] += beats_later.sum(axis=0, dtype=np.int32)
            votes[a + 1 :] += ~beats_later
        return votes.argmax(axis=0)
