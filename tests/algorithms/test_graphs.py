import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist
from sklearn.neighbors import kneighbors_graph

from privml_cli.algorithms import laplacian, nearest_neighbours, neighbour_graph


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
