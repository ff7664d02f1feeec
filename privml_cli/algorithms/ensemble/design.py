"""Turns numbers, category codes and gaps into the matrices that the learners want."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from privml_cli.algorithms.shared.privileged import moments

MOST_INDICATORS = 500  #: rarer categories are left to the boosted trees, which take the codes
FEWEST_ROWS = 2  #: for a category, or a column's gaps, to get an indicator
INDICATOR_HEIGHT = 1.5  #: two categories then lie as far apart as two deviations of a number
EMPHASIS = 3.0
STRAIGHT_SPREADS = 2.0  #: how far from the median a number goes before it is tamed


@dataclass(frozen=True)
class Design:
    """What training showed of the columns. An indicator has a column and a code: NaN for gaps."""

    categorical: list[int]
    numeric: np.ndarray
    mean: np.ndarray
    deviation: np.ndarray
    median: np.ndarray
    spread: np.ndarray
    tamed_mean: np.ndarray
    tamed_deviation: np.ndarray
    indicated: np.ndarray
    codes: np.ndarray
    emphasis: np.ndarray  #: a factor for each column of the tamed matrix


def learn_design(X: np.ndarray, categorical: Sequence[int], emphasised: int = 0) -> Design:
    """The last `emphasised` columns of X outweigh all the others, by `EMPHASIS`."""
    varies = np.fmax.reduce(X, axis=0) > np.fmin.reduce(X, axis=0)
    numeric = np.setdiff1d(np.flatnonzero(varies), categorical).astype(int)
    numbers = X[:, numeric]
    mean, deviation = moments(numbers)
    ordered, last = np.sort(numbers, axis=0), np.sum(~np.isnan(numbers), axis=0) - 1
    low, median, high = (
        ordered[(share * last).astype(int), np.arange(len(numeric))] for share in (0.16, 0.5, 0.84)
    )
    # A rare value of a yes/no column lies many deviations out, and is no outlier.
    has_two_values = np.sum(np.diff(ordered, axis=0) > 0, axis=0) == 1
    height = (ordered[last, np.arange(len(numeric))] - ordered[0]) / INDICATOR_HEIGHT
    spread = STRAIGHT_SPREADS * np.where(high > low, (high - low) / 2, deviation)
    tamed_mean, tamed_deviation = moments(np.arcsinh((numbers - median) / spread))
    tamed_deviation = np.where(
        has_two_values, tamed_deviation * height / deviation, tamed_deviation
    )
    indicated, codes = _indicators(X, categorical)
    emphasis = np.ones(len(numeric) + len(codes))
    if emphasised:
        ordinary = X.shape[1] - emphasised
        emphasis[np.r_[numeric, indicated] >= ordinary] = EMPHASIS * max(
            1, np.sqrt(ordinary / emphasised)
        )
    return Design(
        list(categorical), numeric, mean, deviation, median, spread, tamed_mean, tamed_deviation,
        indicated, codes, emphasis,
    )  # fmt: skip


def _indicators(X: np.ndarray, categorical: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    found = [(count, column, np.nan) for column, count in enumerate(np.isnan(X).sum(axis=0))]
    for column in categorical:
        codes, counts = np.unique(X[~np.isnan(X[:, column]), column], return_counts=True)
        shown = 1 if len(codes) == 2 and counts.sum() == len(X) else len(codes)
        found += [(counts[at], column, codes[at]) for at in range(shown)]
    useful = [entry for entry in found if FEWEST_ROWS <= entry[0] < len(X)]
    kept = np.reshape(sorted(useful, key=lambda entry: -entry[0])[:MOST_INDICATORS], (-1, 3))
    return kept[:, 1].astype(int), kept[:, 2]


@dataclass(frozen=True)
class Inputs:
    """Some rows in three views: `X` as given, `straight` and `tamed`."""

    design: Design
    X: np.ndarray

    @cached_property
    def straight(self) -> np.ndarray:
        """Standardised numbers, on which a linear law stays linear, and indicators."""
        design = self.design
        numbers = (self.X[:, design.numeric] - design.mean) / design.deviation
        return np.hstack([np.nan_to_num(numbers, copy=False), self._indicators])

    @cached_property
    def tamed(self) -> np.ndarray:
        """The same with long tails drawn in, so that a few rows do not set the scale."""
        design = self.design
        numbers = np.arcsinh((self.X[:, design.numeric] - design.median) / design.spread)
        numbers = np.nan_to_num((numbers - design.tamed_mean) / design.tamed_deviation, copy=False)
        return np.hstack([numbers, self._indicators]) * design.emphasis

    @cached_property
    def _indicators(self) -> np.ndarray:
        cells, codes = self.X[:, self.design.indicated], self.design.codes
        return INDICATOR_HEIGHT * ((cells == codes) | (np.isnan(cells) & np.isnan(codes)))
