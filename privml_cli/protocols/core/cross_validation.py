"""Repeated k-fold cross-validation."""

import numpy as np
from pydantic import Field

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.splits import copies_note, fold_maker
from privml_cli.protocols.core.supervised import Supervised, parts_of
from privml_cli.protocols.core.task import Task


class CrossValidation(Supervised):
    """Stratified folds by group, or one pass in time order. A set's own split is not used."""

    folds: int = Field(5, ge=2, le=1000)
    repeats: int = Field(1, ge=1, le=1000, exclude=True)

    def splits(self, data: Dataset) -> list[str]:
        self.check(data)
        repeats = self.repeats if data.time is None else 1
        return [f"repeat-{r}/{fold}" for r in range(repeats) for fold in range(self.folds)]

    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        repeat, fold = task.split.split("/")
        return parts_of(fold_maker(data).folds(self.folds, task.rng(repeat))[int(fold)])

    def tested(self, data: Dataset, parts: np.ndarray) -> np.ndarray:
        tested = super().tested(data, parts)
        if data.time is not None and not self.is_fixed(data):
            folds = fold_maker(data.take(tested)).folds(self.folds, Task().rng())
            tested[tested.copy()] = np.any([fold.test for fold in folds], axis=0)
        return tested

    def overlap(self, data: Dataset) -> float | None:
        return None if self.is_fixed(data) or data.time is not None else 1 / (self.folds - 1)

    def describe(self, data: Dataset) -> str:
        if data.time is not None:
            return (
                f"{len(data):,} items in {self.folds + 1} stretches of time; each but the first "
                "tests those before it."
            )
        grouped = "" if data.groups is None else " by group"
        repeated = f", repeated {self.repeats} times" if self.repeats > 1 else ""
        return f"{len(data):,} items; {self.folds} folds{grouped}{repeated}.{copies_note(data)}"
