"""A class for every item, with a confidence and its source, from either way of expanding."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from privml_cli.algorithms.committee.self_training import SelfTrainingCommittee
from privml_cli.algorithms.expansion.rank_expansion import RankExpansion
from privml_cli.algorithms.shared.collection import UNLABELLED, first_neighbours

#: The mean length of rows at which the paper's SVM works.
ROW_LENGTH = 30
LONGEST_LIST = 50
WITNESSES = 10


@dataclass(frozen=True)
class Assignment:
    SOURCES: ClassVar = ("given", "expanded", "predicted")

    codes: np.ndarray
    confidence: np.ndarray
    source: np.ndarray
    choices: str = ""  #: what the method chose for itself


def by_committee(X: np.ndarray, codes: np.ndarray, seed: int) -> Assignment:
    """The confidence is the committee's probability."""
    fitted = SelfTrainingCommittee(random_state=seed % 2**32).fit(X, codes)
    confidence = fitted.label_distributions_.max(axis=1)
    return Assignment(fitted.transduction_, confidence, _sources(codes, fitted.expanded_))


def by_expansion(X: np.ndarray, codes: np.ndarray, classifier: Any, **options: Any) -> Assignment:
    """The confidence is the share of an item's nearest that end with the same class.

    Unless `options` say otherwise, the ranked lists are no longer than an average class.
    """
    X = X * float(ROW_LENGTH / (np.linalg.norm(X, axis=1).mean() or 1))
    class_size = len(X) // len(np.unique(codes[codes != UNLABELLED]))
    k = options.pop("k", min(LONGEST_LIST, max(class_size, 2)))
    neighbours = first_neighbours(X, k - 1, None)
    fitted = RankExpansion(classifier, k=k, **options).fit(X, codes, neighbours)
    found = fitted.transduction_
    agreement = np.mean(found[neighbours.indices[:, :WITNESSES]] == found[:, None], axis=1)
    return Assignment(
        found,
        np.where(codes == UNLABELLED, agreement, 1.0),
        _sources(codes, fitted.expanded_ & (fitted.classes_[fitted.labels_] == found)),
        f"{fitted.measure_} ≥ {fitted.threshold_:g} on lists of {k}",
    )


def _sources(codes: np.ndarray, expanded: np.ndarray) -> np.ndarray:
    given, added, predicted = Assignment.SOURCES
    return np.select([codes != UNLABELLED, expanded], [given, added], predicted)
