"""A user's table with privileged columns, as `compare` and `vsvr train` take it."""

from typing import Literal

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.supervised import Examples, read_supervised
from privml_cli.inputs.table import Source
from privml_cli.spec.model import Roles

MAX_CLASSES = 100


def read_privileged(
    source: Source,
    roles: Roles,
    fewest: int,
    categories: Literal["indicators", "codes"] = "indicators",
) -> Examples:
    """At least `fewest` rows must have a target and PI."""
    read = read_supervised(source, roles, categories)
    data, path = read.data, read.table.path
    if data.y.ndim != 1:
        raise InputError(f"{path}: name one column of numbers or classes as the target.")
    if data.X_priv is None:
        raise InputError(f"{path}: no privileged column is left. Name one with --privileged.")
    if (complete := np.sum(data.labelled & ~np.isnan(data.X_priv).all(axis=1))) < fewest:
        raise InputError(
            f"{path}: {complete} rows have both a target and privileged information. "
            f"At least {fewest} are needed."
        )
    if len(data.classes) > MAX_CLASSES:
        raise InputError(
            f"{path}: column '{data.target_names[0]}' has {len(data.classes):,} classes, and the "
            f"limit is {MAX_CLASSES}. If it holds numbers, add --task regression."
        )
    return read


def task_of(data: Dataset) -> str:
    return "classification" if data.classes else "regression"


def method_names(data: Dataset) -> dict[str, str]:
    """What each method of `PrivilegedSearch` is called."""
    return {
        "ridge": "KRR+",
        "support-vectors": "SVM+" if data.classes else "V-SVR+",
        "distillation": "distillation",
        "weighting": "PI-derived weights",
    }
