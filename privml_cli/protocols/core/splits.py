"""Random partitions of rows that keep groups together and classes in proportion."""

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset


def shuffled_units(data: Dataset, rng: np.random.Generator) -> np.ndarray:
    """Each row's place in a random order of the groups, or of the rows if there are no groups.

    Classes are dealt out evenly along the order, so any stretch of it is stratified.
    """
    if data.groups is not None:
        groups, index = np.unique(data.groups, return_inverse=True)
        return rng.permutation(len(groups))[index]
    position = rng.permutation(len(data)).astype(float)
    if data.classes and data.y.ndim == 1:
        for label in np.unique(data.y):
            rows = np.flatnonzero(data.y == label)
            position[rows] = (position[rows].argsort().argsort() + rng.uniform()) / len(rows)
    return position.argsort().argsort()


def held_out(data: Dataset, share: float, rng: np.random.Generator) -> np.ndarray:
    """A mask of that share of the groups or rows."""
    units = shuffled_units(data, rng)
    count = _count(units, 2)
    return units < min(max(round(share * count), 1), count - 1)


def fold_numbers(data: Dataset, folds: int, rng: np.random.Generator) -> np.ndarray:
    """Each row's fold, with the same number of groups or rows in each."""
    units = shuffled_units(data, rng)
    return units * folds // _count(units, folds)


def _count(units: np.ndarray, least: int) -> int:
    if (count := int(units.max(initial=-1)) + 1) < least:
        raise InputError(f"The split needs {least} labelled rows or groups, and there are {count}.")
    return count
