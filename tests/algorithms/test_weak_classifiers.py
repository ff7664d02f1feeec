import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from privml_cli.algorithms import NeighbourVote, OPFClassifier, QuadraticSVM
from privml_cli.algorithms.classifiers import opf, quadratic_svm


def clouds(seed, classes, n=60):
    rng = np.random.default_rng(seed)
    y = np.arange(n) % classes
    centres = 2 * rng.normal(size=(classes, 3))
    return centres[y] + rng.normal(size=(n, 3)), y, 3 * rng.normal(size=(80, 3))


def textbook_opf(X, y, queries):
    """Dijkstra's algorithm from the prototypes, on the complete graph, with max for the sum."""
    D, costs, labels = cdist(X, X), np.full(len(X), np.inf), y.copy()
    for a, b in zip(*minimum_spanning_tree(D).nonzero(), strict=True):
        if y[a] != y[b]:
            costs[[a, b]] = 0
    waiting, order = set(range(len(X))), []
    while waiting:
        order.append(item := min(waiting, key=lambda i: (costs[i], i)))
        waiting.remove(item)
        better = np.maximum(costs[item], D[item]) < costs
        costs[better], labels[better] = np.maximum(costs[item], D[item])[better], labels[item]
    return costs, labels[order][np.maximum(cdist(queries, X), costs)[:, order].argmin(axis=1)]


@given(seed=st.integers(0, 999), classes=st.integers(2, 5))
def test_opf_equals_the_textbook_algorithm(seed, classes):
    X, y, queries = clouds(seed, classes)
    costs, expected = textbook_opf(X, y, queries)
    fitted = OPFClassifier().fit(X, y)
    assert fitted.costs_ == pytest.approx(costs)
    assert np.array_equal(fitted.predict(queries), expected)
    from_distances = OPFClassifier("precomputed").fit(cdist(X, X), y)
    assert np.array_equal(from_distances.predict(cdist(queries, X)), expected)


def test_opf_is_the_same_in_small_tiles_and_far_from_the_origin(monkeypatch):
    X, y, queries = clouds(0, 3, n=200)
    expected = textbook_opf(X, y, queries)[1]
    monkeypatch.setattr(opf, "TILE_ROWS", 7)
    monkeypatch.setattr(opf, "TILE_COLUMNS", 9)
    assert np.array_equal(OPFClassifier().fit(X + 1e8, y).predict(queries + 1e8), expected)


def test_opf_refuses_a_matrix_that_is_not_square():
    with pytest.raises(ValueError, match="square matrix"):
        OPFClassifier("precomputed").fit(np.ones((4, 3)), [0, 1, 0, 1])


@pytest.mark.parametrize("gram_rows", [0, 1000])
@pytest.mark.parametrize("classes", [2, 5])
def test_svm_predicts_as_libsvm(classes, gram_rows, monkeypatch):
    monkeypatch.setattr(quadratic_svm, "MAX_GRAM_ROWS", gram_rows)
    X, y, queries = clouds(1, classes)
    expected = SVC(C=10, kernel="poly", degree=2, gamma=0.1).fit(X, y).predict(queries)
    assert np.array_equal(QuadraticSVM(gamma=0.1).fit(X, y).predict(queries), expected)


def test_vote_predicts_as_scikit_learn():
    X, y, queries = clouds(2, 4)
    expected = KNeighborsClassifier(20).fit(X, y).predict(queries)
    assert np.array_equal(NeighbourVote().fit(X, y).predict(queries), expected)


@pytest.mark.parametrize("unit", [1e-40, 1e-22, 1, 1e19, 1e40])
@pytest.mark.parametrize("k", [1, 3])
def test_vote_tells_distances_apart_that_float32_cannot(k, unit):
    rng = np.random.default_rng(0)
    X = unit * (np.tile(rng.normal(size=(30, 8)), (2, 1)) + 1e-7 * rng.normal(size=(60, 8)))
    queries = unit * rng.normal(size=(200, 8))
    # Each item is a class, so every vote is tied and goes to the earliest of the k nearest.
    expected = cdist(queries, X).argsort()[:, :k].min(axis=1)
    assert np.array_equal(NeighbourVote(k).fit(X, np.arange(60)).predict(queries), expected)
