"""Each learner against scikit-learn or a generic solver."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.linear_model import ElasticNet, LogisticRegression, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from privml_cli.algorithms.ensemble import forest, paths, stack
from privml_cli.algorithms.ensemble.boosting import boosted_member
from privml_cli.algorithms.ensemble.design import Inputs, learn_design
from privml_cli.algorithms.ensemble.problem import Targets

rng = np.random.default_rng(0)
X = rng.normal(size=(60, 4))
y = X @ [1.0, -2, 0, 0] + rng.normal(size=60)


def posed(X, Y, weights=None, units=None):
    weights = np.ones(len(X)) if weights is None else weights / weights.mean()
    targets = Targets(Y.reshape(len(X), -1), weights, units)
    return stack.pose(Inputs(learn_design(X, []), X), targets, np.random.default_rng(0))


def trace(F, weights):
    return weights @ np.square(F - np.average(F, axis=0, weights=weights)).sum(axis=1)


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(6, 14), st.integers(1, 20), st.integers(0, 99))
def test_ridge_leaves_each_weighted_row_out_exactly(rows, columns, seed):
    rng = np.random.default_rng(seed)
    F, y, weights = rng.normal(size=(rows, columns)), rng.normal(size=rows), rng.random(rows) + 0.2
    problem = posed(F, y, weights)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "RIDGE_PENALTIES", np.array([0.05]))
        fit = paths.ridge(F, problem)
    weights = problem.targets.weights
    peer = Ridge(0.05 * trace(F, weights))
    left_out = cross_val_predict(peer, F, y, cv=LeaveOneOut(), params={"sample_weight": weights})
    assert np.allclose(fit.left_out[:, 0], left_out)
    assert np.allclose(fit.coef[:, 0], peer.fit(F, y, weights).coef_)


def test_ridge_and_the_elastic_net_leave_groups_out_whole(monkeypatch):
    monkeypatch.setattr(paths, "RIDGE_PENALTIES", np.array([0.05]))
    monkeypatch.setattr(paths, "LASSO_PENALTIES", np.array([0.1]))
    problem = posed(X, y, units=np.arange(60) // 6)
    folds = [(np.flatnonzero(f.train), np.flatnonzero(f.test)) for f in problem.folds]
    assert all(not set(train // 6) & set(test // 6) for train, test in folds)
    for ours, peer in [
        (paths.ridge, Ridge(0.05 * trace(X, np.ones(60)))),
        (paths.elastic_net, ElasticNet(0.1 * abs((y - y.mean()) @ X).max() / 60, l1_ratio=0.9)),
    ]:
        expected = cross_val_predict(peer, X, y, cv=folds)
        assert np.allclose(ours(X, problem).left_out[:, 0], expected, atol=0.02)


@pytest.mark.parametrize("units", [None, np.arange(60) // 3])
def test_logistic_regression_and_its_step_of_leaving_out(monkeypatch, units):
    monkeypatch.setattr(paths, "LOGISTIC_PENALTIES", np.array([0.02]))
    problem = posed(X, np.column_stack([y < 0, y >= 0]).astype(float), units=units)
    fit, peer = paths.logistic(X, problem), LogisticRegression(C=1 / (0.02 * trace(X, np.ones(60))))
    assert np.allclose(fit.coef[:, 0], peer.fit(X, y >= 0).coef_[0], atol=0.02)
    folds = [(np.flatnonzero(f.train), np.flatnonzero(f.test)) for f in problem.folds]
    cv = LeaveOneOut() if units is None else folds
    exact = cross_val_predict(peer, X, y >= 0, cv=cv, method="predict_proba")
    assert abs(fit.left_out - exact).max() < 0.25 * abs(peer.predict_proba(X) - exact).max()


def test_the_stored_forest_answers_as_scikit_learns_trees_and_has_no_leaf_of_one_row(monkeypatch):
    trees, grow = [], forest._grown
    monkeypatch.setattr(forest, "SHRINKAGES", np.zeros(1))
    monkeypatch.setattr(forest, "_grown", lambda *given: trees.extend(grow(*given)) or trees)
    problem = posed(X, y)
    new = Inputs(problem.inputs.design, rng.normal(size=(50, 4)))
    answers = forest.forest_member(problem).predictor.predict(new)
    expected = np.mean([tree.predict(new.tamed.astype(np.float32)) for tree in trees], axis=0)
    assert np.allclose(answers, expected, atol=1e-5)
    assert min(tree.n_node_samples.min() for tree in trees) == 2


@pytest.mark.parametrize("learn", [forest.forest_member, lambda p: boosted_member(p, 0.5)])
def test_trees_cannot_recall_a_group_that_they_left_out(learn):
    rng, units = np.random.default_rng(1), np.arange(400) // 10
    X, y = rng.normal(size=(40, 3))[units], rng.normal(size=40)[units]
    mixed, apart = (posed(X, y, units=own) for own in (None, units))
    assert mixed.targets.error(learn(mixed).left_out) < 0.3 * y.var()
    assert apart.targets.error(learn(apart).left_out) > 0.8 * y.var()


@settings(max_examples=10, derandomize=True, deadline=None)
@given(st.integers(0, 999))
def test_the_blend_is_the_minimum_that_a_generic_solver_finds(seed):
    rng = np.random.default_rng(seed)
    answers = y[:, None] + rng.normal(size=(4, 60, 1)) * rng.uniform(0.5, 2, (4, 1, 1))
    targets = Targets(y[:, None], np.ones(60))
    errors = targets.error(answers)
    prior = errors**-4.0 / np.sum(errors**-4.0)

    def objective(w):
        pull = 20 / 60 * errors.min() * np.square(w - prior).sum()
        return targets.error(np.tensordot(w, answers, 1)) + pull

    total = {"type": "eq", "fun": lambda w: w.sum() - 1}
    expected = minimize(objective, prior, bounds=[(0, 1)] * 4, constraints=total, tol=1e-12).x
    assert np.allclose(stack.blend_weights(answers, targets), expected, atol=2 * stack.LEAST_WEIGHT)
