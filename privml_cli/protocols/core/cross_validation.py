"""Repeated k-fold cross-validation."""

import numpy as np
from pydantic import Field

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.splits import fold_maker
from privml_cli.protocols.core.supervised import Supervised, parts_of
from privml_cli.protocols.core.task import Task


class CrossValidation(Supervised):
    """Folds by group, or stratified by class. A set's own split is not used."""

    folds: int = Field(5, ge=2, le=1000)
    repeats: int = Field(1, ge=1, le=1000, exclude=True)

    def splits(self, data: Dataset) -> list[str]:
        self.check(data)
        return [f"repeat-{r}/{fold}" for r in range(self.repeats) for fold in range(self.folds)]

    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        repeat, fold = task.split.split("/")
        return parts_of(fold_maker(data).folds(self.folds, task.rng(repeat))[int(fold)])

    def overlap(self, data: Dataset) -> float:
        return 1 / (self.folds - 1)

    def describe(self, data: Dataset) -> str:
        grouped = "" if data.groups is None else " by group"
        repeated = f", repeated {self.repeats} times" if self.repeats > 1 else ""
        return f"{len(data):,} items; {self.folds} folds{grouped}{repeated}."
