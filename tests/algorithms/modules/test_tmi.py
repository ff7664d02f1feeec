import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from privml_cli.algorithms import TMI, coexpression_network, nearest_neighbours, neighbour_graph
from privml_cli.algorithms.modules.sweep import Blend

seeds = st.integers(0, 10_000)


def networks(seed, count=3, n=14):
    """Weighted networks with a mean weight of 1, and nodes that some of them leave alone."""
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((count, n, n)) * (rng.random((count, n, n)) < 0.25), 1)
    upper[:, 0, 1] = 1
    return [A / A[A > 0].mean() for A in upper + upper.transpose(0, 2, 1)]


def divided(a, b):
    return a / np.where(b > 0, b, 1)


@given(seeds, st.sampled_from(["lift", "multirank", "equal"]))
def test_the_chains_stop_at_the_tensor_equations_fixed_point(seed, contribution):
    a, p = np.dstack(networks(seed)), np.eye(14)[0]
    found = TMI(contribution=contribution).fit(networks(seed)).find(0)
    x, y = found.relevance, found.contributions
    assert (x.sum(), y.sum()) == pytest.approx((1, 1))
    walked = 0.7 * np.einsum("ijk,j,k->i", divided(a, a.sum(axis=0)), x, y)
    np.testing.assert_allclose(x, walked + (1 - walked.sum()) * p, atol=1e-7)
    w, d = x * (1 - p), a.sum(axis=0)
    within = np.einsum("i,ijk,j->k", w, a, w)
    lift = (within - (w @ d) ** 2 / d.sum(axis=0)).clip(min=0) + 0.001 * within
    c = {
        "lift": lift * (y > 0.1 / 3 + 1e-9),
        "multirank": np.einsum("ijk,i,j->k", divided(a, a.sum(axis=2, keepdims=True)), x, x),
        "equal": np.ones(3),
    }[contribution].clip(min=0)
    np.testing.assert_allclose(y, 0.9 * c / c.sum() + 0.1 / 3 if c.any() else 1 / 3, atol=1e-7)


@given(seeds, st.integers(0, 13))
def test_a_network_without_a_link_in_the_module_gets_the_least(seed, start):
    rng = np.random.default_rng(seed)
    upper = np.triu(rng.random((4, 14, 14)) < np.array([0.03, 0.06, 0.1, 0.3])[:, None, None], 1)
    sparse_ones = list(upper + upper.transpose(0, 2, 1))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        found = TMI(max_size=4, max_iter=100).fit(sparse_ones).find(start)
    for A, share in zip(sparse_ones, found.contributions, strict=True):
        if not A[np.ix_(found.members, found.members)].any():
            assert share == pytest.approx(found.contributions.min())


def test_a_tight_group_elsewhere_does_not_take_the_share_of_the_start_s_own_networks():
    """Node 0 is a hub of two networks. Its friend 5 has other friends in a third."""
    own, other = np.zeros((2, 30, 30))
    own[:6, :6] = 1
    other[5:9, 5:9], other[9:, 9:] = 20, 1
    found = TMI(max_size=6).fit([own, own, other]).find(0)
    assert sorted(found.members) == [0, 1, 2, 3, 4, 5]
    assert found.contributions == pytest.approx([29 / 60, 29 / 60, 1 / 30])


def test_one_network_gives_personalised_pagerank():
    A = sum(networks(0))
    restart = np.eye(14)[[2, 5]].mean(axis=0)
    exact = np.linalg.solve(np.eye(14) - 0.7 * A / A.sum(axis=0), 0.3 * restart)
    found = TMI().fit([A]).find([2, 5])
    np.testing.assert_allclose(found.relevance, exact, atol=1e-8)
    assert found.members[:2].tolist() == [2, 5]


