import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from privml_cli.algorithms import OptimalDesign
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.active.cold_start import ColdStart
from privml_cli.protocols.active.relevance_feedback import RelevanceFeedback
from privml_cli.protocols.core.task import Scorer, Task

X, y = load_digits(return_X_y=True)
DIGITS = Dataset(X=X[:400], y=y[:400], classes=tuple("0123456789"))
ACCURACY = Scorer("accuracy", function="privml_cli.metrics.prediction:accuracy")
TOP = Task(estimator="privml_cli.algorithms:TopRanked", metrics=[ACCURACY])


class Recorder:
    """A user's selector, which takes the last candidates and keeps its calls."""

    def __init__(self):
        self.calls = []

    def fit(self, X, queries=None):
        self.X = X

    def select(self, k, labelled=(), y=None, candidates=None):
        self.calls.append((labelled, y, candidates))
        return (np.arange(len(self.X)) if candidates is None else candidates)[-k:]


def run_with(selector, protocol, monkeypatch):
    monkeypatch.setattr(Task, "build", lambda task: selector)
    return protocol.run(DIGITS, TOP)


def score(outcome, metric, **at):
    (value,) = [value for name, place, value in outcome.scores if (name, place) == (metric, at)]
    return value


def test_without_feedback_the_scores_are_those_of_the_euclidean_ranking():
    protocol = RelevanceFeedback(batch=0, queries=8, rounds=1)
    database, test = protocol.divide(DIGITS, TOP)
    distances, relevant = cdist(test.X[:8], database.X), test.y[:8, None] == database.y
    outcome = protocol.run(DIGITS, TOP)
    expected = average_precision_score(relevant.T, -distances.T)
    assert score(outcome, "map", round=1) == pytest.approx(expected)
    nearest = np.take_along_axis(relevant, distances.argsort()[:, :20], axis=1)
    assert score(outcome, "precision", round=1, scope=20) == pytest.approx(nearest.mean())


def test_a_selector_sees_only_the_labels_it_asked_for_and_the_learner_ranks(monkeypatch):
    protocol = RelevanceFeedback(queries=1, rounds=2, shortlist=100)
    outcome = run_with(selector := Recorder(), protocol, monkeypatch)
    database, test = protocol.divide(DIGITS, TOP)
    relevant = database.y == test.y[0]
    (start, start_y, shortlist), (labelled, labels, candidates) = selector.calls
    assert (start.tolist(), start_y.tolist()) == ([320], [1])
    assert shortlist.tolist() == cdist(test.X[:1], database.X)[0].argsort()[:100].tolist()
    assert labelled[1:].tolist() == shortlist[-10:].tolist()
    assert labels[1:].tolist() == np.where(relevant[labelled[1:]], 1, -1).tolist()
    assert len(candidates) == 100 and not np.isin(candidates, labelled).any()
    fit = OptimalDesign().fit(database.X, queries=test.X[:1]).estimate(labelled, labels)
    assert score(outcome, "map", round=1) == pytest.approx(average_precision_score(relevant, fit))


def test_until_a_negative_is_seen_the_nearest_positive_ranks():
    protocol = RelevanceFeedback(queries=1, rounds=1, batch=2)
    database, test = protocol.divide(DIGITS, TOP)
    relevant, picks = database.y == test.y[0], cdist(test.X[:1], database.X)[0].argsort()[:2]
    assert relevant[picks].all()
    distance = cdist(np.vstack([test.X[:1], database.X[picks]]), database.X).min(axis=0)
    expected = average_precision_score(relevant, -distance)
    assert score(protocol.run(DIGITS, TOP), "map", round=1) == pytest.approx(expected)


def test_a_cold_start_scores_logistic_regression_on_the_picks(monkeypatch):
    protocol = ColdStart(budgets=[1, 40])
    outcome = run_with(Recorder(), protocol, monkeypatch)
    pool, test = protocol.divide(DIGITS, TOP)
    assert cdist(pool.X, test.X).min() > 0
    learner = LogisticRegression(C=100, max_iter=2000).fit(pool.X[-40:], pool.y[-40:])
    assert score(outcome, "accuracy", budget=40) == learner.score(test.X, test.y)
    assert score(outcome, "accuracy", budget=1) == np.mean(test.y == pool.y[-1])


@pytest.mark.parametrize("protocol", [ColdStart(), RelevanceFeedback(queries=1)])
def test_repeated_picks_are_refused(protocol, monkeypatch):
    selector = Recorder()
    selector.select = lambda k, *_: np.zeros(k, int)
    with pytest.raises(InputError, match="10 different row numbers"):
        run_with(selector, protocol, monkeypatch)


def test_what_cannot_work_is_refused():
    with pytest.raises(InputError, match="one class for each row"):
        ColdStart().splits(Dataset(X=X, y=y / 3))
    with pytest.raises(InputError, match="only 300 rows"):
        ColdStart(budgets=[301]).run(DIGITS, TOP)
    with pytest.raises(InputError, match="outnumber"):
        RelevanceFeedback(rounds=33).run(DIGITS, TOP)
    with pytest.raises(InputError, match="Use `vary`"):
        ColdStart().run(DIGITS, Task(tune=[{"ridge": [1, 2]}]))
