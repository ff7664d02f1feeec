"""The bag distances and estimators against plain loops, closed forms and a generic solver."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import minimize
from scipy.spatial.distance import cdist, directed_hausdorff
from sklearn.svm import SVC

from privml_cli.algorithms import MIMLSVM, OFMIML, MarkovMIML, MIMLkNN, SparseMIML, bag_distances
from privml_cli.algorithms.miml import hausdorff
from privml_cli.algorithms.miml.baselines import k_medoids
from privml_cli.algorithms.miml.of_miml import anchor_codes, object_chain
from privml_cli.datasets.sets.planted_labels import load_bags
from privml_cli.metrics.multilabel import average_precision

MODELS = [MarkovMIML(), SparseMIML(), OFMIML(), MIMLkNN(), MIMLSVM(gamma="scale")]


def average_hausdorff(bags, others):
    def between(d):
        return (d.min(axis=0).sum() + d.min(axis=1).sum()) / sum(d.shape)

    return np.array([[between(cdist(a, b)) for b in others] for a in bags])


@pytest.fixture(scope="module")
def graph():
    """Forty bags, the last ten without labels, and the steps of their 5-neighbour graph."""
    data = load_bags(None, bags=40, labels=4, noise=0.5, seed=0)
    d = average_hausdorff(data.X, data.X) + np.diag(np.full(40, np.inf))
    reach = np.sort(d, axis=1)[:, 4]
    W = np.exp(-4 * d**2 / np.outer(reach, reach)) * (d <= reach[:, None])
    W = np.maximum(W, W.T)
    return data.X, np.where(np.arange(40)[:, None] < 30, data.y, np.nan), W / W.sum(axis=1)[:, None]


@given(st.lists(st.integers(1, 12), min_size=2, max_size=9), st.integers(1, 20))
def test_distances_match_their_definitions(sizes, tile):
    rng = np.random.default_rng(sizes)
    bags = [rng.normal(1000, size=(size, 3)) for size in sizes]
    farthest = np.array([[directed_hausdorff(a, b)[0] for b in bags] for a in bags])
    expected = {"average": average_hausdorff(bags, bags), "max": np.maximum(farthest, farthest.T)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hausdorff, "TILE", tile)
        for kind, matrix in expected.items():
            np.testing.assert_allclose(bag_distances(bags, kind=kind), matrix, atol=1e-6)
            np.testing.assert_allclose(bag_distances(bags[1:], bags, kind), matrix[1:], atol=1e-6)


@pytest.mark.parametrize("restart", [0.1, 0.9])
def test_markov_miml_and_sparse_miml_without_sparsity_are_one_linear_solve(graph, restart):
    X, Y, P = graph
    exact = np.linalg.solve(np.eye(40) - (1 - restart) * P, restart * np.nan_to_num(Y))
    for model in (MarkovMIML(restart, k=5), SparseMIML(restart, sparsity=0, k=5)):
        np.testing.assert_allclose(model.fit(X, Y).complete().scores, exact, atol=1e-7)


@pytest.mark.parametrize(("alpha", "sparsity"), [(0.9, 0.2), (0.3, 0.4)])
def test_sparse_miml_reaches_the_generic_solvers_optimum(graph, alpha, sparsity):
    X, Y, P = graph
    A, weight = np.eye(40) - (1 - alpha) * P, sparsity * alpha**2 * (1 - alpha)

    def objective(flat):
        error = A @ flat.reshape(Y.shape) - alpha * np.nan_to_num(Y)
        return np.sum(error**2) / 2 + weight * flat.sum(), (A.T @ error).ravel() + weight

    best = minimize(objective, np.zeros(Y.size), jac=True, bounds=[(0, None)] * Y.size, tol=1e-14)
    scores = SparseMIML(alpha, sparsity, k=5).fit(X, Y).complete().scores.ravel()
    assert (best.x == 0).mean() > 0.2
    np.testing.assert_allclose(scores, best.x - best.jac / alpha, atol=1e-5)


def test_the_object_chain_minimises_a_graph_objective_on_the_linear_kernel():
    rng, alpha = np.random.default_rng(0), 0.6
    V, t = rng.random((12, 5)), rng.dirichlet(np.ones(12))
    K = V / V.sum(axis=0) @ V.T
    degrees = K.sum(axis=1)

    def objective(f):
        rough = f @ (degrees * f - K @ f)
        return (1 - alpha) * rough + alpha * degrees @ (f - t / degrees) ** 2

    x = object_chain(sparse.csr_array(V), t[:, None], alpha)[:, 0]
    assert x.sum() == pytest.approx(1)
    np.testing.assert_allclose(x / degrees, minimize(objective, t, tol=1e-12).x, atol=1e-6)


def test_of_miml_scores_are_the_chains_ratio():
    rng = np.random.default_rng(0)
    bags, Y = rng.random((20, 3, 4)), (rng.random((15, 2)) < 0.4).astype(float)
    V = (bags / bags.sum(axis=2, keepdims=True)).mean(axis=1)
    T = np.vstack([np.column_stack([Y, np.ones(15)]), np.zeros((5, 3))])
    x = np.linalg.solve(np.eye(20) - 0.05 * V / V.sum(axis=0) @ V.T, T / T.sum(axis=0))[15:]
    scores = OFMIML(anchors=0).fit(bags[:15], Y).label(bags[15:]).scores
    np.testing.assert_allclose(scores, x[:, :2] / x[:, 2:] * Y.mean(axis=0) ** 0.5)


def test_of_miml_gives_a_bag_of_zeros_the_priors():
    bags, Y = np.eye(4)[:, None], [[1, 0], [1, 0], [1, 0], [0, 1]]
    scores = OFMIML(anchors=0, prior_power=1).fit(bags, Y).label(np.zeros((1, 2, 4))).scores
    np.testing.assert_allclose(scores, [[0.75, 0.25]])


def test_anchor_codes_weigh_the_five_nearest_centres():
    X = np.random.default_rng(0).normal(size=(12, 2))
    codes = anchor_codes(X, 1000, np.random.RandomState(0))
    assert codes.shape == (12, 12)
    squares = -np.log(codes.data.reshape(12, 5))
    np.testing.assert_allclose(squares.mean(axis=1), 1)
    assert (np.diff(squares) >= 0).all()


def test_miml_knn_regresses_on_references_and_citers(graph):
    X, Y = graph[0], graph[1][:30]
    d = average_hausdorff(X, X[:30])
    np.fill_diagonal(d, np.inf)
    references = d.argsort().argsort() < 3
    citers = np.array([[np.sum(d[:30, j] < row[j]) < 5 for j in range(30)] for row in d])
    counts = (references | citers) @ Y
    expected = counts[30:] @ np.linalg.pinv(counts[:30]) @ (2 * Y - 1)
    np.testing.assert_allclose(MIMLkNN(3, 5).fit(X[:30], Y).decision_function(X[30:]), expected)


def test_mimlsvm_is_an_svm_on_distances_to_its_medoids(graph):
    X, Y = graph[0], graph[1][:30]
    model = MIMLSVM().fit(X[:30], Y)
    d = bag_distances(X, X[model.medoids_], "max")
    assert d.shape == (40, 6)
    expected = [SVC(gamma=0.2).fit(d[:30], y).decision_function(d[30:]) for y in Y.T]
    np.testing.assert_allclose(model.label(X[30:]).scores.T, expected, atol=5e-3)
    assert model.predict(X[30:]).any(axis=1).all()


def test_medoids_are_the_middles_of_their_clusters():
    points = np.array([0, 1, 2, 100, 101, 102])[:, None]
    assert set(k_medoids(cdist(points, points), 2, np.random.RandomState(0))) == {1, 4}


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_planted_labels_are_learnt(model):
    data = load_bags(None, bags=200, labels=5, noise=0.3, seed=0)
    found = model.fit(data.X[:150], data.y[:150]).label(data.X[150:])
    assert average_precision(data.y[150:], found.scores) > 0.85
    assert np.mean(found.labels != data.y[150:]) < 0.6 * data.y[150:].mean()
    margins = model.decision_function(data.X[150:])
    np.testing.assert_array_equal(margins > 0, found.labels)
    assert (np.diff(np.take_along_axis(margins, found.scores.argsort(), axis=1)) >= 0).all()


@pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)
def test_bags_like_those_without_labels_get_none(model):
    rng = np.random.default_rng(0)
    Y = (np.arange(80) % 2)[:, None]
    bags = rng.normal(size=(80, 3, 2)) + 9 * Y[:, None]
    assert not model.fit(bags[:60], Y[:60]).predict(bags[60::2]).any()
    assert model.predict(bags[61::2]).mean() > 0.8


@pytest.mark.parametrize(
    ("bags", "Y", "message"),
    [
        ([[[1]], np.empty((0, 1))], [[0], [1]], "one or more instances"),
        ([[[1]], [[1, 2]]], [[0], [1]], "same columns"),
        ([[1, 2], [3, 4]], [[0], [1]], "must be a matrix"),
        ([[[1]], [[np.nan]]], [[0], [1]], "NaN"),
        ([[[1]], [[2]]], [[0, 1], [1, np.nan]], "all known"),
    ],
)
def test_bad_bags_are_refused(bags, Y, message):
    with pytest.raises(ValueError, match=message):
        SparseMIML().fit(bags, Y)


def test_too_many_pairs_are_refused():
    with pytest.raises(ValueError, match="OFMIML"):
        bag_distances(np.zeros((30_001, 1, 1)))
