"""The ensemble and its controls on one training set. Each fit is made once, when first needed."""

from collections.abc import Callable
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


@dataclass(frozen=True)
class Model:
    """Answers like an estimator, from a function that gives numbers or each class's probability."""

    answers: Callable[[np.ndarray], np.ndarray]

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.answers(np.asarray(X, float))

    def predict(self, X: np.ndarray) -> np.ndarray:
        answers = self.predict_proba(X)
        return answers.argmax(axis=1) if answers.shape[1] > 1 else answers[:, 0]


@dataclass(frozen=True)
class Contest:
    """`model("privileged")` is what `PrivilegedRegressor` or `PrivilegedClassifier` would fit."""

    train: Dataset
    random_state: int
    _teachers: dict[bool, teaching.Learned | None] = field(default_factory=dict)
    _taught: dict[tuple[bool, bool], teaching.Taught] = field(default_factory=dict)

    def model(self, name: Contender) -> Model:
        """The oracle is the teacher: it takes the features with the PI beside them."""
        centre, scale = self._scaling
        if name == "constant":
            mean = np.nanmean(self._rows.targets.Y, axis=0) * scale + centre
            return Model(lambda X: np.tile(mean, (len(X), 1)))
        if name == "oracle" and (teacher := self._teacher(shuffled=False)):
            return Model(lambda X: teaching.answer([teacher.part], X) * scale + centre)
        parts = [self._plain.part] if name in ("plain", "oracle") else self.taught(name).parts
        width = self._rows.X.shape[1]
        return Model(lambda X: teaching.answer(parts, X[:, :width]) * scale + centre)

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
        X, Y = np.asarray(data.X, float), (data.y[:, None] - centre) / scale
        if data.classes:
            Y = np.where(np.isnan(Y), np.nan, np.arange(len(data.classes)) == Y)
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
