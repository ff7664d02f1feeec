import json
import pickle
import zipfile
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

from privml_cli import Model, load_model
from privml_cli.errors import InputError
from privml_cli.inputs.schema import Schema

PATH = Path("model.privml")


def test_a_model_comes_back_whole():
    X = np.random.default_rng(0).normal(size=(20, 3))
    fitted = make_pipeline(StandardScaler(), Ridge(2.0)).fit(X, X[:, 0])
    about = {"names": ("a", "é"), "by": {1: [np.float32(0.5), None, float("inf")]}}
    Model("regression", fitted, Schema.of_matrix(X), ["y"], about=about).save(PATH)
    model = load_model(PATH)
    assert np.array_equal(model.predict(X)["y"], fitted.predict(X))
    assert model.about == about


def test_an_estimator_that_needs_a_pickle_keeps_the_old_file():
    PATH.write_text("old")
    with pytest.raises(InputError, match="cannot hold a DecisionTreeRegressor"):
        Model("regression", DecisionTreeRegressor(), Schema({}), ["y"]).save(PATH)
    assert PATH.read_text() == "old"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "Upgrade privml"),
        ({"estimator": {"class": "Popen", "params": {}, "fitted": {}}}, "not a privml model"),
        ({"estimator": {"class": "laplacian", "params": {}, "fitted": {}}}, "not a privml model"),
    ],
)
def test_other_manifests_are_refused(change, message):
    with zipfile.ZipFile(PATH, "w") as archive:
        manifest = {"format": 1, "chapter": "vsvr", "about": None, "estimator": None} | change
        archive.writestr("model.json", json.dumps(manifest))
    with pytest.raises(InputError, match=message):
        load_model(PATH)


def test_a_pickle_is_refused():
    PATH.write_bytes(pickle.dumps(Ridge()))
    with pytest.raises(InputError, match="not a privml model"):
        load_model(PATH)
