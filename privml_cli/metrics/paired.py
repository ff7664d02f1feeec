"""Tests of a gain over splits that the methods share. docs/verdicts.md explains them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr, stdtrit

ALPHA = 0.05


@dataclass(frozen=True)
class Estimate:
    """A mean whose error over its standard error follows Student's t."""

    mean: float
    error: float
    freedom: float

    @property
    def interval(self) -> tuple[float, float]:
        reach = float(stdtrit(self.freedom, 1 - ALPHA / 2)) * self.error
        return self.mean - reach, self.mean + reach

    @property
    def p(self) -> float:
        """Two-sided, against a mean of 0."""
        return float(2 * stdtr(self.freedom, -abs(self.mean) / self.error))


def block_test(gains: np.ndarray, without_blocks: np.ndarray, shared_rows: float) -> Estimate:
    """The expected gain on new items, from each split's gain and the same without each block.

    `without_blocks` has a row a split and a column a block of items. `shared_rows` is the mean
    share of a split's labelled training rows that another has too. The error is the sum of two:
    the jackknife's, for the chance in which items exist, and that for the training rows and seeds.
    They are added, and not their squares, because the same items train and test.
    """
    splits, blocks = without_blocks.shape
    if (undefined := np.isnan(without_blocks)).any():
        if undefined.all(axis=0).any():
            return Estimate(float(gains.mean()), math.nan, math.nan)
        without_blocks = np.where(undefined, np.nanmean(without_blocks, axis=0), without_blocks)
    shifts = without_blocks - without_blocks.mean(axis=1, keepdims=True)
    common, inflation = shifts.mean(axis=0), (blocks - 1) / blocks
    of_items = inflation * float(common @ common)
    of_fits = 0.0
    if splits > 1:
        explained = inflation * float(np.square(shifts - common).sum()) / (splits - 1)
        of_fits = (1 / splits + shared_rows) * max(0.0, _variance(gains) - explained)
    spread = of_items**2 / (blocks - 1) + of_fits**2 / max(splits - 1, 1)
    freedom = (of_items + of_fits) ** 2 / spread if spread else blocks - 1
    return Estimate(float(gains.mean()), math.sqrt(of_items) + math.sqrt(of_fits), freedom)


def t_test(gains: np.ndarray, overlap: float = 0.0) -> Estimate:
    """The paired t-test of two or more independent draws.

    With `overlap`, test rows over training rows, it is Nadeau and Bengio's corrected test.
    """
    error = math.sqrt((1 / len(gains) + overlap) * _variance(gains))
    return Estimate(float(gains.mean()), error, len(gains) - 1)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment, in the order given."""
    adjusted = [0.0] * len(p_values)
    running = 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        running = max(running, min(1.0, (len(p_values) - rank) * p_values[index]))
        adjusted[index] = running
    return adjusted


def _variance(values: np.ndarray) -> float:
    centred = values - values.sum() / len(values)
    return float(centred @ centred) / (len(values) - 1)
