"""Classification from the labels that a selector asks for before it has seen any."""

import warnings

import numpy as np
from pydantic import Field, PositiveInt
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.active.pool import PoolProtocol, checked_picks
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.classes import for_classes
from privml_cli.protocols.core.task import Task


class ColdStart(PoolProtocol):
    """Calls `fit(pool)` and then `select(k)` for each budget k.

    Logistic regression learns from the picks and is scored on the test rows, for each `budget`
    and for their mean.
    """

    test_size: float = Field(0.25, gt=0, lt=1)
    budgets: list[PositiveInt] = Field([10, 20, 50, 100], min_length=1)
    C: float = Field(100.0, gt=0)

    def describe(self, data: Dataset) -> str:
        runs = "random splits that each test on" if data.time is None else "runs on the latest"
        return (
            f"{self.repeats} {runs} {self.test_size:.0%} of the items. "
            f"Logistic regression (C = {self.C:g}) learns from the picks among the others."
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        pool, test = self.divide(data, task)
        if max(self.budgets) > len(pool):
            raise InputError(f"The pool has only {len(pool)} rows. Lower the `budgets`.")
        selector = task.build()
        selector.fit(pool.X)
        picks = [checked_picks(selector.select(k), k, np.arange(len(pool))) for k in self.budgets]
        learners = [self.learner(pool.take(rows)) for rows in picks]
        outcome, blocks = Outcome(), self.blocks(data, test, task)
        for scorer in for_classes(task, test).metrics:
            scores = [blocks.scores(scorer, test.y, respond(e, scorer, test)) for e in learners]
            for budget, own in zip(self.budgets, scores, strict=True):
                outcome.add_by_block(scorer.id, own, budget=budget)
            outcome.add_by_block(scorer.id, np.mean(scores, axis=0), budget="mean")
        return outcome

    def learner(self, labelled: Dataset) -> Pipeline:
        """The classifier that the `labelled` rows give."""
        # The weights lie in the span of those rows, so the fit there is the same, and faster.
        span = np.linalg.qr(labelled.X.T)[0]
        classifier = LogisticRegression(C=self.C, max_iter=2000)
        if len(np.unique(labelled.y)) == 1:
            classifier = DummyClassifier()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "The number of unique classes")  # few labels a class
            learner = make_pipeline(FunctionTransformer(lambda X: X @ span), classifier)
            return learner.fit(labelled.X, labelled.y)
