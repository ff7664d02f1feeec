"""Repeated holdout that keeps some test photos for a figure."""

from typing import Any

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.task import Task

EXAMPLES = 8


class PhotoHoldout(Holdout):
    """`holdout`, with its calls on an estimator.

    If the set has `extras["pictures"]`, by id, the first split keeps a few of them that span the
    true scores: `pictures`, and in `pictured` their places among the test rows.
    """

    def score(self, estimator: Any, test: Dataset, task: Task, outcome: Outcome) -> None:
        super().score(estimator, test, task, outcome)
        pictures = test.extras.get("pictures", {})
        if task.split != "repeat-0" or test.ids is None:
            return
        best_first = [row for row in np.argsort(-test.y) if test.ids[row] in pictures]
        if best_first:
            places = np.unique(np.linspace(0, len(best_first) - 1, EXAMPLES).round().astype(int))
            outcome.artifacts["pictured"] = rows = np.array(best_first)[places]
            outcome.artifacts["pictures"] = np.stack([pictures[name] for name in test.ids[rows]])
