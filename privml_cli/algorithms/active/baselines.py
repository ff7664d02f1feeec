"""The selectors that are not designs."""

from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from privml_cli.algorithms.active.basis import kernel_for
from privml_cli.algorithms.active.selector import Selector, Situation
from privml_cli.algorithms.classifiers.base import few_items_a_class
from privml_cli.algorithms.shared.collection import UNLABELLED, margins


@dataclass(kw_only=True, repr=False, eq=False)
class RandomSelector(Selector):
    """Draws uniformly from the candidates.

    Parameters
    ----------
    random_state : int or None, default=0
        Seeds the draws.

    Attributes
    ----------
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import RandomSelector
    >>> sorted(RandomSelector().fit([[0], [1], [2]]).select(2, labelled=[1]).tolist())
    [0, 2]
    """

    random_state: int | None = 0

    def _study(self, X: np.ndarray) -> None:
        self.rng_ = np.random.default_rng(self.random_state)

    def _choose(self, k: int, now: Situation) -> np.ndarray:
        return self.rng_.permutation(np.sort(now.candidates))[:k]


@dataclass(kw_only=True, repr=False, eq=False)
class MarginSampling(RandomSelector):
    """Takes the candidates whose two likeliest classes are closest under logistic regression.

    Until two classes have a label, it draws at random.

    Parameters
    ----------
    C : float, default=100
        The logistic regression's inverse penalty.
    random_state : int or None, default=0
        Seeds the draws.

    Attributes
    ----------
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import MarginSampling
    >>> X = [[0.0], [1.0], [4.5], [9.0], [10.0]]
    >>> MarginSampling().fit(X).select(1, labelled=[0, 4], y=["low", "high"]).tolist()
    [2]
    """

    C: float = 100.0

    def _study(self, X: np.ndarray) -> None:
        super()._study(X)
        self.X_ = X

    @few_items_a_class()
    def _choose(self, k: int, now: Situation) -> np.ndarray:
        if (codes := now.codes).max(initial=0) < 1:
            return super()._choose(k, now)
        known = codes != UNLABELLED
        learner = LogisticRegression(C=self.C, max_iter=2000)
        learner.fit(self.X_[now.labelled[known]], codes[known])
        doubt = margins(learner.predict_proba(self.X_[now.candidates]))
        return now.candidates[np.argsort(doubt, kind="stable")[:k]]


class TopRanked(Selector):
    """Takes the first candidates, as plain relevance feedback does.

    Attributes
    ----------
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import TopRanked
    >>> TopRanked().fit([[0], [1], [2]]).select(2, candidates=[2, 0, 1]).tolist()
    [2, 0]
    """

    def _choose(self, k: int, now: Situation) -> np.ndarray:
        return now.candidates[:k]


@dataclass(kw_only=True, repr=False, eq=False)
class SVMActive(Selector):
    """Takes the candidates nearest to a two-class SVM's boundary (Tong and Chang 2001).

    Until both classes have a label, it takes the first candidates.

    Parameters
    ----------
    C : float, default=10
        The SVM's inverse penalty.
    kernel : {"rbf", "linear"}, default="rbf"
        exp(−gamma ‖x − z‖²), or x·z + 1.
    gamma : float, default=None
        By default, 1 over the mean squared distance between the items.

    Attributes
    ----------
    n_items_ : int
        The number of distinct rows in the pool.

    Examples
    --------
    >>> from privml_cli.algorithms import SVMActive
    >>> X = [[0.0], [1.0], [4.5], [9.0], [10.0]]
    >>> SVMActive().fit(X).select(1, labelled=[0, 4], y=[-1, 1]).tolist()
    [2]
    """

    C: float = 10.0
    kernel: str = "rbf"
    gamma: float | None = None

    def _study(self, X: np.ndarray) -> None:
        self.X_, self.kernel_ = X, kernel_for(X[: self.n_items_], self.kernel, self.gamma)

    def _choose(self, k: int, now: Situation) -> np.ndarray:
        if now.y is None and len(now.labelled):
            raise ValueError("SVMActive needs the labels: call select(k, labelled, y).")
        classes = 0 if now.y is None else len(np.unique(now.y))
        if classes > 2:
            raise ValueError(f"SVMActive separates two classes, and y has {classes}.")
        if classes < 2:
            return now.candidates[:k]
        known = self.X_[now.labelled]
        svm = SVC(C=self.C, kernel="precomputed", tol=1e-6)
        svm.fit(self.kernel_(known), now.y)
        sums = self.kernel_.apply(self.X_[now.candidates], known[svm.support_], svm.dual_coef_[0])
        return now.candidates[np.argsort(np.abs(sums + svm.intercept_), kind="stable")[:k]]
