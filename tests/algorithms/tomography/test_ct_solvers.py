import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize, nnls

from privml_cli.algorithms import (
    FanBeam,
    LeastSquaresCT,
    Projector,
    TotalVariationCT,
    estimate_scatter,
    ray_mask,
)

SIZE = 8


def problem(ratio):
    rng, beam = np.random.default_rng(0), FanBeam.around(SIZE)
    A = Projector(beam, ray_mask(beam, "random", ratio, rng))
    image = np.pad(np.ones((4, 3)), ((1, 3), (3, 2)))
    return A, A @ np.eye(SIZE**2), A @ image.ravel() + rng.normal(0, 0.3, A.shape[0])


@pytest.mark.parametrize("ratio", [1, 8])
def test_least_squares_reaches_the_solution_of_least_norm(ratio):
    A, matrix, b = problem(ratio)
    image = LeastSquaresCT(steps=500).fit(A, b).image_
    np.testing.assert_allclose(image.ravel(), np.linalg.lstsq(matrix, b)[0], atol=1e-6)


def test_total_variation_reaches_a_generic_solvers_optimum():
    A, matrix, b = problem(3)
    step = np.eye(SIZE, k=1) - np.diag([1] * (SIZE - 1) + [0])
    D = np.array([np.kron(step, np.eye(SIZE)), np.kron(np.eye(SIZE), step)])

    def objective(x, smoothing):
        residual, slopes = matrix @ x - b, D @ x
        norms = np.sqrt((slopes**2).sum(axis=0) + smoothing**2)
        pull = np.einsum("dij,di->j", D, slopes / norms)
        return residual @ residual / 2 + 0.5 * norms.sum(), matrix.T @ residual + 0.5 * pull

    x, bounds = np.zeros(SIZE**2), [(0, None)] * SIZE**2
    for smoothing in 10.0 ** -np.arange(1, 7):
        x = minimize(objective, x, (smoothing,), "L-BFGS-B", jac=True, bounds=bounds, tol=1e-12).x
    model = TotalVariationCT(weight=0.5, steps=3000).fit(A, b)
    assert model.objective_ == pytest.approx(objective(model.image_.ravel(), 1e-100)[0])
    assert model.objective_ == pytest.approx(objective(x, 1e-100)[0], rel=1e-5)
    np.testing.assert_allclose(model.image_.ravel(), x, atol=1e-3)


def test_without_a_weight_it_is_non_negative_least_squares_on_any_matrix():
    _, matrix, b = problem(1)
    image = TotalVariationCT(weight=0, steps=3000).fit(matrix, b).image_
    np.testing.assert_allclose(image.ravel(), nnls(matrix, b)[0], atol=1e-5)


@pytest.mark.parametrize(
    ("model", "A", "b", "cause"),
    [
        (LeastSquaresCT(), np.ones((2, 3)), [1, 1], "square"),
        (LeastSquaresCT(), np.ones((2, 4)), [1], "each of the 2 rays"),
        (TotalVariationCT(), np.ones((2, 4)), [1, np.nan], "finite"),
        (TotalVariationCT(-1), np.ones((2, 4)), [1, 1], "0 or more"),
    ],
)
def test_bad_problems_are_refused(model, A, b, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(A, b)


@given(st.integers(0, 1000), st.integers(2, 12), st.floats(0, 1e6))
def test_even_scatter_is_recovered_whatever_the_open_rays_count(seed, ratio, level):
    rng = np.random.default_rng(seed)
    mask = ray_mask(FanBeam.around(16), "random", ratio, rng)
    counts = level + mask * rng.uniform(0, 1e6, mask.shape)
    np.testing.assert_allclose(estimate_scatter(counts, mask), level, atol=1e-6)


def test_scatter_needs_blocked_rays():
    with pytest.raises(ValueError, match="blocks no ray"):
        estimate_scatter(np.ones((5, 5)), np.ones((5, 5), bool))
