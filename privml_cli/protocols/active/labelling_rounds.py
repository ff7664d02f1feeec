"""Classification from labels that a selector asks for in rounds, seeing the answers so far."""

from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from pydantic import Field

from privml_cli.algorithms.committee.self_training import SelfTrainingCommittee
from privml_cli.algorithms.shared.collection import UNLABELLED
from privml_cli.algorithms.transductive.propagation import LaplaceLearning
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.active.cold_start import ColdStart
from privml_cli.protocols.active.pool import PoolProtocol, checked_picks
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.classes import for_classes
from privml_cli.protocols.core.task import Task
from privml_cli.storage.memo import seed_from

Learner = Literal["committee", "laplace", "logistic"]
NAMES = {
    "committee": "the self-training committee",
    "laplace": "Laplace learning",
    "logistic": "logistic regression",
}


class LabellingRounds(PoolProtocol):
    """Calls `fit(pool)` once, and `select(k, labelled, y)` in each round.

    `labelled` holds the rows picked so far, none at first, and `y` their classes as numbers.
    After each round the test rows are scored, at the count of `labels`, for two values of
    `learner`. `same` is the first of `learners`. `best` is the one that is right on most of the
    pool's unpicked rows, whose labels a user would not have.
    """

    test_size: float = Field(0.25, gt=0, lt=1)
    rounds: int = Field(6, ge=1, le=1000)
    batch: int = Field(20, ge=1)  #: labels a round
    learners: list[Learner] = Field(["committee", "laplace", "logistic"], min_length=1)

    def describe(self, data: Dataset) -> str:
        names = [NAMES[learner] for learner in self.learners]
        return (
            f"{self.repeats} random splits that each test on {self.test_size:.0%} of the items, "
            "which are never picked and which a learner may see without their labels. Each round "
            f"labels {self.batch} of the others. The same learner is {names[0]}. The best is "
            f"chosen among {len(names)} ({', '.join(names)}) after each round, with the labels of "
            "the unpicked items, which a user would not have."
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        pool, test = self.divide(data, task)
        scorers = for_classes(task, test).metrics
        if self.rounds * self.batch >= len(pool):
            raise InputError(f"The pool has only {len(pool)} rows. Lower `rounds` or `batch`.")
        if unmet := [scorer.id for scorer in scorers if scorer.response != "predict"]:
            raise InputError(f"This protocol scores predicted classes, and '{unmet[0]}' does not.")
        X, seed = np.vstack([pool.X, test.X]), seed_from(task.model_seed, task.split)
        outcome = Outcome(blocks=self.blocks(data, test, task))
        for labelled in self._rounds(task.build(), pool):
            given = np.full(len(X), UNLABELLED)
            given[labelled] = pool.y[labelled]
            answers = np.array([_classes(name, X, given, seed) for name in self.learners])
            in_pool, tested = np.split(answers, [len(pool)], axis=1)
            best = np.delete(in_pool == pool.y, labelled, axis=1).sum(axis=1).argmax()
            for scorer in scorers:
                outcome.measure(scorer, test.y, tested[0], labels=len(labelled), learner="same")
                outcome.measure(scorer, test.y, tested[best], labels=len(labelled), learner="best")
        return outcome

    def _rounds(self, selector: Any, pool: Dataset) -> Iterator[np.ndarray]:
        """The rows that have a label after each round."""
        selector.fit(pool.X)
        labelled, classes = np.empty(0, np.intp), pool.y.astype(int)
        for _ in range(self.rounds):
            picks = selector.select(self.batch, labelled, classes[labelled])
            unlabelled = np.delete(np.arange(len(pool)), labelled)
            labelled = np.append(labelled, checked_picks(picks, self.batch, unlabelled))
            yield labelled


def _classes(learner: Learner, X: np.ndarray, given: np.ndarray, seed: int) -> np.ndarray:
    """Each row's class, as `learner` has it from the `given` ones."""
    known = given != UNLABELLED
    if learner == "logistic" or len(np.unique(given[known])) == 1:
        return ColdStart().learner(Dataset(X=X[known], y=given[known])).predict(X)
    if learner == "laplace":
        return LaplaceLearning().fit(X, given).transduction_
    return SelfTrainingCommittee(random_state=seed).fit(X, given).transduction_
