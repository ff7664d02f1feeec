"""The multi-label protocols, and their figures on real data."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from privml_cli.algorithms import LRML, SLRM, MIMLkNN, MLkNN, SparseMIML, rescale
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.datasets.sets.planted_labels import load, load_bags
from privml_cli.errors import InputError
from privml_cli.metrics import multilabel
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.regularized.bag_scaling import BagScaling
from privml_cli.protocols.regularized.hidden_entries import HiddenEntries, hide
from privml_cli.protocols.regularized.label_folds import LabelFolds
from privml_cli.protocols.regularized.label_holdout import LabelHoldout

RANKING = ["one_error", "coverage", "ranking_loss", "average_precision"]


def task(estimator, metric="average_precision", split="repeat-0", **more):
    scorer = Scorer(metric, 1, f"{multilabel.__name__}:{metric}", "decision_function")
    return Task(split, f"privml_cli.algorithms:{estimator}", metrics=[scorer], **more)


def on_its_split(name, model, scale):
    data = Request(LocalSet(entry_for(name))).load()
    X, train = rescale(data.X, scale), data.split == "train"
    found, truth = model.fit(X[train], data.y[train]).label(X[~train]), data.y[~train]
    ranking = [getattr(multilabel, metric)(truth, found.scores) for metric in RANKING]
    return [multilabel.entry_error(truth, found.labels), *ranking]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("emotions", [0.2937, 0.4059, 2.4901, 0.2829, 0.6938]),
        ("scene", [0.0989, 0.2425, 0.5686, 0.0931, 0.8512]),
        ("yeast", [0.1980, 0.2345, 6.4144, 0.1715, 0.7585]),
    ],
)
def test_mlknn_gives_its_known_figures(real_data, name, expected):
    real_data(name)
    assert on_its_split(name, MLkNN(k=10), "none") == pytest.approx(expected, abs=5e-5)


def test_mlknn_gives_its_known_figure_after_a_scaler(real_data):
    real_data("emotions")
    data = Request(LocalSet(entry_for("emotions"))).load()
    train = data.split == "train"
    model = make_pipeline(MinMaxScaler(), MLkNN()).fit(data.X[train], data.y[train])
    found = multilabel.average_precision(data.y[~train], model.decision_function(data.X[~train]))
    assert found == pytest.approx(0.7965, abs=5e-5)


@pytest.mark.parametrize(
    ("name", "model", "scale", "expected"),
    [
        ("emotions", LRML(), "min-max", 0.8187),
        ("scene", LRML(), "min-max", 0.8716),
        ("yeast", LRML(), "min-max", 0.7678),
        ("flags", LRML(), "min-max", 0.8195),
        ("medical", LRML(), "tf-idf", 0.7654),
        ("medical", SLRM(), "tf-idf", 0.8515),
    ],
)
def test_ap_is_that_of_an_independent_implementation(real_data, name, model, scale, expected):
    real_data(name)
    assert on_its_split(name, model, scale)[-1] == pytest.approx(expected, abs=0.01)


def test_sparse_miml_beats_miml_knn_on_birds(real_data):
    real_data("miml-birds")
    ours, theirs = (on_its_split("miml-birds", m, "min-max") for m in (SparseMIML(), MIMLkNN(4, 6)))
    assert theirs[0] == pytest.approx(0.0972, abs=5e-5)
    assert ours[0] < theirs[0] and ours[-1] > theirs[-1]


@pytest.mark.parametrize(
    ("protocol", "estimator", "split"),
    [
        (LabelHoldout(), "LRML", "repeat-0"),
        (LabelHoldout(share=0.3), "BinaryRelevance", "repeat-0"),
        (LabelFolds(), "OFMIML", "repeat-0/1"),
    ],
)
def test_test_labels_change_no_answer(protocol, estimator, split):
    data = (load_bags if estimator == "OFMIML" else load)(None, 90, 4, 0.5, 0)
    job = task(estimator, split=split, tune=[{"C": [1, 10]}] * (estimator == "BinaryRelevance"))
    first = protocol.run(data, job).artifacts
    flipped = data.y.copy()
    flipped[first["rows"]] = 1 - flipped[first["rows"]]
    second = protocol.run(replace(data, y=flipped), job).artifacts
    for response in ("decision_function", "predict"):
        np.testing.assert_array_equal(first[response], second[response])


def test_a_share_replaces_the_sets_own_split():
    data, few = load(None, 90, 4, 0.5, 0), LabelHoldout(share=0.1, repeats=3)
    assert (len(LabelHoldout().splits(data)), len(few.splits(data))) == (1, 3)
    assert len(few.run(data, task("MLkNN")).artifacts["rows"]) == 81


@pytest.mark.parametrize("estimator", ["LRML", "SLRM", "MLkNN", "BinaryRelevance"])
def test_random_hidden_entries_cannot_be_recovered(estimator):
    data = load(None, 300, 6, 0.5, 0)
    noise = replace(data, y=(np.random.default_rng(1).random(data.y.shape) < 0.5) * 1.0)
    real, random = (HiddenEntries().run(d, task(estimator, "label_auc")) for d in (data, noise))
    assert real.scores[0][2] > 0.85
    assert random.scores[0][2] == pytest.approx(0.5, abs=0.06)


@given(st.integers(0, 99), st.booleans())
def test_hiding_takes_its_share_of_what_is_known(seed, rows):
    Y = np.asfortranarray([[1.0, 0]] * 8 + [[np.nan] * 2] * 3)
    shown = hide(Y, 0.25, np.random.default_rng(seed), rows)
    assert np.isnan(shown).sum() == 6 + 4
    assert np.isnan(Y).sum() == 6
    assert not rows or np.isnan(shown).all(axis=1).sum() == 3 + 2


def test_scaling_counts_the_distance_matrix_and_leaks_no_copies():
    data = load_bags(None, 100, 4, 0.5, 0)
    data = replace(data, y=np.random.default_rng(0).permutation(data.y))
    outcome = BagScaling(bags=600, instances=3).run(data, task("MarkovMIML"))
    found = {metric: value for metric, _, value in outcome.scores}
    assert found["megabytes"] > 8 * 600**2 / 1e6
    assert found["average_precision"] < 0.85


def test_unsuitable_sets_are_refused():
    data = load(None, 30, 3, 0.5, 0)
    with pytest.raises(InputError, match="targets of 0 and 1"):
        LabelFolds().splits(replace(data, y=data.X))
    with pytest.raises(InputError, match="partly labelled"):
        LabelFolds().splits(replace(data, y=hide(data.y, 0.1, np.random.default_rng(0))))
    with pytest.raises(InputError, match="set of bags"):
        BagScaling().splits(data)


def test_a_users_forest_joins_the_table(privml):
    Path("mine.yaml").write_text(
        "extends: regularized.multilabel\nid: mine\nmethods:\n"
        "  forest: {estimator: 'sklearn.ensemble:ExtraTreesClassifier', params: {n_estimators: 9}}"
    )
    cells = privml("run", "mine.yaml", "--json", "--jobs", 1).json["cells"]
    precision = {cell["method"]: cell["mean"] for cell in cells if cell["metric"] == "ap"}
    assert precision["forest"] == pytest.approx(precision["lrml"], abs=0.1)
