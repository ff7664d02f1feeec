"""A score that is a mean over items, which lets its block scores come from one pass."""

from collections.abc import Callable

import numpy as np


class ItemMean:
    """Turns f(truth, answers), a value an item with NaN for those left out, into their mean."""

    def __init__(self, of_items: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> None:
        self.of_items, self.__doc__ = of_items, of_items.__doc__

    def __call__(self, truth: np.ndarray, answers: np.ndarray) -> float:
        return known_mean(self.of_items(truth, answers))


def known_mean(values: np.ndarray) -> float:
    """The mean of the values that are not NaN, or NaN if there are none."""
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else np.nan
