import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist
from sklearn.neighbors import kneighbors_graph

from privml_cli.algorithms import laplacian, nearest_neighbours, neighbour_graph
from privml_cli.algorithms.shared import cells


@example(0, 2100, 5)
@example(0, 150, 149)
@given(st.integers(0, 1000), st.integers(9, 200), st.integers(1, 8))
def test_neighbours_equal_a_stable_sort_ties_included(seed, n, k):
    X = np.random.default_rng(seed).integers(0, 4, (n, 4))
    distances = cdist(X, X)
    with_self = nearest_neighbours(X, k, X[:5])
    assert np.array_equal(with_self.indices, distances[:5].argsort(kind="stable")[:, :k])
    from_matrix = nearest_neighbours(distances, k, precomputed=True)
    np.fill_diagonal(distances, np.inf)
    for found in (nearest_neighbours(X, k), from_matrix):
        assert np.array_equal(found.indices, distances.argsort(kind="stable")[:, :k])
        assert found.distances == pytest.approx(np.sort(distances)[:, :k])


def test_graph_and_laplacian_equal_their_references():
    X = np.random.default_rng(0).normal(size=(50, 3))
    links = kneighbors_graph(X, 5).toarray()
    W = neighbour_graph(nearest_neighbours(X, 5))
    assert np.array_equal(W.toarray(), np.maximum(links, links.T))
    assert np.array_equal(laplacian(W).toarray(), csgraph.laplacian(W.toarray()))
    reach = np.sort(cdist(X, X))[:, 5]
    heat = np.exp(-4 * cdist(X, X) ** 2 / np.outer(reach, reach)) * W.toarray()
    assert neighbour_graph(nearest_neighbours(X, 5), 4).toarray() == pytest.approx(heat)


def test_the_search_by_cells_finds_nearly_all_neighbours(monkeypatch):
    monkeypatch.setattr(cells, "EXACT_UP_TO", 1000)
    monkeypatch.setattr(cells, "CELL_SIZE", 40)
    X = np.random.default_rng(0).normal(size=(4000, 6))
    X[:30] = X[0]  # more copies than neighbours
    found, exact = (
        cells.close_neighbours(X, 10, np.random.RandomState(0)),
        nearest_neighbours(X, 10),
    )
    assert (found.indices != np.arange(4000)[:, None]).all()
    lengths = np.linalg.norm(X[found.indices] - X[:, None], axis=2)
    assert found.distances == pytest.approx(lengths, abs=1e-6)
    assert np.mean(found.distances <= exact.distances[:, -1:] + 1e-6) > 0.97
