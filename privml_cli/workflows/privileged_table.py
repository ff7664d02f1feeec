"""A user's table with privileged columns, as `train`, `compare` and `vsvr train` take it."""

import math

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.supervised import Examples, read_supervised
from privml_cli.inputs.table import Source
from privml_cli.spec.model import Roles

MAX_CLASSES, FEWEST_GROUPS = 100, 5


def read_privileged(
    source: Source,
    roles: Roles,
    fewest: int,
) -> Examples:
    """At least `fewest` rows must have a target and PI."""
    read = read_examples(source, roles)
    data, path = read.data, read.table.path
    if data.X_priv is None:
        raise InputError(f"{path}: no privileged column is left. Name one with --privileged.")
    if (complete := np.sum(data.labelled & ~np.isnan(data.X_priv).all(axis=1))) < fewest:
        raise InputError(
            f"{path}: {complete} rows have both a target and privileged information. "
            f"At least {fewest} are needed."
        )
    return read


def read_examples(source: Source, roles: Roles) -> Examples:
    """With one target, and categories as codes."""
    read = read_supervised(source, roles, "codes")
    data, path = read.data, read.table.path
    if data.y.ndim != 1 or data.X.ndim != 2:
        raise InputError(
            f"{path}: give a table, and one column of numbers or classes as its target."
        )
    if len(data.classes) > MAX_CLASSES:
        raise InputError(
            f"{path}: column '{data.target_names[0]}' has {len(data.classes):,} classes, and the "
            f"limit is {MAX_CLASSES}. If it holds numbers, add --task regression."
        )
    return read


def task_of(data: Dataset) -> str:
    return "classification" if data.classes else "regression"


def check_groups(read: Examples, roles: Roles) -> None:
    """There must be enough to hold out a fifth."""
    data, path = read.data, read.table.path
    if roles.group and (count := len(set(data.groups[data.labelled]))) < FEWEST_GROUPS:
        raise InputError(
            f"{path}: column '{roles.group}' makes {count} groups, and at least "
            f"{FEWEST_GROUPS} are needed. Choose a finer one, or leave --group out."
        )


def digits_of(data: Dataset) -> int:
    """Enough decimals to show a thousandth of the target's deviation."""
    deviation = data.y[data.labelled].std() or 1.0
    return min(max(3 - math.floor(math.log10(deviation) + 0.5), 0), 12)
