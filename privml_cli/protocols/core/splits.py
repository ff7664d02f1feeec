"""Splits of a data set that heed its groups, copies, classes and time."""

from dataclasses import replace

from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.shared.folds import FoldMaker
from privml_cli.inputs.dataset import Dataset


def fold_maker(data: Dataset) -> FoldMaker:
    strata = data.y if data.classes and data.y.ndim == 1 else None
    return FoldMaker(len(data), units_of(data.X, data.groups), strata, data.time)


def outline(data: Dataset) -> Dataset:
    """All that a split depends on, without the features. Copies become groups."""
    return replace(data, X=None, X_priv=None, groups=units_of(data.X, data.groups))
