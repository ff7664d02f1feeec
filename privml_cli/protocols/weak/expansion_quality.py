"""How well a rank correlation expands the labelled set. No classifier is fitted."""

from typing import Literal

import numpy as np
from pydantic import Field

from privml_cli.algorithms.expansion.correlation import Measure, lists_of, rank_correlation
from privml_cli.algorithms.expansion.evidence import (
    THRESHOLDS,
    gather_evidence,
    highest_best,
    leave_one_out,
    quality,
)
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.splits import outline
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.weak.few_labels import SwappedFolds


class ExpansionQuality(SwappedFolds):
    """The `threshold` that `rule` chooses and its `f_beta`, both averaged over the folds.

    `test-labels` is the paper's rule: the one threshold with the best mean F-beta on the scored
    items. `leave-one-out` chooses in each fold, from that fold's labels alone.
    """

    first: int | None = Field(None, ge=1)  #: one trial covers all folds, so this changes it
    measure: Measure = "rbo"
    k: int = Field(50, ge=2)
    rule: Literal["test-labels", "leave-one-out"] = "test-labels"

    def splits(self, data: Dataset) -> list[str]:
        super().splits(data)
        return ["all"]

    def run(self, data: Dataset, task: Task) -> Outcome:
        lists = lists_of(self.neighbours(data, self.features(data), self.k))[:, : self.k]
        rows, truth, curves, own_choices = outline(data), self.truth(data), [], []
        for given in self.given_labels(data)[: self.first]:
            evidence = gather_evidence(lists, given, self.measure)
            curves.append(quality(evidence, truth, self.scored(rows, given)))
            own_choices.append(highest_best(leave_one_out(evidence, given)))
        f_beta = np.array([curve.f_score() for curve in curves])
        overall = [highest_best(f_beta.mean(axis=0))] * len(curves)
        chosen = overall if self.rule == "test-labels" else own_choices
        outcome = Outcome(
            artifacts={
                "thresholds": THRESHOLDS,
                "precision": np.array([curve.precision for curve in curves]),
                "recall": np.array([curve.recall for curve in curves]),
                "f": np.array([curve.f_score(beta=1) for curve in curves]),
                "f_beta": f_beta,
                "list_scores": rank_correlation(lists, [0], self.measure).toarray()[0, lists[0]],
                "list_is_alike": truth[lists[0]] == truth[0],
            }
        )
        outcome.add("threshold", THRESHOLDS[chosen].mean())
        outcome.add("f_beta", f_beta[np.arange(len(curves)), chosen].mean())
        return outcome
