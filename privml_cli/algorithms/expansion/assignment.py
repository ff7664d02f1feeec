"""A class for every item, with a confidence and its source, from either way of expanding."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from privml_cli.algorithms.committee.self_training import SelfTrainingCommittee
from privml_cli.algorithms.committee.units import column_scales
from privml_cli.algorithms.expansion.rank_expansion import RankExpansion
from privml_cli.algorithms.shared.collection import UNLABELLED
from privml_cli.algorithms.shared.embedding import is_descriptor, unit_on_average

#: The mean length of rows at which the paper's SVM works.
ROW_LENGTH = 30
LONGEST_LIST = 50


@dataclass(frozen=True)
class Assignment:
    SOURCES: ClassVar = ("given", "expanded", "predicted")

    codes: np.ndarray
    confidence: np.ndarray  #: the committee's chance that the class is right
    source: np.ndarray
    committee: SelfTrainingCommittee
    choices: str = ""  #: what the paper's expansion chose for itself

    @property
    def is_far(self) -> np.ndarray:
        """Which items are likelier to be of a class without a label than of any with one."""
        return self.committee.chances_.sum(axis=1) < 0.5

    def classifier(self) -> SelfTrainingCommittee:
        """An estimator that answers for a new item as these classes do for its nearest."""
        if np.array_equal(self.codes, self.committee.transduction_):
            return self.committee
        return SelfTrainingCommittee().fit(self.committee.X_, self.codes)


def by_committee(X: np.ndarray, codes: np.ndarray, seed: int) -> Assignment:
    committee = SelfTrainingCommittee(random_state=seed % 2**32).fit(X, codes)
    found, sources = committee.transduction_, _sources(codes, committee.expanded_)
    return Assignment(found, _chances(committee, found), sources, committee)


def by_expansion(
    X: np.ndarray, codes: np.ndarray, seed: int, classifier: Any, **options: Any
) -> Assignment:
    """The paper's method has no probabilities, so the committee judges its classes.

    Unless `options` say otherwise, the ranked lists are no longer than an average class.
    """
    class_size = len(X) // len(np.unique(codes[codes != UNLABELLED]))
    k = options.pop("k", min(LONGEST_LIST, max(class_size, 2)))
    fitted = RankExpansion(classifier, k=k, **options).fit(_in_one_unit(X, codes), codes)
    found, committee = fitted.transduction_, by_committee(X, codes, seed).committee
    return Assignment(
        found,
        _chances(committee, found),
        _sources(codes, fitted.expanded_ & (fitted.classes_[fitted.labels_] == found)),
        committee,
        f"{fitted.measure_} ≥ {fitted.threshold_:g} on lists of {k}",
    )


def _in_one_unit(X: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """A descriptor keeps its shape, as in the paper, unless the labels show mixed units.

    Centred rows get a constant column, without which the SVM's kernel cannot tell x from −x.
    """
    scales = column_scales(X, codes)
    if not is_descriptor(X) or (scales != 1).any():
        X = np.column_stack([unit_on_average((X - X.mean(axis=0)) / scales), np.ones(len(X))])
    return X * float(ROW_LENGTH / (np.linalg.norm(X, axis=1).mean() or 1))


def _chances(committee: SelfTrainingCommittee, found: np.ndarray) -> np.ndarray:
    return committee.chances_[np.arange(len(found)), np.searchsorted(committee.classes_, found)]


def _sources(codes: np.ndarray, expanded: np.ndarray) -> np.ndarray:
    given, added, predicted = Assignment.SOURCES
    return np.select([codes != UNLABELLED, expanded], [given, added], predicted)
