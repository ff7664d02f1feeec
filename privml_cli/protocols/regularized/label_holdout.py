"""Holdout for label matrices."""

import numpy as np
from pydantic import Field

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.splits import fold_maker
from privml_cli.protocols.core.supervised import parts_of
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.label_scoring import SCALE_NOTES, LabelScoring


class LabelHoldout(LabelScoring, Holdout):
    """`seeds` runs on a set's own split, or else random splits. `LabelScoring` has the calls."""

    share: float | None = Field(None, gt=0, lt=1)  #: label this share at random; test on the rest
    seeds: int = Field(1, ge=1, le=1000, exclude=True)

    def splits(self, data: Dataset) -> list[str]:
        names = super().splits(data)
        return [f"repeat-{n}" for n in range(self.seeds)] if self.is_fixed(data) else names

    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        if self.share is None:
            return super().partition(data, task)
        maker, rng = fold_maker(data), task.rng(task.split)
        if data.time is not None:
            return parts_of(maker.holdout(1 - self.share, rng))
        return np.where(maker.holdout(self.share, rng).test, "train", "test")

    def is_fixed(self, data: Dataset) -> bool:
        return super().is_fixed(data) if self.share is None else data.time is not None

    def overlap(self, data: Dataset) -> float | None:
        if self.share is None or self.is_fixed(data):
            return super().overlap(data)
        return 1 / self.share - 1

    def describe(self, data: Dataset) -> str:
        if self.share and data.time is not None:
            design = "The earliest items have labels; all others are tested."
        elif self.share:
            design = f"{self.repeats} draws of the labelled items; all others are tested."
        else:
            design = Holdout(repeats=len(self.splits(data)), test_size=self.test_size).describe(
                data
            )
        return f"{design} {SCALE_NOTES[self.scale]}".strip()
