from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_digits
from sklearn.semi_supervised import LabelSpreading

from privml_cli.algorithms import RankExpansion
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.weak.expansion_quality import ExpansionQuality
from privml_cli.protocols.weak.few_labels import FewLabels

ACCURACY = [Scorer("accuracy", function="privml_cli.metrics.prediction:accuracy")]


@pytest.fixture(scope="module")
def digits():
    X, y = load_digits(return_X_y=True)
    return Dataset(X=X[:400], y=y[:400], classes=tuple("0123456789"))


def score(protocol, data, estimator, fold=0, **params):
    task = Task(f"fold-{fold}", estimator, params, metrics=ACCURACY)
    return protocol.run(data, task).scores[0][2]


def test_each_fold_labels_the_next_stretch_of_every_class():
    data = Dataset(X=np.zeros((60, 1)), y=np.arange(60) // 20, classes=tuple("abc"))
    assert np.flatnonzero(FewLabels().given_labels(data)[3] >= 0).tolist() == [6, 7, 26, 27, 46, 47]
    with pytest.raises(InputError, match="Class 'a' has 20 items, too few for 30 folds"):
        FewLabels(folds=30).splits(data)


def test_a_scikit_learn_method_sees_the_unlabelled_items_and_is_scored_on_them(digits):
    protocol = FewLabels(unlabelled="keep")
    given = protocol.given_labels(digits)[2]
    expected = (LabelSpreading(gamma=0.02).fit(digits.X, given).transduction_ == digits.y)[
        given < 0
    ]
    ours = score(protocol, digits, "sklearn.semi_supervised:LabelSpreading", 2, gamma=0.02)
    assert ours == expected.mean()


def test_items_without_a_true_label_are_not_scored(digits):
    partly = replace(digits, y=np.where(np.arange(400) < 300, digits.y, np.nan))
    vote = "privml_cli.algorithms:OPFClassifier"
    assert score(FewLabels(), partly, vote) == score(FewLabels(), digits.take(np.arange(300)), vote)


def test_imbalance_thins_out_classes_and_keeps_the_labels(digits):
    protocol = FewLabels(imbalance=10)
    given = protocol.given_labels(digits)[0]
    data, kept = protocol._thinned(digits, given, np.random.default_rng(0))
    sizes = np.bincount(data.y[kept < 0])
    assert sizes.max() > 5 * sizes.min()
    assert np.array_equal(kept[kept >= 0], given[given >= 0])


def test_the_papers_threshold_has_the_best_f_beta_on_the_test_labels(digits):
    protocol = ExpansionQuality(first=2, k=20)
    found = {name: value for name, _, value in protocol.run(digits, Task()).scores}

    def f_beta(given, threshold):
        fitted = RankExpansion(measure="rbo", threshold=threshold, k=20).fit(digits.X, given)
        right = np.sum(fitted.expanded_ & (fitted.labels_ == digits.y))
        return (1 + 0.15**2) * right / (0.15**2 * np.sum(given < 0) + fitted.expanded_.sum())

    folds = protocol.given_labels(digits)[:2]
    means = {n / 20: np.mean([f_beta(given, n / 20) for given in folds]) for n in range(1, 20)}
    assert found == pytest.approx(
        {"threshold": max(means, key=means.get), "f_beta": max(means.values())}
    )


def test_the_threshold_table_draws_its_figures(privml):
    privml("run", "weak.thresholds", "--quick", "--set", "vary.measure=[intersection, rbo]", "-j1")
    assert len(list(Path("tables").glob("weak.thresholds.*.png"))) == 3


def test_the_21_published_flower_cells_follow_from_the_photos_alone(privml, real_data, monkeypatch):
    shared = real_data("flowers17")
    Path("data/flowers17").mkdir(parents=True)
    Path("data/flowers17/jpg").symlink_to(shared / "jpg")
    monkeypatch.setenv("PRIVML_DATA", str(Path("data").absolute()))
    cells = []
    for table in ("weak.table1", "weak.knn", "weak.svm"):
        only_acc = ["--set", "datasets=[{name: flowers17, features: acc}]"]
        only_acc += ["--set", "methods.label-free=null"]
        cells += privml("run", table, *only_acc, "--json", "--jobs", 1).json["cells"]
    assert [cell["verdict"] for cell in cells] == ["matches"] * 21
    for cell in cells:
        allowed = {None: 0.05, "kendall": 0.6}.get(cell["setting"].get("measure"), 0.25)
        assert abs(cell["mean"] - cell["published"]) <= allowed
    if (stored := shared / "features" / "acc.npz").exists():
        ours = Request(LocalSet(entry_for("flowers17")), "acc").load()
        assert np.array_equal(ours.X, np.load(stored)["X"])


def test_a_distance_matrix_gives_the_figures_of_an_independent_implementation(real_data):
    real_data("mpeg7")
    data, folds = Request(LocalSet(entry_for("mpeg7"))).load(), range(10)
    plain = [score(FewLabels(), data, "privml_cli.algorithms:OPFClassifier", f) for f in folds]
    expansion = {"measure": "jaccard_k", "threshold": 0.4, "k": 20}
    expanded = [
        score(FewLabels(), data, "privml_cli.algorithms:RankExpansion", fold, **expansion)
        for fold in folds
    ]
    assert 100 * np.mean([plain, expanded], axis=1) == pytest.approx([74.99, 80.83], abs=0.1)
