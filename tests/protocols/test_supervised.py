from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.cross_validation import CrossValidation
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.splits import fold_maker
from privml_cli.protocols.core.task import Scorer, Task

RMSE = Scorer("rmse", -1, "privml_cli.metrics.prediction:rmse")
NET = "privml_cli.algorithms.aesthetics.attribute_net:AttributeNet"


def rows(n=80, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 6))
    y = X.sum(axis=1) + rng.normal(0, 3, n)
    return Dataset(X=X, y=y, X_priv=rng.normal(size=(n, 2)), groups=rng.integers(0, 20, n))


@pytest.mark.parametrize(
    ("protocol", "split"),
    [
        (Holdout(missing_rate=0.4, standardize=True), "repeat-0"),
        (Holdout(pi="shuffled", labelled=20, unlabelled="keep"), "repeat-1"),
        (CrossValidation(inner_folds=1), "repeat-0/2"),
    ],
)
def test_the_test_rows_labels_and_pi_change_no_prediction(protocol, split):
    data = rows()
    params = {"epochs": 2, "adversarial_weight": 0.1, "reconstruction_weight": 0.1}
    task = Task(split, NET, params, [{"hidden": [4, 8]}], metrics=[RMSE])
    first = protocol.run(data, task).artifacts
    y, X_priv = data.y.copy(), data.X_priv.copy()
    y[first["rows"]], X_priv[first["rows"]] = 1e3, -1e3
    second = protocol.run(replace(data, y=y, X_priv=X_priv), task).artifacts
    assert np.array_equal(first["predict"], second["predict"])
    is_train = ~np.isin(np.arange(len(y)), first["rows"])
    X_priv[is_train] = X_priv[is_train][::-1]
    third = protocol.run(replace(data, X_priv=X_priv), task).artifacts
    assert not np.array_equal(first["predict"], third["predict"])


def test_tuning_equals_scikit_learns_on_the_same_folds():
    data, alphas = rows(), [0.01, 3, 10, 30, 1000]
    task = Task("repeat-0", "sklearn.linear_model:Ridge", {}, [{"alpha": alphas}], metrics=[RMSE])
    found = Holdout().run(data, task).artifacts
    train = data.take(np.setdiff1d(np.arange(len(data)), found["rows"]))
    made = fold_maker(train).folds(3, task.rng(task.split, "tuning"))
    folds = [(np.flatnonzero(fold.train), np.flatnonzero(fold.test)) for fold in made]
    search = GridSearchCV(
        Ridge(), {"alpha": alphas}, cv=folds, scoring="neg_root_mean_squared_error"
    )
    assert found["predict"] == pytest.approx(
        search.fit(train.X, train.y).predict(data.X[found["rows"]])
    )


@given(st.integers(0, 1000))
def test_groups_stay_on_one_side_and_folds_cover_every_row_once(seed):
    data, protocol = rows(seed=seed), CrossValidation()
    tests = [protocol.partition(data, Task(s, seed=seed)) == "test" for s in protocol.splits(data)]
    assert np.all(np.sum(tests, axis=0) == 1)
    for is_test in [*tests, Holdout().partition(data, Task(seed=seed)) == "test"]:
        assert not set(data.groups[is_test]) & set(data.groups[~is_test])


@given(st.integers(0, 1000))
def test_classes_keep_their_proportions(seed):
    data = Dataset(y=np.repeat([0, 1], [90, 10]), classes=("a", "b"))
    folds = fold_maker(data).folds(5, np.random.default_rng(seed))
    assert {fold.test[90:].sum() for fold in folds} <= {1, 2, 3}


def test_masks_are_nested_and_shuffling_keeps_them():
    data, every = rows(), np.arange(80)
    few, many, shuffled = (
        Holdout(**options).training_set(data, every, Task()).X_priv
        for options in (
            {"missing_rate": 0.2},
            {"missing_rate": 0.6},
            {"missing_rate": 0.6, "pi": "shuffled"},
        )
    )
    assert [np.isnan(X_priv[:, 0]).sum() for X_priv in (few, many)] == [16, 48]
    assert np.isnan(many[np.isnan(few)]).all()
    assert np.array_equal(np.isnan(many), np.isnan(shuffled))
    assert np.array_equal(np.sort(many, axis=0), np.sort(shuffled, axis=0), equal_nan=True)
    assert not np.array_equal(many, shuffled, equal_nan=True)


def test_rows_without_a_label_are_never_tested():
    data = rows()
    data.y[:30] = np.nan
    data.X[::7, 0] = np.nan
    found = Holdout().run(data, Task("s", "sklearn.linear_model:Ridge", metrics=[RMSE]))
    assert found.artifacts["rows"].min() >= 30
    assert np.isfinite(found.scores[0][2])
