from dataclasses import replace

import numpy as np
import pytest
import torch
from sklearn.base import clone
from sklearn.model_selection import cross_val_score

from privml_cli.algorithms import MultiLabelRanker
from privml_cli.algorithms.ranking.networks import RECIPES, resnet18
from privml_cli.datasets.sets import ranked_features
from privml_cli.storage.models import read_model_file, write_model_file

DATA = ranked_features.load(None)
TRAIN, TEST = (DATA.take(DATA.split == part) for part in ("train", "test"))


def patches(count):
    """Images in which each colour's brightness is its label's significance."""
    rng = np.random.default_rng(count)
    ranks = rng.integers(0, 4, (count, 3))
    return (ranks[:, None, None] * 70 + rng.integers(0, 30, (count, 16, 16, 3))).astype("u1"), ranks


@pytest.mark.parametrize("method", ["gmlr", "lsep", "crpc"])
def test_every_method_learns_the_order(method):
    ranker = MultiLabelRanker(method, random_state=0).fit(TRAIN.X, TRAIN.y)
    assert ranker.score(TEST.X, TEST.y) > 0.75
    assert (ranker.rank(TEST.X).deviations is not None) == (method == "gmlr")


def test_a_weak_ranker_never_sees_the_order():
    ranker = MultiLabelRanker(strong=False, epochs=2, random_state=0)
    answers = [clone(ranker).fit(TRAIN.X, y).predict(TEST.X) for y in (TRAIN.y, TRAIN.y > 0)]
    np.testing.assert_array_equal(*answers)


def test_the_units_of_features_do_not_matter():
    ranker, units = MultiLabelRanker(epochs=2, random_state=0), np.logspace(-3, 3, 24)
    answers = [clone(ranker).fit(TRAIN.X * u, TRAIN.y).predict(TEST.X * u) for u in (1, units)]
    np.testing.assert_allclose(*answers, atol=1e-3)


def test_it_works_in_scikit_learns_tools():
    ranker = MultiLabelRanker(epochs=5, learning_rate=0.01, random_state=0)
    assert cross_val_score(ranker, DATA.X, DATA.y, cv=2).min() > 0.6


def test_it_learns_from_images_and_survives_a_model_file(tmp_path):
    ranker = MultiLabelRanker(epochs=10, batch_size=32, random_state=0).fit(*patches(256))
    images, ranks = patches(100)
    assert ranker.score(images, ranks) > 0.7
    write_model_file(tmp_path / "m", {"estimator": ranker})
    loaded = read_model_file(tmp_path / "m")[1]["estimator"]
    np.testing.assert_array_equal(loaded.predict(images.astype(float)), ranker.predict(images))
    with pytest.raises(ValueError, match="shape"):
        ranker.predict(images[..., 0])


def test_resnet18_has_the_published_size():
    network = resnet18(3, 20)
    assert sum(parameter.numel() for parameter in network.trunk.parameters()) == 11_176_512
    assert network(torch.zeros(2, 3, 32, 32)).shape == (2, 20)


def test_validation_keeps_the_best_epoch(monkeypatch):
    recipe = replace(RECIPES["perceptron"], epoch_decay=0.99, validation=0.5, learning_rate=0.01)
    monkeypatch.setitem(RECIPES, "perceptron", recipe)
    noise = np.random.default_rng(0).permutation(TRAIN.y[:64])
    short, overfitted = (
        MultiLabelRanker(epochs=epochs, random_state=0).fit(TRAIN.X[:64], noise)
        for epochs in (20, 60)
    )
    assert overfitted.diagnostics_["ranking"] < short.diagnostics_["ranking"]
    np.testing.assert_array_equal(short.predict(TEST.X), overfitted.predict(TEST.X))


@pytest.mark.parametrize(
    ("params", "y", "message"),
    [
        ({"method": "svm"}, TRAIN.y, "method"),
        ({"network": "small"}, TRAIN.y, "perceptron"),
        ({"epochs": 0}, TRAIN.y, "epochs"),
        ({}, -TRAIN.y, "Negative"),
        ({}, TRAIN.y[1:], "inconsistent"),
        ({}, TRAIN.y * np.nan, "NaN"),
    ],
)
def test_bad_input_is_refused(params, y, message):
    with pytest.raises(ValueError, match=message):
        MultiLabelRanker(**params).fit(TRAIN.X, y)
