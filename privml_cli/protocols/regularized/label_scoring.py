"""What the protocols for label matrices share: the checks, the scaling and the scores."""

from dataclasses import replace
from typing import Any

import numpy as np

from privml_cli.algorithms.multilabel.scaling import Scale, rescale
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.answers import label_chances
from privml_cli.protocols.core.splits import with_copies_grouped
from privml_cli.protocols.core.supervised import Supervised
from privml_cli.protocols.core.task import Task

SCALE_NOTES = {
    "min-max": "Features are scaled to 0..1.",
    "unit": "Feature vectors have length 1.",
    "tf-idf": "Features are tf-idf weights of length 1.",
    "none": "",
}


class LabelScoring(Supervised):
    """Calls `fit(X, Y)`, `predict(X)`, and `decision_function(X)` or else `predict_proba(X)`.

    X is a matrix, or an object array of bags, and Y has a column of 0 and 1 for each label. All
    test items come in one call, so a transductive method can use them. For the same reason the
    features are scaled over all items.
    """

    scale: Scale = "min-max"

    def check(self, data: Dataset) -> None:
        super().check(data)
        check_label_matrix(data)
        if np.isnan(data.y[data.labelled]).any():
            raise InputError("Some rows are partly labelled. Use the protocol hidden-entries.")

    def run(self, data: Dataset, task: Task) -> Outcome:
        data = with_copies_grouped(data)
        return super().run(replace(data, X=rescale(data.X, self.scale)), task)

    def score(self, estimator: Any, test: Dataset, task: Task, outcome: Outcome) -> None:
        outcome.artifacts |= answers(estimator, test.X)
        super().score(estimator, test, task, outcome)


def check_label_matrix(data: Dataset) -> None:
    Y = data.y
    if data.X is None or Y is None or Y.ndim != 2 or not np.isin(Y[~np.isnan(Y)], (0, 1)).all():
        raise InputError("This protocol needs features, and two or more targets of 0 and 1.")


def answers(estimator: Any, X: np.ndarray) -> dict[str, np.ndarray]:
    """The `decision_function` and the `predict` of any multi-label estimator."""
    if hasattr(estimator, "label"):
        found = estimator.label(X)
        return {"decision_function": found.scores, "predict": found.labels}
    if hasattr(estimator, "decision_function"):
        scores = estimator.decision_function(X)
    else:
        scores = label_chances(estimator, X, np.asarray)
    return {"decision_function": np.asarray(scores), "predict": np.asarray(estimator.predict(X))}
