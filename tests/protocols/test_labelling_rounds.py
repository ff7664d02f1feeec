import numpy as np
import pytest
from sklearn.datasets import load_digits

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.active.cold_start import ColdStart
from privml_cli.protocols.active.labelling_rounds import LabellingRounds
from privml_cli.protocols.core.task import Scorer, Task

X, y = load_digits(return_X_y=True)
DIGITS = Dataset(X=X[:400], y=y[:400], classes=tuple("0123456789"))
TASK = Task(
    estimator="privml_cli.algorithms:TopRanked",
    metrics=[Scorer("accuracy", function="privml_cli.metrics.prediction:accuracy")],
)


class InOrder:
    """A user's selector, which keeps what it is told."""

    def fit(self, X):
        self.X, self.calls = X, []

    def select(self, k, labelled, y):
        self.calls.append((labelled.tolist(), y.tolist()))
        return len(labelled) + np.arange(k)


def scores(protocol):
    return {(at["labels"], at["learner"]): v for _, at, v in protocol.run(DIGITS, TASK).scores}


def test_a_selector_sees_the_pool_and_just_the_labels_that_it_asked_for(monkeypatch):
    selector, protocol = InOrder(), LabellingRounds(rounds=2, learners=["logistic"])
    monkeypatch.setattr(Task, "build", lambda task: selector)
    found, (pool, test) = scores(protocol), protocol.divide(DIGITS, TASK)
    assert np.array_equal(selector.X, pool.X)
    assert selector.calls == [([], []), (list(range(20)), pool.y[:20].tolist())]
    learner = ColdStart().learner(pool.take(np.arange(40)))
    assert found[40, "same"] == found[40, "best"] == pytest.approx(learner.score(test.X, test.y))


def test_the_best_learner_takes_the_place_of_a_weaker_first_one():
    both = scores(LabellingRounds(rounds=1, batch=40, learners=["logistic", "laplace"]))
    alone = scores(LabellingRounds(rounds=1, batch=40, learners=["laplace"]))
    assert both[40, "same"] < both[40, "best"] == alone[40, "same"]


def test_too_many_labels_and_repeated_picks_are_refused(monkeypatch):
    with pytest.raises(InputError, match="only 300 rows"):
        LabellingRounds(rounds=15).run(DIGITS, TASK)
    monkeypatch.setattr(InOrder, "select", lambda *_: np.arange(20))
    monkeypatch.setattr(Task, "build", lambda task: InOrder())
    with pytest.raises(InputError, match="all of them candidates"):
        LabellingRounds(learners=["logistic"]).run(DIGITS, TASK)
