"""Bags in a MATLAB file, as the LAMDA group publishes them."""

from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab


def read_matlab_bags(path: Path) -> Dataset:
    """The cell array `bags`, with `target` or `targets`: a row a label, ±1, and NaN if unknown."""
    content = read_matlab(path, required=["bags"])
    try:
        bags = [np.array(bag, float) for bag in content["bags"].ravel()]
        targets = np.array(content.get("targets", content.get("target")), float)
        names = [str(name.item()) for name in content.get("class_name", np.empty(0)).ravel()]
        if targets.ndim != 2 or targets.shape[1] != len(bags):
            raise ValueError("`target` needs a column for each bag")
        if not all(b.ndim == 2 and b.size and b.shape[1] == bags[0].shape[1] for b in bags):
            raise ValueError("the bags must be matrices of one width, none empty")
        if any(np.isinf(bag).any() for bag in bags):
            raise ValueError("a bag holds an infinite number")
        if not any(set(targets[~np.isnan(targets)]) <= pair for pair in ({-1, 1}, {0, 1})):
            raise ValueError("`target` may hold only 1, -1 and NaN")
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"{path} cannot be read ({error}). Save a cell array `bags` and a matrix `target` "
            "of labels by bags, with MATLAB's -v7."
        ) from None
    numbered = [f"label {number + 1}" for number in range(len(targets))]
    return Dataset(
        X=np.fromiter(bags, object),
        y=np.where(np.isnan(targets), np.nan, targets > 0).T,
        target_names=tuple(names if len(names) == len(targets) else numbered),
    )
