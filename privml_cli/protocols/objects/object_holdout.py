"""Holdout for recognising several objects in a photo, scored class by class."""

from dataclasses import replace
from typing import Any, Literal

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.task import Task


class ObjectHoldout(Holdout):
    """Calls `fit(X, Y)`, with `X_priv=` if `fit` has that parameter, and `decision_function(X)`.

    Y has a column a class: 1 for present, 0 for absent, NaN for only "difficult" objects. X_priv
    has the same shape, and the importance of each present object. The metric `ap` is reported for
    each `class`.
    """

    shuffle: Literal["photo", "class"] = "photo"  #: within what the control swaps importances
    difficult: Literal["unknown", "absent"] = "unknown"  #: absent: for a `fit` that refuses NaN

    def check(self, data: Dataset) -> None:
        super().check(data)
        if data.y.ndim != 2:
            raise InputError("This protocol needs a 0/1 target column for each of several classes.")

    def training_set(self, data: Dataset, rows: np.ndarray, task: Task) -> Dataset:
        train = super().training_set(data, rows, task)
        return replace(train, y=np.nan_to_num(train.y)) if self.difficult == "absent" else train

    def shuffled(self, train: Dataset, rng: np.random.Generator) -> np.ndarray:
        """Each annotated object takes the importance of another in its photo or class."""
        X_priv = train.X_priv.copy()
        view = X_priv if self.shuffle == "photo" else X_priv.T
        rows, columns = np.nonzero(~np.isnan(view))
        view[rows, columns] = view[rows, columns][np.lexsort([rng.random(len(rows)), rows])]
        return X_priv

    def score(self, estimator: Any, test: Dataset, task: Task, outcome: Outcome) -> None:
        names = test.target_names or range(1, test.y.shape[1] + 1)
        for scorer in task.metrics:
            scores = respond(estimator, scorer, test)
            if scorer.id != "ap":
                outcome.measure(scorer, test.y, scores)
                continue
            for name, truth, own in zip(names, test.y.T, scores.T, strict=True):
                outcome.measure(scorer, truth, own, **{"class": name})
