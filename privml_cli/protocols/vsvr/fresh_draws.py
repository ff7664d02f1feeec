"""Repeats that each draw a planted task anew, as Lopez-Paz et al. (2016) do."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from privml_cli.datasets.sets import planted_pi
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.task import Task


class FreshDraws(Holdout):
    """Each repeat has its own weights, training rows and test rows. The calls are `holdout`'s."""

    train_rows: int = Field(200, ge=2, le=1_000_000)
    test_rows: int = Field(10_000, ge=1, le=1_000_000)
    teacher: bool = False  #: the PI replaces the features, at test time too

    def check(self, data: Dataset) -> None:
        if "planted" not in data.extras:
            raise InputError("Only planted-pi can be drawn anew. Use the protocol `holdout`.")
        super().check(data)

    def shared_rows(self, data: Dataset) -> float:
        return 0.0

    def overlap(self, data: Dataset) -> float:
        return 0.0

    def describe(self, data: Dataset) -> str:
        return (
            f"{self.repeats} independent draws of {self.train_rows:,} training and "
            f"{self.test_rows:,} test rows."
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        sizes = [self.train_rows, self.test_rows]
        drawn = planted_pi.draw(data.extras["planted"], sum(sizes), task.rng(task.split, "draw"))
        X = drawn.X_priv if self.teacher else drawn.X
        outcome = super().run(replace(drawn, X=X, split=np.repeat(["train", "test"], sizes)), task)
        # No two draws have a row in common, so the draws are the units of a test, not the rows.
        return Outcome(outcome.scores, diagnostics=outcome.diagnostics, notes=outcome.notes)
