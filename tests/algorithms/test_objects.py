import numpy as np
import pytest
import sklearn
from hypothesis import given
from hypothesis import strategies as st
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVR, LinearSVC

from benchmarks.objects_qp import qp_objective
from privml_cli.algorithms import (
    GradedMultiLabelSVR,
    MultiLabelSVR,
    OneAgainstRest,
    OrdinalMultiLabelSVR,
)
from privml_cli.algorithms.objects.pairs import pairs_within_columns, pairs_within_rows
from privml_cli.metrics.retrieval import mean_ap


def scenes(seed=0, n=40, d=5, classes=4, unknown=0.0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    Y = 1.0 * (X @ rng.normal(size=(d, classes)) + rng.normal(size=(n, classes)) > 0)
    Y[rng.random(Y.shape) < unknown] = np.nan
    return X, Y, np.where(Y == 1, rng.integers(4, size=Y.shape), np.nan)


@given(
    seed=st.integers(0, 999),
    d=st.sampled_from([3, 8, 60]),
    C=st.sampled_from([0.03, 0.5, 10]),
    epsilon=st.sampled_from([0, 0.3, 0.8]),
    power=st.sampled_from([1, 2]),
    C_order=st.sampled_from([0.05, 1]),
    margin=st.sampled_from([0, 0.2, 1]),
)
def test_the_objective_is_a_generic_solvers_and_the_gap_is_true(seed, d, **params):
    X, Y, Z = scenes(seed, n=25, d=d, unknown=0.1)
    optimum = qp_objective(X, Y, Z, **params)
    exact = OrdinalMultiLabelSVR(**params, tol=5e-6, max_iter=50_000).fit(X, Y, X_priv=Z)
    assert exact.objective_ == pytest.approx(optimum, rel=1e-5)
    rough = OrdinalMultiLabelSVR(**params, tol=0.05).fit(X, Y, X_priv=Z)
    assert rough.objective_ * (1 - rough.gap_) <= optimum * (1 + 1e-6)


def test_the_stored_weights_have_the_reported_objective():
    X, Y, Z = scenes()
    model = OrdinalMultiLabelSVR(C=2, C_order=3, margin=0.4).fit(X + 5, Y, X_priv=Z)
    F = model.decision_function(X + 5)
    tubes = np.maximum(np.abs(F - (2 * Y - 1)) - 0.5, 0)
    pairs = np.maximum(0.4 - F[:, :, None] + F[:, None, :], 0)[Z[:, :, None] > Z[:, None, :]]
    value = np.sum(model.coef_**2) / 2 + 2 * np.sum(tubes**2) + 3 * pairs.sum()
    assert (model.objective_, model.n_pairs_) == (pytest.approx(value), len(pairs))


def test_without_pairs_it_is_libsvms_svr_or_ridge():
    X, Y, Z = scenes()
    ours = OrdinalMultiLabelSVR(1, 0.3, 1, C_order=0, tol=1e-7, max_iter=50_000).fit(X, Y, X_priv=Z)
    theirs = [SVR(kernel="linear", epsilon=0.3, tol=1e-8).fit(X, 2 * y - 1).coef_[0] for y in Y.T]
    np.testing.assert_allclose(ours.coef_, theirs, atol=1e-3)
    ridge = MultiLabelSVR(C=2, epsilon=0, tol=1e-12).fit(X, Y)
    expected = Ridge(alpha=1 / 4).fit(X, 2 * Y - 1).predict(X)
    np.testing.assert_allclose(ridge.decision_function(X), expected, atol=1e-5)


def test_the_graded_model_is_ridge_on_graded_targets():
    X, Y, Z = scenes()
    targets = 2 * Y - 1 + 0.5 * np.nan_to_num((Z - np.nanmean(Z, 0)) / np.nanstd(Z, 0))
    ours = GradedMultiLabelSVR(epsilon=0, slope=0.5, tol=1e-12).fit(X, Y, X_priv=Z)
    np.testing.assert_allclose(ours.coef_, Ridge().fit(X, targets).coef_, atol=1e-5)


def test_only_the_order_of_present_objects_counts():
    X, Y, Z = scenes()
    first = OrdinalMultiLabelSVR().fit(X, Y, X_priv=Z)
    second = OrdinalMultiLabelSVR().fit(X, Y, X_priv=np.nan_to_num(np.exp(Z), nan=99))
    reverse = OrdinalMultiLabelSVR().fit(X, Y, X_priv=-Z)
    np.testing.assert_array_equal(first.coef_, second.coef_)
    assert np.abs(first.coef_ - reverse.coef_).max() > 0.01


@given(st.integers(0, 999))
def test_pairs(seed):
    Z = scenes(seed)[2]
    photo, a, b = np.nonzero(Z[:, :, None] > Z[:, None, :])
    expected = np.column_stack([4 * photo + a, 4 * photo + b])
    assert sorted(pairs_within_rows(Z).tolist()) == sorted(expected.tolist())
    first, second = pairs_within_columns(Z, np.random.default_rng(0)).T
    assert len(first) and (first % 4 == second % 4).all() and (Z.flat[first] > Z.flat[second]).all()


def test_a_path_equals_separate_fits_and_a_search_slices_the_importances():
    X, Y, Z = scenes(n=60)
    settings = [{"C": 0.1}, {"C": 3, "order": "photos"}]
    path = OrdinalMultiLabelSVR().fit_path(X, Y, settings, X_priv=Z)
    for fitted, setting in zip(path, settings, strict=True):
        alone = OrdinalMultiLabelSVR(**setting).fit(X, Y, X_priv=Z)
        np.testing.assert_array_equal(fitted.coef_, alone.coef_)
    scorer = make_scorer(mean_ap, response_method="decision_function")
    with sklearn.config_context(enable_metadata_routing=True):
        search = GridSearchCV(OrdinalMultiLabelSVR(), {"C": [0.1, 1]}, scoring=scorer, cv=2)
        assert search.fit(X, Y, X_priv=Z).best_score_ > 0.8


@pytest.mark.parametrize("model", [MultiLabelSVR(), OneAgainstRest(LinearSVC())])
def test_unknown_labels_cost_nothing_and_one_sided_classes_are_constant(model):
    X, Y, _ = scenes()
    Y[:10], Y[10:, 0], Y[10:, 1] = np.nan, 0, 1
    scores = sklearn.clone(model).fit(X, Y).decision_function(X)
    np.testing.assert_allclose(
        scores[:, 2:], model.fit(X[10:], Y[10:]).decision_function(X)[:, 2:], atol=0.03
    )
    assert (model.predict(X)[:, :2] == [0, 1]).all()


def test_misuse_is_refused_and_an_early_stop_warns():
    X, Y, Z = scenes()
    for params, importance, message in [
        ({}, None, "needs privileged information"),
        ({}, Z[:, :2], "each of y's 4 classes"),
        ({"order": "tags"}, Z, "order must be"),
        ({"epsilon": 1}, Z, "epsilon"),
    ]:
        with pytest.raises(ValueError, match=message):
            OrdinalMultiLabelSVR(**params).fit(X, Y, X_priv=importance)
    with pytest.warns(ConvergenceWarning):
        MultiLabelSVR(max_iter=1).fit(X, Y)
