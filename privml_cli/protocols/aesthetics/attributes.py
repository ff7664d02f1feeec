"""Describes a set's privileged columns. No model is fitted."""

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.prediction import srcc
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.task import Task


class Attributes(Protocol):
    """For each attribute: its `type`, `annotated` rows, `average`, and `srcc` with the target."""

    def splits(self, data: Dataset) -> list[str]:
        if data.X_priv is None:
            raise InputError("The set has no attributes. Name its `privileged` columns.")
        return super().splits(data)

    def describe(self, data: Dataset) -> str:
        rows = "all" if data.split is None else "the training"
        return f"{len(data):,} items; the mean and the correlation are over {rows} items."

    def run(self, data: Dataset, task: Task) -> Outcome:
        outcome = Outcome()
        counted = data.labelled & (True if data.split is None else data.split == "train")
        names = data.priv_names or [f"column {i + 1}" for i in range(data.X_priv.shape[1])]
        for name, values in zip(names, data.X_priv.T, strict=True):
            known = ~np.isnan(values)
            kind = "binary" if len(np.unique(values[known])) <= 2 else "numeric"
            outcome.add("type", kind, attribute=name)
            outcome.add("annotated", known.sum(), attribute=name)
            if (rows := known & counted).any():
                outcome.add("average", values[rows].mean(), attribute=name)
                outcome.add("srcc", srcc(data.y[rows], values[rows]), attribute=name)
        return outcome
