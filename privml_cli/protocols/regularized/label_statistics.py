"""Describes a multi-label set. No model is fitted."""

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.label_scoring import check_label_matrix


class LabelStatistics(Protocol):
    """Counts `items`, `instances`, `width`, `labels`, labels an item, and distinct `label_sets`."""

    def splits(self, data: Dataset) -> list[str]:
        check_label_matrix(data)
        return super().splits(data)

    def run(self, data: Dataset, task: Task) -> Outcome:
        outcome, Y = Outcome(), data.y[data.labelled] == 1
        outcome.add("items", len(data))
        if data.X.dtype == object:
            outcome.add("instances", sum(map(len, data.X)))
        outcome.add("width", data.X[0].shape[-1])
        outcome.add("labels", Y.shape[1])
        outcome.add("cardinality", Y.sum(axis=1).mean())
        outcome.add("label_sets", len(np.unique(Y, axis=0)))
        return outcome
