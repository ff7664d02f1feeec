"""The expansion rule, and the thresholds for it.

An unlabelled item takes class c if some labelled item correlates with it by at least the threshold
and all that do have class c. Two numbers for each item settle that for every threshold at once.
"""

from dataclasses import dataclass

import numpy as np

from privml_cli.algorithms.expansion.correlation import (
    Measure,
    correlation_blocks,
    disjoint_score,
)
from privml_cli.algorithms.shared.collection import UNLABELLED
from privml_cli.compiling import njit

THRESHOLDS = np.arange(1, 20) / 20
#: Weighs precision far above recall.
BETA = 0.15


@dataclass(frozen=True)
class Evidence:
    """For each item, what the labelled items other than itself say about it."""

    label: np.ndarray  #: the class of the one that correlates most, or −1
    support: np.ndarray  #: that correlation
    rival: np.ndarray  #: the highest correlation with one of another class

    def accepted(self, threshold: float | np.ndarray) -> np.ndarray:
        """Which items take their `label`; for several thresholds, a row each."""
        level = np.asarray(threshold)[..., None]
        return (self.support >= level) & (self.rival < level)


@dataclass(frozen=True)
class Curve:
    """The quality of an expansion at each of `THRESHOLDS`."""

    precision: np.ndarray
    recall: np.ndarray

    def f_score(self, beta: float = BETA) -> np.ndarray:
        weighted = beta**2 * self.precision + self.recall
        return (1 + beta**2) * self.precision * self.recall / np.where(weighted > 0, weighted, 1)


def gather_evidence(lists: np.ndarray, codes: np.ndarray, measure: Measure) -> Evidence:
    """`codes` has each item's class, or −1 if it is unlabelled."""
    floor = np.full(len(lists), disjoint_score(measure, lists.shape[1]))
    found = Evidence(np.full(len(lists), UNLABELLED), floor, floor.copy())
    labelled = np.flatnonzero(codes != UNLABELLED)
    for rows, scores in correlation_blocks(lists, labelled, measure, None):
        _keep_two_best(
            rows, codes, scores.indptr, scores.indices, scores.data,
            found.label, found.support, found.rival,
        )  # fmt: skip
    return found


def quality(evidence: Evidence, truth: np.ndarray, among: np.ndarray, doubt: int = 0) -> Curve:
    """The rightly added items as a share of the added ones, and of all, in the mask `among`.

    `doubt` counts as that many wrongly added items, so that a lucky few do not look perfect.
    """
    added = evidence.accepted(THRESHOLDS)[:, among]
    right = (added & (evidence.label == truth)[among]).sum(axis=1)
    return Curve(right / np.maximum(added.sum(axis=1) + doubt, 1), right / max(among.sum(), 1))


def leave_one_out(evidence: Evidence, codes: np.ndarray) -> np.ndarray:
    """For each threshold, F-beta of the rule on each labelled item against the others."""
    return quality(evidence, codes, codes != UNLABELLED, doubt=1).f_score()


def coverage(evidence: Evidence, codes: np.ndarray) -> np.ndarray:
    """For each threshold, how many unlabelled items it adds."""
    return evidence.accepted(THRESHOLDS)[:, codes == UNLABELLED].sum(axis=1)


def highest_best(merits: np.ndarray) -> int:
    """The place of the best threshold; among equals the highest, which is the most cautious."""
    return len(merits) - 1 - int(merits[::-1].argmax())


@njit(cache=True, nogil=True)
def _keep_two_best(
    rows: np.ndarray,
    codes: np.ndarray,
    starts: np.ndarray,
    columns: np.ndarray,
    scores: np.ndarray,
    label: np.ndarray,
    support: np.ndarray,
    rival: np.ndarray,
) -> None:
    for i, row in enumerate(rows):
        for at in range(starts[i], starts[i + 1]):
            item, score = columns[at], scores[at]
            if item == row:
                continue
            if codes[row] != label[item]:
                rival[item] = max(rival[item], min(score, support[item]))
            if score > support[item]:
                label[item], support[item] = codes[row], score
