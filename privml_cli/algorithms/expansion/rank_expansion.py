"""Labelled-set expansion by rank correlation, around any classifier."""

from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import clone

from privml_cli.algorithms.classifiers.opf import OPFClassifier
from privml_cli.algorithms.expansion.correlation import MEASURES, Measure, lists_of
from privml_cli.algorithms.expansion.evidence import (
    THRESHOLDS,
    Evidence,
    coverage,
    gather_evidence,
    highest_best,
    leave_one_out,
)
from privml_cli.algorithms.shared.collection import (
    UNLABELLED,
    CollectionClassifier,
    first_neighbours,
)
from privml_cli.algorithms.shared.neighbours import Neighbours

RULES = {"leave-one-out": leave_one_out, "max-coverage": coverage}
#: Spearman's footrule is the intersection measure again, so trying it would add nothing.
DISTINCT_MEASURES = [measure for measure in MEASURES if measure != "spearman"]


class RankExpansion(CollectionClassifier):
    """Gives class c to each unlabelled item u for which, over the labelled items l,

        max {r(u, l): l has class c}  ≥  threshold  >  max {r(u, l): l has another class},

    where r correlates the items' ranked lists, and then trains `classifier` on the larger set
    (Presotto et al. 2020). The classifier labels the added items anew.

    Parameters
    ----------
    classifier : estimator, default=None
        Any scikit-learn classifier; by default OPF. One of privml's transductive estimators also
        sees the items that stay unlabelled.
    measure : str, default="auto"
        "intersection", "jaccard", "jaccard_k", "kendall", "rbo" or "spearman", or "auto" for the
        best by leave-one-out.
    threshold : float or str, default="leave-one-out"
        A number in (0, 1], or a rule that needs no further label: "leave-one-out" maximises F-beta
        on the labelled items, "max-coverage" the number of items added.
    k : int, default=50
        The length of the ranked lists. About the size of a class, or less, works best.

    Attributes
    ----------
    transduction_ : ndarray of shape (n_samples,)
        Each item's class.
    measure_ : str
        The measure that was used.
    threshold_ : float
        The threshold that was used.
    expanded_ : ndarray of shape (n_samples,)
        A mask of the items that were added.
    labels_ : ndarray of shape (n_samples,)
        Each item's place in `classes_` after the expansion, or −1.
    support_ : ndarray of shape (n_samples,)
        Each item's highest correlation with a labelled item other than itself.
    classifier_ : estimator
        The fitted classifier, which predicts places in `classes_`.

    Examples
    --------
    >>> from privml_cli.algorithms import RankExpansion
    >>> X, y = [[0.0], [0.1], [0.3], [5.0], [5.2], [5.3]], [0, -1, -1, 1, -1, -1]
    >>> RankExpansion(measure="jaccard", threshold=0.5, k=3).fit(X, y).labels_.tolist()
    [0, 0, 0, 1, 1, 1]
    """

    def __init__(
        self,
        classifier: Any = None,
        measure: Measure | Literal["auto"] = "auto",
        threshold: float | Literal["leave-one-out", "max-coverage"] = "leave-one-out",
        k: int = 50,
    ) -> None:
        self.classifier = classifier
        self.measure = measure
        self.threshold = threshold
        self.k = k

    def fit(self, X: ArrayLike, y: ArrayLike, neighbours: Neighbours | None = None) -> Self:
        """`neighbours` give the ranked lists, where those do not come from the distances in X."""
        X, codes = self._collection(X, y)
        self._check_parameters()
        lists = lists_of(first_neighbours(X, self.k - 1, neighbours))
        self.measure_, evidence = self._best_measure(lists, codes)
        if isinstance(self.threshold, str):
            merits = RULES[self.threshold](evidence, codes)
            self.threshold_ = float(THRESHOLDS[highest_best(merits)])
        else:
            self.threshold_ = self.threshold
        self.expanded_ = evidence.accepted(self.threshold_) & (codes == UNLABELLED)
        self.labels_ = np.where(self.expanded_, evidence.label, codes)
        self.support_ = evidence.support
        predicted = self._train(X)
        self.transduction_ = self.classes_[np.where(codes == UNLABELLED, predicted, codes)]
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        queries = self._new_items(X)
        return self.classes_[self.classifier_.predict(queries)]

    def _check_parameters(self) -> None:
        is_rule = isinstance(self.threshold, str)
        if not (self.threshold in RULES if is_rule else 0 < float(self.threshold) <= 1):
            raise ValueError(
                f"threshold must be in (0, 1], or {' or '.join(RULES)}, not {self.threshold!r}."
            )
        if self.k < 2:
            raise ValueError(f"k must be at least 2, not {self.k}.")

    def _best_measure(self, lists: np.ndarray, codes: np.ndarray) -> tuple[Measure, Evidence]:
        measures = DISTINCT_MEASURES if self.measure == "auto" else [self.measure]
        tried = ((measure, gather_evidence(lists, codes, measure)) for measure in measures)
        return max(tried, key=lambda pair: leave_one_out(pair[1], codes).max())

    def _train(self, X: np.ndarray) -> np.ndarray:
        """Fit the classifier and return its class for every item."""
        self.classifier_ = OPFClassifier() if self.classifier is None else clone(self.classifier)
        if isinstance(self.classifier_, CollectionClassifier):
            return self.classifier_.fit(X, self.labels_).transduction_
        known = self.labels_ != UNLABELLED
        return self.classifier_.fit(X[known], self.labels_[known]).predict(X)
