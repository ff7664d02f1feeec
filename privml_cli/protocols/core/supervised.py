"""What holdout and cross-validation share: the controls, tuning, one fit and its scores."""

import json
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field

from privml_cli.algorithms.shared.folds import Fold
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.classes import as_classes, for_classes, for_rankings, needs_classes
from privml_cli.protocols.core.fitting import fit_each, on_the_edge, prepared, search
from privml_cli.protocols.core.splits import fold_maker, outline, with_copies_grouped
from privml_cli.protocols.core.task import Task

#: The first so many splits tell how many training rows they share.
SPLITS_COMPARED = 20


class Supervised(Protocol):
    """Calls `fit(X, y)`, and then `predict(X)`.

    `fit` gets `X_priv=`, `groups=`, `time=`, `categorical=` and `priv_categorical=` if it takes
    them. With `categorical`, it gets X as it is: neither filled in nor scaled.
    The test rows' labels reach only the metrics, and their PI only an oracle.
    """

    pi: Literal["real", "shuffled", "oracle"] = "real"  #: an oracle has the PI among its features
    privileged: list[str] | None = None  #: the PI columns to use; default all
    missing_rate: float = Field(0, ge=0, le=1)  #: the share of training rows whose PI is hidden
    train_rows: int | None = Field(None, ge=2)  #: use at most this many training rows
    labelled: int | None = Field(None, ge=2)  #: hide the labels of all but this many of them
    unlabelled: Literal["drop", "keep"] = "drop"  #: keep: pass such rows on, with NaN in y
    standardize: bool = False
    inner_folds: int = Field(3, ge=1)  #: for tuning; 1 holds out a quarter of the rows once

    @abstractmethod
    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        """For each row of labelled `data`: "train", "validation", "test" or "unused"."""

    def is_fixed(self, data: Dataset) -> bool:
        """Whether every split tests the same rows."""
        return False

    def tested(self, data: Dataset, parts: np.ndarray) -> np.ndarray:
        """The rows that any split may test, given one split's `parts`."""
        return parts == "test" if self.is_fixed(data) else data.labelled

    def shared_rows(self, data: Dataset) -> float:
        splits = self.splits(data)[:SPLITS_COMPARED]
        if len(splits) < 2 or self.is_fixed(data):
            return 0.0
        data, uses = replace(outline(data), ids=np.arange(len(data))), np.zeros(len(data))
        for task in map(Task, splits):
            train = self._visible_labels(
                data, np.flatnonzero(self._parts(data, task) == "train"), task
            )
            uses[train.ids[train.labelled]] += 1
        return float(uses @ (uses - 1) / (uses.sum() * (len(splits) - 1)))

    def check(self, data: Dataset) -> None:
        if data.X is None:
            raise InputError("This protocol needs features. Add `features` to the spec.")
        if self.pi != "real" and data.X_priv is None:
            raise InputError("A twin or an oracle needs PI. Name the set's `privileged` columns.")
        for name in self.privileged or []:
            if name not in data.priv_names:
                raise InputError(f"There is no PI '{name}'. {suggest(name, data.priv_names)}")

    def run(self, data: Dataset, task: Task) -> Outcome:
        data = with_copies_grouped(as_classes(data) if needs_classes(task, data) else data)
        task, rows = for_rankings(for_classes(task, data)), replace(data, X=None, X_priv=None)
        data, parts = self._chosen_columns(data), self._parts(rows, task)
        blocks = Blocks.of(rows, task, self.tested(rows, parts)).take(parts == "test")
        train = self.training_set(data, np.flatnonzero(parts == "train"), task)
        validation, test = (_blind(data, parts == part) for part in ("validation", "test"))
        outcome = Outcome(artifacts={"rows": np.flatnonzero(parts == "test")}, blocks=blocks)
        settings = task.candidates()
        chosen = settings[0]
        if len(settings) > 1:
            chosen = search(task, settings, self._inner_folds(train, validation, task)).setting
            outcome.artifacts["chosen"] = np.array(json.dumps(chosen))
            outcome.notes += [
                f"tuned {p} to the edge of its range" for p in on_the_edge(chosen, settings)
            ]
        train, test = prepared(train, test, self.standardize, task)
        estimator = next(fit_each(task, [chosen], train))
        outcome.diagnostics = dict(getattr(estimator, "diagnostics_", {}))
        self.score(estimator, test, task, outcome)
        return outcome

    def score(self, estimator: Any, test: Dataset, task: Task, outcome: Outcome) -> None:
        """Add each metric, and keep the truth and the estimator's answers for figures."""
        outcome.artifacts["truth"] = test.y
        for scorer in task.metrics:
            if scorer.response not in outcome.artifacts:
                outcome.artifacts[scorer.response] = respond(estimator, scorer, test)
            outcome.measure(scorer, test.y, outcome.artifacts[scorer.response])

    def training_set(self, data: Dataset, rows: np.ndarray, task: Task) -> Dataset:
        """The training rows as the method may see them. All methods share the random draws."""
        train = self._visible_labels(data, rows, task)
        if train.X_priv is not None and self.missing_rate:
            order = task.rng(task.split, "missing").permutation(len(train))
            hidden = order[: round(self.missing_rate * len(train))]
            train = replace(train, X_priv=_hidden(train.X_priv, hidden))
        if self.unlabelled == "drop" and not train.labelled.all():
            train = train.take(train.labelled)
        if self.pi == "shuffled":
            shuffled = self.shuffled(train, task.rng(task.split, "shuffle"))
            train = replace(train, X_priv=shuffled)
        return train

    def shuffled(self, train: Dataset, rng: np.random.Generator) -> np.ndarray:
        """The control's PI: the annotated rows swap theirs."""
        X_priv = train.X_priv.copy()
        annotated = np.flatnonzero(~np.isnan(X_priv).all(axis=1))
        X_priv[annotated] = X_priv[rng.permutation(annotated)]
        return X_priv

    def _visible_labels(self, data: Dataset, rows: np.ndarray, task: Task) -> Dataset:
        if self.train_rows:
            rows = np.sort(task.rng(task.split, "rows").permutation(rows)[: self.train_rows])
        train = data.take(rows)
        if not self.labelled:
            return train
        order = task.rng(task.split, "labels").permutation(np.flatnonzero(train.labelled))
        return replace(train, y=_hidden(train.y, order[self.labelled :]))

    def _chosen_columns(self, data: Dataset) -> Dataset:
        if self.privileged is not None:
            columns = [data.priv_names.index(name) for name in self.privileged]
            data = replace(
                data,
                X_priv=data.X_priv[:, columns],
                priv_names=tuple(self.privileged),
                priv_categorical=tuple(
                    at for at, column in enumerate(columns) if column in data.priv_categorical
                ),
            )
        if self.pi == "oracle":
            shifted = tuple(data.X.shape[1] + column for column in data.priv_categorical)
            X = np.hstack([data.X, data.X_priv.astype(np.float32)])
            data = replace(data, X=X, categorical=data.categorical + shifted)
        return data

    def _parts(self, data: Dataset, task: Task) -> np.ndarray:
        """Rows without a label only train, and not if their group, split or time is held out."""
        labelled = data.labelled
        if labelled.all():
            return self.partition(data, task)
        data = outline(data)
        parts = np.full(len(data), "train", "U10")
        parts[labelled] = self.partition(data.take(labelled), task)
        held = np.isin(parts, ("validation", "test"))
        if data.split is not None:
            parts[~labelled & (data.split != "train")] = "unused"
            return parts
        if data.groups is not None:
            parts[~labelled & np.isin(data.groups, data.groups[held])] = "unused"
        if data.time is not None:
            parts[~labelled & (data.time >= data.time[held].min())] = "unused"
        return parts

    def _inner_folds(
        self, train: Dataset, validation: Dataset, task: Task
    ) -> Iterator[tuple[Dataset, Dataset]]:
        # With few labels, a whole validation set would be labels that the method does not have.
        if len(validation) and not self.labelled:
            yield prepared(train, validation, self.standardize, task)
            return
        rows, rng = np.flatnonzero(train.labelled), task.rng(task.split, "tuning")
        maker = fold_maker(replace(train, X=None).take(rows))
        count = self.inner_folds
        for fold in [maker.holdout(0.25, rng)] if count == 1 else maker.folds(count, rng):
            rest, held = np.ones(len(train), bool), np.zeros(len(train), bool)
            rest[rows], held[rows] = fold.train, fold.test
            if train.time is not None:
                rest &= ~(train.time >= train.time[held].min())
            yield prepared(train.take(rest), _blind(train, held), self.standardize, task)


def parts_of(fold: Fold) -> np.ndarray:
    """A fold as `partition` gives it."""
    return np.select([fold.train, fold.test], ["train", "test"], "unused")


def _blind(data: Dataset, rows: np.ndarray) -> Dataset:
    """Rows to predict: they have no PI."""
    return replace(data, X_priv=None).take(rows)


def _hidden(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    values = values.astype(float)
    values[rows] = np.nan
    return values
