"""The learner, HSIC, the Hessian energy, the sparse inverse and the convex relaxation."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, sparse
from sklearn.kernel_ridge import KernelRidge

from privml_cli.algorithms import CLapRID, LaplacianLeastSquares, LapRDD, hsic, nearest_neighbours
from privml_cli.algorithms.active.inverse import sparse_inverse
from privml_cli.algorithms.active.manifold import hessian_energy, roughness
from privml_cli.algorithms.active.relaxation import relaxed_weights

RNG = np.random.default_rng(0)
X, NEW = RNG.normal(size=(50, 4)), RNG.normal(size=(9, 4))
LABELS = np.sin(X[:15].sum(axis=1))
Y = np.append(LABELS, np.full(35, np.nan))


@pytest.mark.parametrize("options", [{}, {"kernel": "linear"}, {"rank": 20}])
def test_the_learner_out_of_sample_formula_gives_the_designs_estimate(options):
    estimate = LapRDD(**options).fit(X).estimate(np.arange(15), LABELS)
    learner = LaplacianLeastSquares(**options).fit(X, Y)
    np.testing.assert_allclose(learner.predict(X), estimate, atol=1e-8)


def test_without_the_graph_the_learner_is_kernel_ridge():
    ours = LaplacianLeastSquares(smoothness=0, ridge=0.1, gamma=0.3).fit(X, Y)
    theirs = KernelRidge(alpha=0.1, kernel="rbf", gamma=0.3).fit(X[:15], LABELS)
    np.testing.assert_allclose(ours.predict(NEW), theirs.predict(NEW))


def test_the_learner_minimises_its_objective():
    F, L = np.column_stack([X, np.ones(50)]), roughness(X, "laplacian", 5)

    def loss(w):
        return np.nansum((F @ w - Y) ** 2) + 0.05 * (F @ w) @ (L @ (F @ w)) + 0.3 * w @ w

    learner = LaplacianLeastSquares(kernel="linear", smoothness=0.05, ridge=0.3).fit(X, Y)
    np.testing.assert_allclose(learner.coef_, optimize.minimize(loss, np.zeros(5)).x, atol=1e-5)


def test_the_learner_needs_a_label():
    with pytest.raises(ValueError, match="one label"):
        LaplacianLeastSquares().fit(X, np.full(50, np.nan))


def test_linear_hsic_is_the_squared_cross_covariance():
    A, B = X[:, :2], X[:, 1:] + 3
    assert hsic(A @ A.T, B @ B.T) == pytest.approx(np.sum(np.cov(A.T, B.T)[:2, 2:] ** 2))


@given(st.integers(0, 999))
def test_the_hessian_energy_is_exact_on_a_flat_sheet(seed):
    rng = np.random.default_rng(seed)
    u, Q = rng.normal(size=(40, 2)), np.cov(rng.normal(size=(2, 3)))
    points = u @ np.linalg.qr(rng.normal(size=(6, 2)))[0].T
    energy = hessian_energy(points, nearest_neighbours(points, 10).indices, 2)
    affine, quadratic = u @ [2, -1] + 3, np.sum(u @ Q * u, axis=1) / 2
    assert affine @ energy @ affine == pytest.approx(0, abs=1e-6)
    assert quadratic @ energy @ quadratic == pytest.approx(40 * np.sum(Q**2))


@given(st.integers(1, 150), st.floats(0, 4), st.integers(0, 999))
def test_the_sparse_inverse_is_the_inverse(n, links, seed):
    W = sparse.random_array((n, n), density=min(links / n, 1), rng=seed)
    matrix = sparse.csr_array(W @ W.T + 0.1 * sparse.eye_array(n))
    sparse_inverse(matrix).add_to(inverse := np.zeros((n, n)), scale=np.ones(n))
    np.testing.assert_allclose(inverse @ matrix.toarray(), np.eye(n), atol=1e-9)


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_the_relaxed_design_agrees_with_a_generic_solver(kernel):
    design = CLapRID(kernel=kernel, ridge=0.5).fit(X)
    covariance, allowed = design.prior_.given(np.array([0])), np.arange(50) > 0
    G = covariance.rows(np.arange(50))
    price = 0.1 * np.sum(G[allowed] ** 2, axis=1).max()

    def relaxed(g):
        return np.linalg.solve(np.eye(50) + G * g, G)

    def cost(g):
        return relaxed(g).trace() + price * g.sum()

    def gradient(g):
        return price - np.sum(relaxed(g) ** 2, axis=0)

    assert optimize.check_grad(cost, gradient, np.full(50, 0.1)) < 1e-4 * price
    generic = optimize.minimize(
        cost, np.zeros(50), jac=gradient, bounds=[(0, 0)] + [(0, None)] * 49,
        options={"ftol": 1e-15, "gtol": 1e-9},
    ).x  # fmt: skip
    np.testing.assert_allclose(
        relaxed_weights(covariance, price, allowed, np.zeros(50)), generic, atol=1e-3
    )
    assert design.select(3, [0]).tolist() == np.argsort(-generic)[:3].tolist()
