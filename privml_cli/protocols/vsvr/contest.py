"""The ensemble and its controls on one training set. Each fit is made once, when first needed."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from privml_cli.algorithms.ensemble import teaching
from privml_cli.algorithms.ensemble.intervals import residual_bands
from privml_cli.algorithms.ensemble.problem import Targets
from privml_cli.algorithms.ensemble.rows import Rows, first_seed, units
from privml_cli.inputs.dataset import Dataset

#: `privileged` is the estimator as it ships. `labelled-only` gets no row that lacks a label.
Contender = Literal[
    "constant",
    "plain",
    "privileged",
    "privileged-shuffled",
    "labelled-only",
    "labelled-only-shuffled",
    "oracle",
]


def as_columns(data: Dataset) -> np.ndarray:
    """The target as one column of numbers, or an indicator for each class. NaN stays NaN."""
    Y = data.y[:, None].astype(float)
    return np.where(np.isnan(Y), np.nan, np.arange(len(data.classes)) == Y) if data.classes else Y


def squared_errors(truth: np.ndarray, answers: np.ndarray) -> np.ndarray:
    """For each row: of a number, or summed over the classes' probabilities."""
    if answers.ndim == 1:
        return np.square(answers - truth)
    return np.square(answers - (truth[:, None] == np.arange(answers.shape[1]))).sum(axis=1)


@dataclass(frozen=True)
class Contest:
    """The contender `privileged` is what `PrivilegedRegressor` or `PrivilegedClassifier` fits."""

    train: Dataset
    random_state: int
    _teachers: dict[bool, teaching.Learned | None] = field(default_factory=dict)
    _taught: dict[tuple[bool, bool], teaching.Taught] = field(default_factory=dict)

    def answers(self, name: Contender, X: np.ndarray) -> np.ndarray:
        """Numbers, or a probability for each class. The oracle's X has the PI beside it."""
        X, (centre, scale) = np.asarray(X, float), self._scaling
        if name == "constant":
            found = np.tile(np.nanmean(self._rows.targets.Y, axis=0), (len(X), 1))
        elif name == "oracle" and (teacher := self._teacher(shuffled=False)):
            found = teacher.part.predict(X)
        elif name in ("plain", "oracle"):
            found = self._plain.part.predict(X[:, : self._rows.X.shape[1]])
        else:
            found = teaching.answer(self.taught(name).parts, X)
        return found if self.train.classes else found[:, 0] * scale + centre

    def taught(self, name: Contender) -> teaching.Taught:
        shuffled = name.endswith("shuffled")
        rows = self._shuffled if shuffled else self._rows
        hides = name.startswith("labelled-only") and bool(rows.annotated[~rows.labelled].any())
        if (shuffled, hides) not in self._taught:
            if hides:
                rows = replace(rows, Z=np.where(rows.labelled[:, None], rows.Z, np.nan))
            found = teaching.teach(rows, self._plain, self._teacher(shuffled), self._seed)
            self._taught[shuffled, hides] = found
        return self._taught[shuffled, hides]

    @property
    def bands(self) -> np.ndarray:
        """For the intervals of numbers."""
        centre, scale = self._scaling
        truth = self.train.y[self.train.labelled]
        return residual_bands(self._plain.left_out[:, 0] * scale + centre, truth)

    def _teacher(self, shuffled: bool) -> teaching.Learned | None:
        if shuffled not in self._teachers:
            rows = self._shuffled if shuffled else self._rows
            self._teachers[shuffled] = teaching.learn_teacher(rows, self._seed)
        return self._teachers[shuffled]

    @cached_property
    def _seed(self) -> int:
        return first_seed(self.random_state)

    @cached_property
    def _plain(self) -> teaching.Learned:
        return teaching.learn_plain(self._rows, self._seed)

    @cached_property
    def _scaling(self) -> tuple[float, float]:
        if self.train.classes:
            return 0.0, 1.0
        return float(np.nanmean(self.train.y)), float(np.nanstd(self.train.y)) or 1.0

    @cached_property
    def _rows(self) -> Rows:
        data, (centre, scale) = self.train, self._scaling
        X, Y = np.asarray(data.X, float), (as_columns(data) - centre) / scale
        Z = np.empty((len(X), 0)) if data.X_priv is None else np.asarray(data.X_priv, float)
        targets = Targets(Y, np.ones(len(X)), units(X, data.groups, data.time))
        return Rows(X, list(data.categorical), targets, Z, list(data.priv_categorical))

    @cached_property
    def _shuffled(self) -> Rows:
        """Labelled rows swap their PI, and so do the others, so that one teacher serves both."""
        rows, rng = self._rows, np.random.default_rng([self._seed, 1])
        Z = rows.Z.copy()
        for kind in (rows.labelled, ~rows.labelled):
            Z[kind & rows.annotated] = rng.permutation(Z[kind & rows.annotated])
        return replace(rows, Z=Z)
