"""Repeated holdout."""

import numpy as np
from pydantic import Field

from privml_cli.algorithms.shared.copies import units_of
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.splits import copies_note, fold_maker
from privml_cli.protocols.core.supervised import Supervised, parts_of
from privml_cli.protocols.core.task import Task


class Holdout(Supervised):
    """Random splits by group. With a set's own split, or a time, only the seeds change."""

    repeats: int = Field(20, ge=1, le=10_000, exclude=True)
    test_size: float = Field(0.25, gt=0, lt=1)

    def splits(self, data: Dataset) -> list[str]:
        self.check(data)
        if data.split is not None and not {"train", "test"} <= set(data.split[data.labelled]):
            raise InputError("The set's own split needs labelled `train` and `test` rows.")
        return [f"repeat-{number}" for number in range(self.repeats)]

    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        if data.split is not None:
            return data.split
        return parts_of(fold_maker(data).holdout(self.test_size, task.rng(task.split)))

    def is_fixed(self, data: Dataset) -> bool:
        return data.split is not None or data.time is not None

    def overlap(self, data: Dataset) -> float | None:
        return None if self.is_fixed(data) else self.test_size / (1 - self.test_size)

    def describe(self, data: Dataset) -> str:
        runs = f", {self.repeats} seeds" if self.repeats > 1 else ""
        if data.split is not None:
            train, test = (np.sum(data.split == part) for part in ("train", "test"))
            return f"Fixed split of {train:,} training and {test:,} test items{runs}.{_leak(data)}"
        if data.time is not None:
            return f"{len(data):,} items; the latest {self.test_size:.0%} test the others{runs}."
        unit = "items" if data.groups is None else "groups"
        return (
            f"{len(data):,} items; {self.repeats} random splits that each test on "
            f"{self.test_size:.0%} of the {unit}.{copies_note(data)}"
        )


def _leak(data: Dataset) -> str:
    """A set's own split is kept even where it parts copies, so the table must say so."""
    if (units := units_of(data.X)) is None:
        return ""
    count = np.isin(units[data.split == "test"], units[data.split == "train"]).sum()
    return f" Of the test items, {count:,} repeat a training item." if count else ""
