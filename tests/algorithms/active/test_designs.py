"""Each fast rule against brute force on the information matrix A."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.neighbors import kneighbors_graph

from privml_cli.algorithms import (
    HOD,
    LOD,
    MAED,
    MODM,
    TED,
    DOptimal,
    EOptimal,
    GOptimal,
    GraphTED,
    LapGOD,
    LapRDD,
    OptimalDesign,
)
from privml_cli.algorithms.active import covariance, manifold
from privml_cli.algorithms.active.manifold import roughness

N = 60
X = np.random.default_rng(0).normal(size=(N, 12))
LINEAR = np.column_stack([X, np.ones(N)])
H = np.eye(N) - 1 / N
SETTINGS = {"smoothness": 0.01, "ridge": 0.1}


def laplacian(X, heat=False):
    distances = kneighbors_graph(X, 5, mode="distance").toarray()
    scale = np.mean(distances[distances > 0] ** 2)
    W = (distances > 0) * (np.exp(-(distances**2) / scale) if heat else 1.0)
    W = np.maximum(W, W.T)
    return np.diag(W.sum(axis=1)) - W


def rbf(X):
    squares = cdist(X, X, "sqeuclidean")
    return np.exp(-squares / squares.mean())


def features(kernel):
    return LINEAR if kernel == "linear" else np.linalg.cholesky(rbf(X))


def precision(F, smoothness=0.01):
    return smoothness * F.T @ laplacian(X) @ F + 0.1 * np.eye(F.shape[1])


def brute_force(cost, k, labelled=(), n=N):
    """`cost` takes the labelled rows. Ties go to the lower index."""
    chosen = list(labelled)
    for _ in range(k):
        costs = np.array([np.inf if j in chosen else cost([*chosen, j]) for j in range(n)])
        chosen.append(int(np.argmax(costs <= costs.min() + 1e-11 * abs(costs.min()))))
    return chosen[len(labelled) :]


def cost_of(criterion, F, prior):
    def cost(rows):
        P = np.linalg.inv(prior + F[rows].T @ F[rows])
        variances = np.sum(F @ P * F, axis=1)
        return {
            "D": lambda: np.linalg.slogdet(P)[1],
            "A": P.trace,
            "I": variances.sum,
            "G": variances.max,
        }[criterion]()

    return cost


def dense(design):
    return design.prior_.rows(np.arange(len(design.prior_)))


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("labelled", [[], [7, 31, 2]])
@pytest.mark.parametrize(
    ("criterion", "smoothness"),
    [("D", 0), ("A", 0), ("I", 0), ("G", 0), ("D", 0.01), ("I", 0.01), ("G", 0.01)],
)
def test_a_rule_picks_what_brute_force_picks(kernel, labelled, criterion, smoothness):
    F = features(kernel)
    design = OptimalDesign(criterion=criterion, kernel=kernel, smoothness=smoothness, ridge=0.1)
    expected = brute_force(cost_of(criterion, F, precision(F, smoothness)), 15, labelled)
    assert design.fit(X).select(15, labelled).tolist() == expected


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("labelled", [[], [7, 31, 2]])
def test_the_e_rule_raises_the_first_eigenvalue_that_can_move(kernel, labelled):
    """From the 13th label of the linear design on, that is the smallest one of A."""
    F = features(kernel)

    def cost(rows):
        return -np.linalg.svd(F[rows], compute_uv=False)[-1]

    picks = EOptimal(kernel=kernel, ridge=0.1).fit(X).select(20, labelled)
    assert picks.tolist() == brute_force(cost, 20, labelled)


def hsic_form(F):
    return F.T @ H @ F @ F.T @ H @ F / (N - 1) ** 2


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_modm_with_hsic_in_the_prior_is_d_optimal_for_the_rewarded_loss(kernel):
    F = features(kernel)
    limit = 1 / np.linalg.eigvals(np.linalg.solve(precision(F), hsic_form(F))).real.max()

    def rewarded(share):
        return precision(F) - share * limit * hsic_form(F)

    assert np.linalg.eigvalsh(rewarded(0.99))[0] > 0 > np.linalg.eigvalsh(rewarded(1.01))[0]
    design = MODM(reading="prior", dependence=0.9, kernel=kernel, **SETTINGS).fit(X)
    np.testing.assert_allclose(dense(design), F @ np.linalg.solve(rewarded(0.9), F.T), atol=1e-9)
    assert design.select(15).tolist() == brute_force(cost_of("D", F, rewarded(0.9)), 15)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_modm_with_hsic_in_the_criterion_blends_the_two_gains(kernel):
    F = features(kernel)
    prior, B = precision(F), hsic_form(F)

    def cost(rows):
        before, after = (np.linalg.inv(prior + F[S].T @ F[S]) for S in (rows[:-1], rows))
        growth = np.exp(np.linalg.slogdet(before)[1] - np.linalg.slogdet(after)[1])
        return -(growth**0.25) * np.sum(B * (before - after)) ** 0.75

    picks = MODM(kernel=kernel, **SETTINGS).fit(X).select(12, [4])
    assert picks.tolist() == brute_force(cost, 12, [4])


@pytest.mark.parametrize(
    ("design", "same"),
    [
        (MODM(dependence=0), LapRDD()),
        (MODM(dependence=0, reading="prior"), LapRDD()),
        (LapRDD(smoothness=1e-14), DOptimal()),
        (LOD(smoothness=1e-14), TED()),
        (LapGOD(smoothness=1e-14), GOptimal()),
    ],
)
def test_designs_reduce_to_simpler_ones(design, same):
    assert design.fit(X).select(15, [3]).tolist() == same.fit(X).select(15, [3]).tolist()


def test_maed_is_ted_on_the_warped_kernel():
    alpha, beta = 0.01, 0.1
    K = np.linalg.solve(np.eye(N) + beta * rbf(X) @ laplacian(X, heat=True), rbf(X))

    def cost(S):
        return -np.trace(K[:, S] @ np.linalg.solve(K[np.ix_(S, S)] + alpha * np.eye(len(S)), K[S]))

    assert MAED().fit(X).select(15).tolist() == brute_force(cost, 15)


def test_hod_is_d_optimal_for_the_hessian_energy():
    energy = roughness(X, "hessian", 5).toarray()
    assert energy.trace() == pytest.approx(laplacian(X).trace())
    prior = 0.01 * LINEAR.T @ energy @ LINEAR + 0.1 * np.eye(13)
    picks = HOD(kernel="linear", **SETTINGS).fit(X).select(15)
    assert picks.tolist() == brute_force(cost_of("D", LINEAR, prior), 15)


@pytest.mark.parametrize("columns", [12, 80], ids=["double precision", "single precision"])
def test_graph_ted_is_i_optimal_for_the_graphs_correlation_plus_the_kernel(columns):
    X = np.random.default_rng(0).normal(size=(N, columns))
    G = np.linalg.inv(laplacian(X) + 0.005 * np.eye(N))
    F = np.linalg.cholesky(G / np.sqrt(np.outer(G.diagonal(), G.diagonal())) + 2 * rbf(X))
    picks = GraphTED().fit(X).select(15, [9])
    assert picks.tolist() == brute_force(cost_of("I", F, 0.1 * np.eye(N)), 15, [9])


@pytest.mark.parametrize(
    "design", [GraphTED(rank=25), LOD(rank=25), MODM(rank=25), LapGOD(rank=25)]
)
def test_a_low_rank_design_picks_as_its_own_matrix_would(design):
    picks = design.fit(X).select(15, [5, 6])
    G = dense(design)
    assert np.linalg.matrix_rank(G) == 25
    design.prior_ = covariance.Covariance(G)
    assert design.select(15, [5, 6]).tolist() == picks.tolist()


def test_in_a_large_pool_graph_ted_picks_the_anchors_that_serve_the_anchors_best():
    design = GraphTED(rank=25).fit(X)
    G, anchors = dense(design), design.anchors_
    labelled = [anchors[3], *np.setdiff1d(np.arange(N), anchors)[:2]]

    def cost(S):
        cross = G[np.ix_(S, anchors)]
        fall = np.sum(cross * np.linalg.solve(G[np.ix_(S, S)] + np.eye(len(S)), cross))
        return -fall if S[-1] in anchors else np.inf

    assert design.select(8, labelled).tolist() == brute_force(cost, 8, labelled)


@pytest.mark.parametrize("noise", [0.1, 1e-9])
def test_single_precision_changes_no_pick_of_a_long_run(noise, monkeypatch):
    X = np.random.default_rng(0).normal(size=(401, 64))
    single = GraphTED(noise=noise).fit(X)
    monkeypatch.setattr(manifold, "SINGLE_PRECISION_FROM", 65)
    double = GraphTED(noise=noise).fit(X)
    assert (single.P_.dtype, double.P_.dtype) == (np.float32, np.float64)
    assert single.select(200).tolist() == double.select(200).tolist()


def test_a_second_fit_forgets_the_first_pool():
    design = GraphTED().fit(X[:30])
    design.select(5)
    assert design.fit(X).select(5).tolist() == GraphTED().fit(X).select(5).tolist()


def test_items_beyond_the_anchors_have_the_same_variance():
    np.testing.assert_allclose(GraphTED(rank=25).fit(X).prior_.diagonal(), 30)


def test_candidates_restrict_the_covariance_too():
    design, candidates = LOD(kernel="linear", **SETTINGS).fit(X), np.arange(59, 35, -1)
    F = LINEAR[[0, *sorted(candidates)]]
    expected = brute_force(cost_of("I", F, precision(LINEAR)), 8, [0], len(F))
    assert design.select(8, [0], candidates=candidates).tolist() == [35 + j for j in expected]


@pytest.mark.parametrize("reading", ["prior", "criterion"])
def test_queries_change_nothing_in_the_pool_until_they_are_labelled(reading):
    alone = MODM(reading=reading).fit(X[:50])
    design = MODM(reading=reading).fit(X[:50], queries=X[50:])
    np.testing.assert_allclose(dense(design)[:50, :50], dense(alone), atol=1e-7)
    assert design.select(10).tolist() == alone.select(10).tolist()
    assert design.select(10, range(50, 60)).tolist() != alone.select(10).tolist()


@given(
    st.sampled_from("ADEGI"),
    st.sampled_from(["linear", "rbf"]),
    st.integers(0, 999),
    st.integers(0, 12),
)
def test_going_on_from_labelled_items_equals_one_long_run(criterion, kernel, seed, first):
    pool = np.random.default_rng(seed).normal(size=(30, 4))
    design = OptimalDesign(criterion=criterion, kernel=kernel).fit(pool)
    whole = design.select(12)
    assert design.select(12 - first, whole[:first]).tolist() == whole[first:].tolist()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_block_size_changes_no_pick(kernel, monkeypatch):
    design = LOD(kernel=kernel).fit(X)
    expected = design.select(20, range(10)).tolist()
    monkeypatch.setattr(covariance, "BLOCK", 3)
    assert design.select(20, range(10)).tolist() == expected