@given(seeds)
def test_units_loops_and_the_order_of_nodes_change_nothing(seed):
    plain, order = networks(seed), np.random.default_rng(seed).permutation(14)
    changed = [(10**k * A + np.eye(14))[order][:, order] for k, A in enumerate(plain)]
    first, second = TMI().fit(plain).find(0), TMI().fit(changed).find(np.argmin(order))
    np.testing.assert_allclose(first.relevance[order], second.relevance, atol=1e-7)
    np.testing.assert_allclose(first.contributions, second.contributions, atol=1e-6)


@given(seeds, st.integers(1, 6))
def test_the_cut_has_the_least_conductance(seed, least):
    W, order = sum(networks(seed)), np.random.default_rng(seed).permutation(14)

    def conductance(size):
        inside, outside = order[:size], order[size:]
        return W[inside][:, outside].sum() / min(W[inside].sum(), W[outside].sum())

    best = min(range(max(least, 3), 11), key=lambda size: round(conductance(size), 9))
    blend = Blend(list(map(sparse.csr_array, networks(seed))), np.ones(3), W.sum(axis=1))
    assert len(blend.best_prefix(order[:10], least)) == best


@given(seeds)
def test_nodes_rank_by_their_neighbours_relevance_per_degree(seed):
    found = TMI().fit(networks(seed)).find(0)
    W = np.dstack(networks(seed)) @ found.contributions
    u = divided(found.relevance, W.sum(axis=1))
    u[0] = u[1:].max()
    score = divided(W @ u, W.sum(axis=1))
    assert found.ranking[0] == 0 and sorted(found.ranking) == np.flatnonzero(score).tolist()
    assert (np.diff(score[found.ranking[1:]]) < 1e-7).all()


def test_a_module_stays_within_reach_of_its_start():
    A = sparse.block_diag([np.ones((5, 5)), np.ones((2, 2)), np.ones((1, 1)), np.ones((9, 9))])
    model = TMI().fit([A, 0 * A])
    assert sorted(model.find(1).members) == [0, 1, 2, 3, 4]
    assert model.find(6).members.tolist() == [6, 5]
    assert model.find(7).members.tolist() == [7]


def test_a_missed_tolerance_warns():
    with pytest.warns(ConvergenceWarning, match="2 steps"):
        TMI(max_iter=2).fit(networks(0)).find(0)


@pytest.mark.parametrize(
    ("given_networks", "start", "cause"),
    [
        ([], 0, "one or more"),
        ([np.ones((2, 2)), np.ones((3, 3))], 0, "same nodes"),
        ([np.ones((2, 3))], 0, "square"),
        ([np.triu(np.ones((3, 3)))], 0, "symmetric"),
        ([-np.ones((3, 3))], 0, "not negative"),
        ([np.ones((3, 3))], -1, "from 0 to 2"),
        ([np.ones((3, 3))], [], "from 0 to 2"),
    ],
)
def test_bad_networks_and_starts_are_refused(given_networks, start, cause):
    with pytest.raises(ValueError, match=cause):
        TMI().fit(given_networks).find(start)


@given(seeds, st.integers(2, 30))
def test_coexpression_links_the_most_correlated_genes(seed, n):
    levels = np.random.default_rng(seed).normal(size=(n, 7))
    distances = np.sqrt((1 - abs(np.corrcoef(levels))).clip(min=0))
    nearest = nearest_neighbours(distances, min(4, n - 1), precomputed=True)
    expected = neighbour_graph(nearest, sharpness=1).toarray()
    np.testing.assert_allclose(coexpression_network(levels, 4).toarray(), expected, atol=1e-7)


def test_coexpression_copes_with_gaps_copies_and_flat_genes():
    levels = np.random.default_rng(0).normal(size=(12, 6))
    levels[0], levels[1], levels[2], levels[4, 0] = 0.1, np.nan, -levels[3], np.nan
    W = coexpression_network(levels, 3).toarray()
    levels[4, 0] = levels[4, 1:].mean()
    np.testing.assert_allclose(W, coexpression_network(levels, 3).toarray(), atol=1e-7)
    assert not W[:2].any() and not W.diagonal().any()
    assert W[2, 3] == pytest.approx(1)
