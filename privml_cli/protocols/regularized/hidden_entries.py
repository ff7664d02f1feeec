"""Hides single entries of a label matrix, and scores what a method fills in."""

import math

import numpy as np
from pydantic import Field

from privml_cli.algorithms.multilabel.base import labelled_rows
from privml_cli.algorithms.multilabel.scaling import Scale, rescale
from privml_cli.algorithms.shared.copies import units_of
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.label_scoring import SCALE_NOTES, answers, check_label_matrix


class HiddenEntries(Protocol):
    """Calls `fit(X, Y)` with NaN at the hidden entries, and then `complete()` if there is one.

    Any other estimator is asked about the same X, as in `LabelScoring`. The metrics get a truth
    that is NaN wherever the method could see it, in that row or in a copy of it.
    """

    hidden: float = Field(0.5, gt=0, lt=1)
    repeats: int = Field(5, ge=1, le=10_000, exclude=True)
    scale: Scale = "min-max"

    def splits(self, data: Dataset) -> list[str]:
        check_label_matrix(data)
        return [f"repeat-{number}" for number in range(self.repeats)]

    def shared_rows(self, data: Dataset) -> float:
        return 1 - self.hidden

    def describe(self, data: Dataset) -> str:
        return f"{self.repeats} draws of the hidden entries. {SCALE_NOTES[self.scale]}".strip()

    def run(self, data: Dataset, task: Task) -> Outcome:
        if task.tune:
            raise InputError("This protocol does not tune. List the settings under `vary`.")
        X, shown = rescale(data.X, self.scale), hide(data.y, self.hidden, task.rng(task.split))
        estimator = task.build()
        estimator.fit(X, shown)
        if hasattr(estimator, "complete"):
            found = estimator.complete()
            given = {"decision_function": found.scores, "predict": found.labels}
        else:
            given = answers(estimator, X)
        outcome = Outcome(blocks=Blocks.of(data, task))
        truth = np.where(_is_seen(data, shown), np.nan, data.y)
        for scorer in task.metrics:
            outcome.measure(scorer, truth, given[scorer.response])
        return outcome


def _is_seen(data: Dataset, shown: np.ndarray) -> np.ndarray:
    is_shown = ~np.isnan(shown)
    if (originals := units_of(data.X)) is None:
        return is_shown
    np.logical_or.at(is_shown, originals, is_shown.copy())
    return is_shown[originals]


def hide(Y: np.ndarray, share: float, rng: np.random.Generator, rows: bool = False) -> np.ndarray:
    """A copy with NaN in that share of the known entries, or of the `rows` that have any."""
    shown = np.array(Y, float, order="C")
    known = np.flatnonzero(labelled_rows(shown) if rows else ~np.isnan(shown))
    chosen = rng.choice(known, math.ceil(share * len(known)), replace=False)
    (shown if rows else shown.reshape(-1))[chosen] = np.nan
    return shown
