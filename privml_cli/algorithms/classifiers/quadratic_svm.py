"""The support vector machine of Presotto et al., with its kernel computed by matrix products."""

from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.svm import SVC
from sklearn.utils import Tags, gen_batches

from privml_cli.algorithms.classifiers.base import Classifier, few_items_a_class

#: Up to this many training items, their kernel matrix (200 MB) is computed in one product.
MAX_GRAM_ROWS = 5000
BLOCK_ROWS = 128


class QuadraticSVM(Classifier):
    """A C-SVM for each pair of classes, with the kernel (gamma x·z)², and a vote among them.

    It predicts as `SVC(kernel="poly", degree=2)` does. The features are not scaled, and the result
    depends much on their length: at the defaults, rows of length 30 suit.

    Parameters
    ----------
    C : float, default=10.0
        The cost of a margin violation.
    gamma : float, default=0.001
        The kernel's scale.

    Attributes
    ----------
    classes_ : ndarray of shape (classes,)
        The class labels.
    svc_ : sklearn.svm.SVC
        The fitted machine, which predicts places in `classes_`.

    Examples
    --------
    >>> from privml_cli.algorithms import QuadraticSVM
    >>> model = QuadraticSVM().fit([[30, 0], [28, 9], [0, 30], [9, 28]], ["a", "a", "b", "b"])
    >>> model.predict([[29, 5], [5, 29]]).tolist()
    ['a', 'b']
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
            self.svc_ = SVC(C=self.C, kernel=partial(_quadratic_kernel, gamma=self.gamma))
        else:
            self.svc_ = SVC(C=self.C, kernel="poly", degree=2, gamma=self.gamma)
        self.svc_.fit(X, codes)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X).astype(float, copy=False)
        blocks = gen_batches(len(queries), BLOCK_ROWS)
        return self.classes_[np.concatenate([self.svc_.predict(queries[rows]) for rows in blocks])]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on centred data, as the kernel takes x for −x
        return tags


def _quadratic_kernel(X: np.ndarray, Z: np.ndarray, gamma: float) -> np.ndarray:
    products = X @ Z.T  # half the work if Z is X, so gamma comes after
    products *= gamma
    return np.square(products, out=products)
