"""Tuning for a user's own model, where the folds may be too small to score one by one."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.classes import for_classes
from privml_cli.protocols.core.fitting import fit_each, search
from privml_cli.protocols.core.splits import fold_maker
from privml_cli.protocols.core.task import Task


@dataclass(frozen=True)
class OutOfFold:
    estimator: Any  #: fitted to all rows
    answers: np.ndarray  #: for each of `rows`, from the chosen setting's model that did not see it
    score: float
    rows: np.ndarray  #: in order: all of them, unless the earliest only train


def tuned(task: Task, data: Dataset, folds: int) -> OutOfFold:
    """The candidate whose pooled out-of-fold answers are best by the task's first metric."""
    task = for_classes(task, data)
    made = fold_maker(data).folds(folds, task.rng("folds"))
    pairs = ((data.take(fold.train), data.take(fold.test)) for fold in made)
    found = search(task, task.candidates(), pairs, pooled=True)
    rows = np.concatenate([np.flatnonzero(fold.test) for fold in made])
    score = float(task.metrics[0](found.truth, found.answers))
    estimator = next(fit_each(task, [found.setting], data))
    return OutOfFold(estimator, found.answers[rows.argsort()], score, np.sort(rows))
