"""The ensemble beside its controls, all from one trial, so that they share their fits."""

from dataclasses import dataclass, replace

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.classes import for_classes
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.splits import fold_maker, with_copies_grouped
from privml_cli.protocols.core.supervised import parts_of
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.vsvr.contest import Contender, Contest, squared_errors


class SideBySide(Holdout):
    """Holdout whose test rows go round: with a fifth to test, five repeats test each row once.

    A method with `reports` has no estimator. Its trial fits the ensemble, and scores the spec's
    methods of those names, whose own trials an override skips. Other methods run as in `holdout`.
    """

    reports: list[Contender] = []

    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        if self.is_fixed(data):
            return super().partition(data, task)
        folds = max(round(1 / self.test_size), 2)
        turn, fold = divmod(int(task.split.rpartition("-")[2]), folds)
        return parts_of(fold_maker(data).folds(folds, task.rng("turn", turn))[fold])

    def check(self, data: Dataset) -> None:
        super().check(data)
        if self.reports and (data.X_priv is None or data.y.ndim > 1):
            raise InputError("The ensemble's controls need one target and `privileged` columns.")

    def run(self, data: Dataset, task: Task) -> Outcome:
        if not self.reports:
            return super().run(data, task)
        data = self._chosen_columns(with_copies_grouped(data))
        task, rows = for_classes(task, data), replace(data, X=None, X_priv=None)
        parts = self._parts(rows, task)
        blocks = Blocks.of(rows, task, self.tested(rows, parts)).take(parts == "test")
        train = self.training_set(data, np.flatnonzero(parts == "train"), task)
        test, outcome = data.take(parts == "test"), Outcome(blocks=blocks)
        contest = Contest(train, int(task.rng(task.split, "model").integers(2**31)))
        for name in self.reports:
            X = np.hstack([test.X, test.X_priv]) if name == "oracle" else test.X
            answers = contest.answers(name, X)
            for scorer in task.metrics:
                response = respond(Answered(answers), scorer, test)
                outcome.measure(scorer, test.y, response, method=name)
            outcome.artifacts[f"squared error of {name}"] = squared_errors(test.y, answers).mean()
        if "privileged" in self.reports:
            outcome.artifacts["choice"] = np.array(contest.taught("privileged").route)
        return outcome


@dataclass(frozen=True)
class Answered:
    """Stands in for an estimator whose answers for the test rows are already known."""

    answers: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        return self.answers.argmax(axis=1) if self.answers.ndim > 1 else self.answers

    def predict_proba(self, X: np.ndarray) -> np.ndarray:
        return self.answers
