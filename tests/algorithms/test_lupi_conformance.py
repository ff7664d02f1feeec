"""scikit-learn's estimator checks. They know nothing of `X_priv`, so a subclass supplies it."""

import numpy as np
import pytest
from sklearn.utils.estimator_checks import check_estimator

from privml_cli import algorithms

NAMES = [
    "SVRPlus",
    "VSVRPlus",
    "SVMPlus",
    "KRRPlus",
    "DistilledRegressor",
    "DistilledClassifier",
    "PrivilegedWeighting",
]


def fit(self, X, y):
    rows = X.shape[0] if hasattr(X, "shape") else len(np.asarray(X))
    return super(type(self), self).fit(X, y, X_priv=np.sin(np.arange(rows)))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("name", NAMES)
def test_estimator_checks(name, monkeypatch):
    supplied = type("Supplied", (getattr(algorithms, name),), {"fit": fit})
    monkeypatch.setattr(supplied, "__module__", algorithms.__name__)
    monkeypatch.setitem(vars(algorithms), "Supplied", supplied)
    results = check_estimator(supplied(), on_fail=None)
    assert len(results) > 40
    assert not {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_plain_ridge_passes_as_it_is():
    check_estimator(algorithms.KRR())
