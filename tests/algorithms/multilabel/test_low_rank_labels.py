"""LRML and SLRM against generic solvers and closed forms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.spatial.distance import cdist
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV

from privml_cli.algorithms import LRML, SLRM
from privml_cli.algorithms.multilabel.solvers import shrink_singular_values
from privml_cli.datasets.sets.planted_labels import load
from privml_cli.metrics.multilabel import pooled_auc


def problem(rows=30, width=4, hidden=0.3):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, width))
    Y = (X[:, :2] @ rng.normal(size=(2, 5)) + rng.normal(size=(rows, 5)) > 0).astype(float)
    Y[rng.random(Y.shape) < hidden] = np.nan
    Y[-5:] = np.nan
    return X, Y


def dense_laplacian(X, k):
    d = cdist(X, X) + np.diag(np.full(len(X), np.inf))
    reach = np.sort(d, axis=1)[:, k - 1]
    W = np.exp(-4 * d**2 / np.outer(reach, reach)) * (d <= reach[:, None])
    W = np.maximum(W, W.T)
    return (np.diag(W.sum(axis=1)) - W) / W.sum(axis=1).mean()


def generic_minimum(X, Y, L, alpha, beta):
    """The objective of B, and its minimum by L-BFGS: ‖B‖_* is the least ½(‖P‖² + ‖Q‖²), B = PQ."""
    width, labels = X.shape[1], Y.shape[1]

    def smooth(B):
        F = X @ B
        error = np.nan_to_num(F - Y)
        return (np.sum(error**2) + alpha * np.sum(F * (L @ F))) / 2, X.T @ (error + alpha * L @ F)

    def factored(flat):
        P, Q = np.split(flat.reshape(-1, labels), [width])
        value, slope = smooth(P @ Q)
        slopes = np.vstack([slope @ Q.T, P.T @ slope]).ravel()
        return value + beta * flat @ flat / 2, slopes + beta * flat

    start = np.random.default_rng(1).normal(size=(width + labels) * labels) / 10
    best = minimize(factored, start, jac=True, method="L-BFGS-B", tol=1e-14)
    return lambda B: smooth(B)[0] + beta * np.linalg.norm(B, "nuc"), best.fun


@pytest.mark.parametrize(("alpha", "b"), [(0.1, 0.01), (0.1, 0.3), (1, 0.3), (10, 1)])
def test_lrml_reaches_the_generic_solvers_optimum(alpha, b):
    X, Y = problem()
    beta = b * alpha * np.linalg.norm(np.nan_to_num(Y), 2)
    objective, least = generic_minimum(np.eye(len(X)), Y, dense_laplacian(X, 5), alpha, beta)
    assert objective(LRML(alpha, b, k=5).fit(X, Y).complete().scores) == pytest.approx(least, 1e-4)


@pytest.mark.parametrize(("width", "hidden", "b"), [(4, 0, 0.03), (4, 0.3, 0.3), (40, 0.3, 0.1)])
def test_slrm_reaches_the_generic_solvers_optimum(width, hidden, b):
    X, Y = problem(width=width, hidden=hidden)
    model = SLRM(0.5, b, k=5).fit(X, Y)
    centre, means = X[~np.isnan(Y).all(axis=1)].mean(axis=0), np.nanmean(Y, axis=0)
    beta = b * np.linalg.norm((X - centre).T @ np.nan_to_num(Y - means), 2)
    objective, least = generic_minimum(X - centre, Y - means, dense_laplacian(X, 5), 0.5, beta)
    assert objective(model.coef_.T) == pytest.approx(least, 1e-4)
    np.testing.assert_allclose(model.label(centre[None]).scores[0], means)


def test_lrml_without_the_nuclear_norm_is_a_linear_solve():
    X, Y = problem()
    L = dense_laplacian(X, 5)
    exact = [np.linalg.solve(np.diag(~np.isnan(y)) + 0.1 * L, np.nan_to_num(y)) for y in Y.T]
    found = LRML(rank_weight=0, k=5).fit(X, Y).complete().scores
    np.testing.assert_allclose(found.T, exact, atol=1e-4)


def test_the_nuclear_norm_recovers_low_rank_labels():
    data = load(None, items=600, labels=40, noise=3, seed=0)
    hidden = np.random.default_rng(1).random(data.y.shape) < 0.7
    shown, truth = np.where(hidden, np.nan, data.y), np.where(hidden, data.y, np.nan)
    plain, low_rank = (
        pooled_auc(truth, LRML(rank_weight=b).fit(data.X, shown).complete().scores)
        for b in (0, 0.3)
    )
    assert low_rank > max(plain + 0.07, 0.89)


@pytest.mark.parametrize("model", [LRML(), LRML(centre=True), SLRM()])
def test_labels_that_never_occur_tie_exactly(model):
    rng = np.random.default_rng(0)
    X, Y = rng.normal(size=(60, 4)), (rng.random((60, 30)) < 0.3) * 1.0
    Y[:, 1::3] = 0
    assert not model.fit(X[:40], Y[:40]).label(X[40:]).scores[:, 1::3].any()


def test_new_items_are_solved_with_the_old():
    X, Y = problem()
    together = LRML().fit(X, Y).complete().scores
    np.testing.assert_allclose(LRML().fit(X[:-5], Y[:-5]).label(X[-5:]).scores, together[-5:])


def test_a_cluster_without_labels_gets_the_frequencies():
    X, Y = problem()
    X[-5:] += 1000
    scores = LRML(centre=True, k=3).fit(X, Y).complete().scores
    np.testing.assert_allclose(scores[-1], np.nanmean(Y, axis=0), atol=1e-6)


@pytest.mark.parametrize("model", [LRML(), SLRM()])
def test_identical_rows_give_finite_scores(model):
    assert np.isfinite(model.fit(np.ones((30, 2)), problem()[1]).complete().scores).all()


@given(st.integers(1, 6), st.integers(1, 6), st.floats(0, 3), st.integers(0, 99))
def test_shrinking_matches_the_svd(rows, columns, amount, seed):
    V = np.random.default_rng(seed).normal(size=(rows, columns))
    left, values, right = np.linalg.svd(V, full_matrices=False)
    expected = left * (values - amount).clip(min=0) @ right
    np.testing.assert_allclose(shrink_singular_values(V, amount), expected, atol=1e-9)


def test_a_missed_tolerance_warns():
    with pytest.warns(ConvergenceWarning, match="2 steps"):
        LRML(rank_weight=0.3, max_iter=2).fit(*problem()).complete()


def test_grid_search_prefers_the_weight_that_leaves_a_signal():
    data = load(None, items=90, labels=4, noise=0.1, seed=0)
    search = GridSearchCV(LRML(), {"rank_weight": [100, 0.01]}, cv=3, scoring="roc_auc")
    assert search.fit(data.X, data.y).best_params_ == {"rank_weight": 0.01}


@pytest.mark.parametrize(
    ("Y", "message"),
    [
        ([0, 1, 1], "a column a label"),
        ([[0], [1]], "3 rows"),
        ([[1], [-1], [1]], "only 1 for yes"),
        ([[1], [np.nan], [np.nan]], "two rows"),
    ],
)
def test_bad_labels_are_refused(Y, message):
    with pytest.raises(ValueError, match=message):
        LRML().fit(np.eye(3), Y)
