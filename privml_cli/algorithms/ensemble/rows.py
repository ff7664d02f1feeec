"""The training rows of an ensemble, with their privileged information (PI)."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from privml_cli.algorithms.ensemble.columns import days
from privml_cli.algorithms.ensemble.problem import Targets
from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.shared.missing_values import has_label

PERIODS = 10


@dataclass(frozen=True)
class Rows:
    """NaN in the targets means no label, and a row of NaN in Z means no PI."""

    X: np.ndarray
    categorical: list[int]
    targets: Targets
    Z: np.ndarray
    priv_categorical: list[int]

    @property
    def labelled(self) -> np.ndarray:
        return has_label(self.targets.Y)

    @property
    def annotated(self) -> np.ndarray:
        return ~np.isnan(self.Z).all(axis=1)

    def joined(self, rows: np.ndarray) -> np.ndarray:
        """Those rows' features, with their PI beside them."""
        return np.hstack([self.X[rows], self.Z[rows]])

    @property
    def joined_categorical(self) -> list[int]:
        return self.categorical + [self.X.shape[1] + column for column in self.priv_categorical]


def units(X: np.ndarray, groups: Any, time: Any) -> np.ndarray | None:
    """What is left out whole: periods, or groups, or else the copies of a row.

    With both, the groups count if there are few enough for each to be more than a row's copies.
    """
    found = units_of(X, None if groups is None else np.asarray(groups))
    names, index = np.unique(np.arange(len(X)) if found is None else found, return_inverse=True)
    if time is not None and 2 * len(names) > len(X):
        moments = np.nan_to_num(days(time), nan=-np.inf)
        return np.searchsorted(np.sort(moments), moments) * PERIODS // len(X)
    return None if len(names) == len(X) else index


def first_seed(random_state: Any) -> int:
    return int(check_random_state(random_state).randint(2**31))
