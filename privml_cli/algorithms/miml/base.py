"""Bags, and what their estimators share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import Tags, check_array

from privml_cli.algorithms.multilabel.base import LabelEstimator, labelled_rows


@dataclass(frozen=True)
class StackedBags:
    """All instances in one matrix. Bag i has the rows from `starts[i]` to `starts[i + 1]`."""

    instances: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, bags: Sequence[Any] | np.ndarray) -> "StackedBags":
        shapes = {np.shape(bag) for bag in bags}
        widths = {shape[1:] for shape in shapes}
        if len(widths) != 1 or any(len(shape) != 2 or not shape[0] for shape in shapes):
            raise ValueError(
                "Each bag must be a matrix with a row for each of its one or more instances, "
                "and the same columns as the other bags."
            )
        instances = check_array(np.concatenate(list(bags)), dtype=np.float64, input_name="X")
        return cls(instances, np.cumsum([0, *map(len, bags)]))

    @property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    def __len__(self) -> int:
        return len(self.starts) - 1


class BagEstimator(LabelEstimator):
    """X is a sequence of bags, each a matrix of instances. A bag has all its labels, or none."""

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = tags.input_tags.sparse = False
        tags.input_tags.three_d_array = True
        return tags

    def _items(self, X: Any, reset: bool) -> np.ndarray:
        bags = np.fromiter(map(np.asarray, X), object)
        width = StackedBags.of(bags).instances.shape[1]
        if reset:
            self.n_features_in_ = width
        elif width != self.n_features_in_:
            raise ValueError(
                f"X has {width} features, but {type(self).__name__} is expecting "
                f"{self.n_features_in_} features as input."
            )
        return bags


def labelled_bags(Y: np.ndarray) -> np.ndarray:
    """Which bags have labels."""
    rows = labelled_rows(Y)
    if np.isnan(Y[rows]).any():
        raise ValueError("A bag's labels must be all known or all NaN.")
    return rows
