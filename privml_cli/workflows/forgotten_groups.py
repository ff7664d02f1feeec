"""Finds a feature that names groups of rows, such as patients, which random splits then leak."""

from dataclasses import dataclass, replace

import numpy as np

from privml_cli.algorithms.shared.folds import FoldMaker
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.supervised import Examples
from privml_cli.protocols.vsvr.contest import Contest, as_columns, squared_errors

FEWEST_VALUES, FEWEST_ROWS_A_VALUE = 10, 2
#: A suspect's own value explains this much more of the target's variance than the next values do.
LEAST_OWN_SHARE = 0.15
#: It is reported if new values have this many times the squared error of known ones.
LEAST_RATIO = 1.5
FOLDS, LARGE = 5, 10_000


@dataclass(frozen=True)
class ForgottenGroup:
    """The plain model's score on rows whose value of `column` it has seen, and on new values."""

    column: str
    values: int
    metric: str
    known: float
    new: float

    def __str__(self) -> str:
        return (
            f"Column '{self.column}' looks like a group. Without PI, {self.metric} is "
            f"{self.known:.3g} for its {self.values:,} known values, and {self.new:.3g} for new "
            f'ones. If the model will meet new ones, add --group "{self.column}".'
        )


def forgotten_group(read: Examples, known_error: float, seed: int) -> ForgottenGroup | None:
    """`known_error` is the plain model's mean squared error on the splits that were used."""
    if read.data.groups is not None or read.data.time is not None:
        return None
    data = replace(read.data, X_priv=None, priv_categorical=()).take(read.data.labelled)
    Y = as_columns(data)
    Y = Y - Y.mean(axis=0)
    shares = [_own_share(column, Y, at in data.categorical) for at, column in enumerate(data.X.T)]
    if max(shares) < LEAST_OWN_SHARE:
        return None
    suspect = int(np.argmax(shares))
    values, groups = np.unique(data.X[:, suspect], return_inverse=True)
    if (new_error := _error_on_new(data, groups, seed)) < LEAST_RATIO * known_error:
        return None
    errors = np.array([known_error, new_error])
    metric, scores = "RMSE", np.sqrt(errors)
    if data.classes:
        metric, scores = "Brier skill", 100 * (1 - errors / Y.var(axis=0).sum())
    return ForgottenGroup(read.schema.sources[suspect], len(values), metric, *scores.tolist())


def _own_share(column: np.ndarray, Y: np.ndarray, is_category: bool) -> float:
    """The variance of the values' means, less what chance and a trend along the values give."""
    given = ~np.isnan(column)
    if np.any(column[given] % 1):
        return 0.0
    _, index, sizes = np.unique(column[given], return_inverse=True, return_counts=True)
    if not FEWEST_VALUES <= len(sizes) <= given.sum() / FEWEST_ROWS_A_VALUE:
        return 0.0
    means = np.column_stack([np.bincount(index, own) for own in Y[given].T]) / sizes[:, None]
    within = np.square(Y[given] - means[index]).sum() / (given.sum() - len(sizes))
    spread = np.square(means).sum(axis=1) - within / sizes
    if not is_category:
        # Independent means lie this far from the middle of their neighbours; a trend's do not.
        spread = np.square(means[1:-1] - (means[:-2] + means[2:]) / 2).sum(axis=1)
        spread -= within * (1 / sizes[1:-1] + (1 / sizes[:-2] + 1 / sizes[2:]) / 4)
        spread, sizes = spread / 1.5, np.minimum(sizes[1:-1], np.minimum(sizes[:-2], sizes[2:]))
    return float(np.average(spread, weights=sizes) / (Y.var(axis=0).sum() or 1.0))


def _error_on_new(data: Dataset, groups: np.ndarray, seed: int) -> float:
    """The model is fitted as the user asked, knowing nothing of the groups."""
    folds = FoldMaker(len(data), groups).folds(FOLDS, np.random.default_rng(seed))
    errors = []
    for fold in folds if len(data) < LARGE else folds[:2]:
        answers = Contest(data.take(fold.train), seed % 2**32).answers("plain", data.X[fold.test])
        errors.append(squared_errors(data.y[fold.test], answers))
    return float(np.concatenate(errors).mean())
