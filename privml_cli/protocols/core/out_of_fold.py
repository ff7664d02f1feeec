"""Tuning for a user's own model, where the folds may be too small to score one by one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.fitting import fit_each, respond
from privml_cli.protocols.core.splits import fold_numbers
from privml_cli.protocols.core.task import Task


@dataclass(frozen=True)
class OutOfFold:
    estimator: Any  #: fitted to all rows
    answers: np.ndarray  #: for each row, from the chosen setting's model that did not see it
    score: float


def tuned(task: Task, data: Dataset, folds: int) -> OutOfFold:
    """The candidate whose pooled out-of-fold answers are best by the task's first metric."""
    scorer, settings = task.metrics[0], task.candidates()
    numbers = fold_numbers(data, folds, task.rng("folds"))
    answers = np.empty((len(settings), *data.y.shape))
    for held in (numbers == fold for fold in range(folds)):
        for own, fitted in zip(answers, fit_each(task, settings, data.take(~held)), strict=True):
            own[held] = respond(fitted, scorer, data.take(held))
    scores = [scorer(data.y, own) for own in answers]
    best = int(np.argmax(scorer.sign * np.array(scores)))
    return OutOfFold(next(fit_each(task, [settings[best]], data)), answers[best], scores[best])
