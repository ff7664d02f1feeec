"""Splits of a data set that heed its groups, copies, classes and time."""

from dataclasses import replace

from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.shared.folds import FoldMaker
from privml_cli.inputs.dataset import Dataset


def fold_maker(data: Dataset) -> FoldMaker:
    strata = data.y if data.classes and data.y.ndim == 1 else None
    return FoldMaker(len(data), units_of(data.X, data.groups), strata, data.time)


def with_copies_grouped(data: Dataset) -> Dataset:
    return replace(data, groups=units_of(data.X, data.groups))


def outline(data: Dataset) -> Dataset:
    """All that a split depends on, without the features. Copies become groups."""
    return replace(with_copies_grouped(data), X=None, X_priv=None)


def count_copies(data: Dataset) -> int:
    """How many rows repeat an earlier one."""
    units = units_of(data.X)
    return 0 if units is None else len(data) - len(set(units.tolist()))


def copies_note(data: Dataset) -> str:
    """A sentence to append to a protocol's description, if the set has copies."""
    copies = count_copies(data)
    return f" Copies of a row ({copies:,}) stay on its side." if copies else ""
