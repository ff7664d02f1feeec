"""Scores without each block of items, from which the block test learns how much items matter."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli.algorithms.shared.copies import units_of
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.item_mean import ItemMean
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.references import resolve

BLOCKS = 20


@dataclass(frozen=True)
class Blocks:
    """Each row's block, among `count`. They are the same for every method and split."""

    numbers: np.ndarray
    count: int

    @classmethod
    def of(cls, data: Dataset, task: Task, tested: np.ndarray | None = None) -> "Blocks":
        """Deals out the groups or rows at random. With a time, blocks are runs of rows.

        `tested` marks the rows that any split tests, if those are not all.
        """
        rows = np.arange(len(data)) if tested is None else np.flatnonzero(tested)
        if data.time is not None:
            earlier = np.searchsorted(np.sort(data.time[rows]), data.time[rows])
            dealt = np.unique(earlier * BLOCKS // len(rows), return_inverse=True)[1]
        else:
            units = units_of(data.X, data.groups)
            names, index = np.unique(rows if units is None else units[rows], return_inverse=True)
            dealt = task.rng("blocks").permutation(len(names))[index] % BLOCKS
        numbers = np.zeros(len(data), int)
        numbers[rows] = dealt
        return cls(numbers, int(numbers.max()) + 1)

    def take(self, rows: np.ndarray) -> "Blocks":
        return Blocks(self.numbers[rows], self.count)

    def scores(self, function: Callable[..., Any], *arrays: np.ndarray) -> np.ndarray:
        """`function` of the arrays, and then the same without each block: NaN where undefined."""
        if isinstance(function, Scorer) and function.function:
            function = resolve(function.function)
        if isinstance(function, ItemMean):
            return self._means(function.of_items(*arrays))
        found = np.full(1 + self.count, float(function(*arrays)))
        with warnings.catch_warnings(action="ignore"):
            for block in np.unique(self.numbers):
                found[1 + block] = _on_rows(function, arrays, self.numbers != block)
        return found

    def _means(self, values: np.ndarray) -> np.ndarray:
        known = ~np.isnan(values)
        sums = np.bincount(self.numbers[known], values[known], self.count)
        sizes = np.bincount(self.numbers[known], minlength=self.count)
        with np.errstate(invalid="ignore"):
            return (sums.sum() - np.append(0, sums)) / (sizes.sum() - np.append(0, sizes))


def _on_rows(function: Callable[..., Any], arrays: tuple[np.ndarray, ...], rows: Any) -> float:
    try:
        return float(function(*(array[rows] for array in arrays))) if rows.any() else np.nan
    except (ValueError, ZeroDivisionError):  # a user's metric may refuse a class that is left out
        return np.nan
