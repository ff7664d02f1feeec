from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics import multilabel, ranking
from privml_cli.protocols.active.cold_start import ColdStart
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.cross_validation import CrossValidation
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.regularized.hidden_entries import HiddenEntries

RMSE = Scorer("rmse", -1, "privml_cli.metrics.prediction:rmse")
FITS = []


class Spy:
    def __init__(self, level=0):
        self.level = level

    def fit(self, X, y, time, categorical, priv_categorical):
        self.seen = {"X": X, "time": time, "codes": (categorical, priv_categorical)}

    def predict(self, X):
        FITS.append(self.seen | {"tested": X})
        return np.full(len(X), self.level)


def rows(count=200, **more):
    X = np.random.default_rng(0).normal(size=(count, 3))
    return Dataset(X=X, y=X.sum(axis=1), **more)


@given(st.integers(0, 1000))
def test_a_mean_over_items_has_the_block_scores_that_rescoring_gives(seed):
    rng = np.random.default_rng(seed)
    truth, scores = rng.random((50, 3)) < 0.4, rng.random((50, 3))
    blocks = Blocks.of(rows(100), Task(seed=seed)).take(np.arange(50))
    slow = blocks.scores(lambda *pair: multilabel.coverage(*pair), truth, scores)
    assert blocks.scores(multilabel.coverage, truth, scores) == pytest.approx(slow)
    kept = blocks.numbers != 4
    assert slow[5] == multilabel.coverage(truth[kept], scores[kept])


def test_blocks_are_whole_groups_or_runs_in_time_among_the_tested_rows():
    tested = np.arange(200) >= 160
    blocks = Blocks.of(rows(groups=np.arange(200) // 8), Task(), tested)
    assert blocks.count == 5 and not np.ptp(blocks.numbers[tested].reshape(5, 8), axis=1).any()
    blocks = Blocks.of(rows(time=np.arange(200)), Task(), tested)
    assert np.array_equal(blocks.numbers[tested], np.arange(40) // 2)


@pytest.mark.parametrize(
    ("protocol", "share"),
    [
        (Holdout(), 0.75),
        (Holdout(train_rows=30), 30 / 200),
        (Holdout(labelled=20, unlabelled="keep"), 20 / 200),
        (CrossValidation(), 3 / 4),
    ],
)
def test_the_share_of_training_rows_in_common(protocol, share):
    assert protocol.shared_rows(rows()) == pytest.approx(share, abs=0.015)
    assert Holdout().shared_rows(rows(split=np.resize(["train", "test"], 200))) == 0


@pytest.mark.parametrize("protocol", [Holdout(repeats=1), CrossValidation(folds=3)])
def test_no_fit_sees_the_future_in_tuning_or_among_unlabelled_rows(protocol):
    time = np.random.default_rng(0).permutation(200) // 4
    data = rows(time=time)
    data.X[:, 0], data.y[::5] = time, np.nan
    protocol = protocol.model_copy(update={"unlabelled": "keep"})
    FITS.clear()
    for split in (splits := protocol.splits(data)):
        protocol.run(data, Task(split, f"{__name__}:Spy", {}, [{"level": [0, 1]}], metrics=[RMSE]))
    assert len(FITS) == 7 * len(splits)
    assert all(fit["time"].max() < fit["tested"][:, 0].min() for fit in FITS)


def test_an_estimator_of_categories_gets_raw_columns_and_their_places():
    data = rows(X_priv=np.ones((200, 3)), priv_names=tuple("abc"))
    data = replace(data, categorical=(1,), priv_categorical=(0, 2))
    data.X[::2, 1] = np.nan
    protocol = Holdout(pi="oracle", privileged=["b", "c"], standardize=True)
    protocol.run(data, Task("repeat-0", f"{__name__}:Spy", metrics=[RMSE]))
    assert FITS[-1]["codes"] == ((1, 4), (1,))
    assert np.isnan(FITS[-1]["X"][:, 1]).any() and np.all(FITS[-1]["X"][:, 4] == 1)


@pytest.mark.parametrize("classifier", [LogisticRegression(), LinearSVC()])
def test_a_class_that_training_lacks_gets_the_lowest_score(classifier):
    data = replace(rows(), y=2 * (rows().y > 0), classes=tuple("abc"))
    scores = respond(classifier.fit(data.X, data.y), Scorer("auc", response="class_scores"), data)
    assert np.array_equal(scores.argmax(axis=1), classifier.predict(data.X))
    assert np.all(scores.argmin(axis=1) == 1)


def test_a_classifier_ranks_labels_by_its_probabilities():
    X = np.random.default_rng(0).normal(size=(400, 6))
    ranks = np.maximum(X.argsort().argsort() + 1 - (X < -0.5).sum(axis=1, keepdims=True), 0)
    scorer = Scorer("tau_b", 1, "privml_cli.metrics.ranking:tau_b")
    params = {"n_estimators": 20, "random_state": 0}
    task = Task("repeat-0", "sklearn.ensemble:RandomForestClassifier", params, metrics=[scorer])
    outcome = Holdout().run(Dataset(X=X, y=ranks), task)
    tested = np.isin(np.arange(400), outcome.artifacts["rows"])
    forest = RandomForestClassifier(**params).fit(X[~tested], ranks[~tested])
    votes = np.array([tree.predict(X[tested]) for tree in forest.estimators_])
    clear = np.mean(votes > 0, axis=0) != 0.5
    expected = votes.mean(axis=0) * (np.mean(votes > 0, axis=0) > 0.5)
    assert outcome.artifacts["ranks"][clear] == pytest.approx(expected[clear])
    assert outcome.scores[0][2] > ranking.tau_b(ranks[tested], forest.predict(X[tested]))


def test_cold_start_reads_whole_numbers_as_classes():
    named = replace(rows(), y=1 * (rows().y > 0), classes=("a", "b"))
    numbered = replace(named, y=5.0 * named.y - 1, classes=())
    scorer = Scorer("accuracy", 1, "privml_cli.metrics.prediction:accuracy")
    task = Task("repeat-0", "privml_cli.algorithms:OptimalDesign", metrics=[scorer])
    protocol = ColdStart(budgets=[10])
    assert protocol.splits(numbered) == protocol.splits(named)
    assert protocol.run(numbered, task).scores == protocol.run(named, task).scores


class Peeker:
    """Answers each entry from the other half of the rows, which are their copies."""

    def fit(self, X, Y):
        self.answers = np.nan_to_num(np.roll(Y, len(Y) // 2, axis=0), nan=0.5)

    def predict(self, X):
        return self.answers

    decision_function = predict


def test_a_hidden_entry_is_not_scored_where_a_copy_shows_it():
    data = replace(rows(), y=1.0 * (rows().X > 0)).take(np.tile(np.arange(200), 2))
    scorer = Scorer("auc", 1, "privml_cli.metrics.multilabel:pooled_auc")
    outcome = HiddenEntries().run(data, Task("repeat-0", f"{__name__}:Peeker", metrics=[scorer]))
    assert outcome.scores[0][2] == 0.5
