"""Reads a target as classes, and gives each metric the meaning that it has for them."""

from dataclasses import replace

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics import classes
from privml_cli.protocols.core.answers import ranks_by_probability
from privml_cli.protocols.core.task import Scorer, Task

R2 = "privml_cli.metrics.prediction:r2"
AP = "privml_cli.metrics.retrieval:eleven_point_ap"
RANKING = "privml_cli.metrics.ranking:"
F1 = f"{RANKING}f1"
ORDERS = {f"{RANKING}{name}" for name in ("tau_b", "rho", "gamma", "max1")}


def as_classes(data: Dataset) -> Dataset:
    """The set with one class a row. Whole numbers are read as classes, in their order."""
    if data.y is not None and data.y.ndim == 1:
        if data.classes:
            return data
        values = np.unique(data.y[data.labelled])
        if len(values) > 1 and not np.any(values % 1):
            codes = np.searchsorted(values, data.y)
            y = codes if data.labelled.all() else np.where(data.labelled, codes, np.nan)
            return replace(data, y=y, classes=tuple(str(int(value)) for value in values))
    raise InputError("This needs one class for each row: a target of names or whole numbers.")


def needs_classes(task: Task, data: Dataset) -> bool:
    functions = [scorer.function or "" for scorer in task.metrics]
    is_shared = data.y.ndim == 1 and not {AP, F1}.isdisjoint(functions)
    return is_shared or any(function.startswith(f"{classes.__name__}:") for function in functions)


def for_classes(task: Task, data: Dataset) -> Task:
    """`ap`, `f1` and `skill` also serve other targets. For classes they get other functions."""

    def adapted(scorer: Scorer) -> Scorer:
        if scorer.function == AP:
            name, response = "average_precision", "class_scores"
        elif scorer.function == F1:
            name, response = "binary_f1" if len(data.classes) == 2 else "macro_f1", "predict"
        elif scorer.function == R2 and scorer.id == "skill":
            name, response = "brier_skill", "predict_proba"
        else:
            return scorer
        return replace(scorer, function=f"{classes.__name__}:{name}", response=response)

    if not data.classes or data.y.ndim != 1:
        return task
    return replace(task, metrics=[adapted(scorer) for scorer in task.metrics])


def for_rankings(task: Task) -> Task:
    """In a table that scores the order of labels, a classifier answers by its probabilities."""
    if ORDERS.isdisjoint(scorer.function for scorer in task.metrics):
        return task
    if not ranks_by_probability(task.build(**task.candidates()[0])):
        return task

    def adapted(scorer: Scorer) -> Scorer:
        is_ranking = (scorer.function or "").startswith(RANKING) and scorer.response == "predict"
        return replace(scorer, response="ranks") if is_ranking else scorer

    return replace(task, metrics=[adapted(scorer) for scorer in task.metrics])
