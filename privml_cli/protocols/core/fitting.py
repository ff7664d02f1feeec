"""Fits a task's estimator on some rows and scores it on others, with tuning inside the former."""

import inspect
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import starmap
from typing import Any

import numpy as np

from privml_cli.algorithms.shared.privileged import moments
from privml_cli.algorithms.shared.tuning import Attempt, Tuning, tune
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.task import Task

#: What `fit` is given of its training rows, if it has a parameter of that name.
FIT_EXTRAS = ("X_priv", "groups", "time", "categorical", "priv_categorical")


def prepared(
    train: Dataset, other: Dataset, standardize: bool, task: Task | None = None
) -> tuple[Dataset, Dataset]:
    """Both sets with missing features filled in, and perhaps scaled, by the training rows.

    If the `task`'s `fit` takes `categorical`, it reads raw columns, and they stay as they are.
    """
    if train.X.dtype.kind not in "fiu" or train.X.ndim != 2:
        return train, other
    if not (standardize or np.isnan(train.X.sum() + other.X.sum())):
        return train, other
    if task and "categorical" in _taken(task.build(**task.candidates()[0])):
        return train, other
    dtype = np.result_type(train.X, np.float32)
    mean, deviation = (m.astype(dtype) for m in moments(train.X.astype(dtype, copy=False)))

    def apply(data: Dataset) -> Dataset:
        X = np.where(np.isnan(data.X), mean, data.X)
        return replace(data, X=(X - mean) / deviation if standardize else X)

    return apply(train), apply(other)


def fit_each(task: Task, settings: list[dict[str, Any]], train: Dataset) -> Iterator[Any]:
    """A fitted estimator for each setting, in order.

    An estimator that can share work between settings offers `fit_path(X, y, settings, X_priv=)`,
    which yields them.
    """
    first = task.build(**settings[0])
    extras = {name: getattr(train, name) for name in _taken(first)}
    nested = any(isinstance(value, dict) for setting in settings for value in setting.values())
    if len(settings) > 1 and hasattr(first, "fit_path") and not nested:
        yield from task.build().fit_path(train.X, train.y, settings, **extras)
        return
    for number, setting in enumerate(settings):
        estimator = task.build(**setting) if number else first
        estimator.fit(train.X, train.y, **extras)
        yield estimator


def _taken(estimator: Any) -> list[str]:
    return [name for name in FIT_EXTRAS if name in inspect.signature(estimator.fit).parameters]


def search(
    task: Task,
    settings: list[dict[str, Any]],
    folds: Iterable[tuple[Dataset, Dataset]],
    pooled: bool = False,
) -> Tuning[dict[str, Any]]:
    """Tunes by the first metric, over pairs of training and validation rows."""
    scorer = task.metrics[0]

    def attempt(rest: Dataset, held: Dataset) -> Attempt:
        return Attempt(held.y, (respond(e, scorer, held) for e in fit_each(task, settings, rest)))

    def loss(truth: np.ndarray, answers: np.ndarray) -> float:
        return -(scorer.sign or 1) * float(np.mean(scorer(truth, answers)))

    return tune(settings, starmap(attempt, folds), loss, pooled=pooled)


def on_the_edge(chosen: dict[str, Any], settings: list[dict[str, Any]]) -> list[str]:
    """The parameters whose chosen value is the least or greatest of three or more, and not 0."""
    tried = {name: [s[name] for s in settings if name in s] for name in chosen}
    return [
        name
        for name, values in tried.items()
        if all(isinstance(value, int | float) for value in values)
        and len(set(values)) > 2
        and chosen[name] in {min(values), max(values)} - {0}
    ]
