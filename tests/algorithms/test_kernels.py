import numpy as np
import pytest
from sklearn.metrics.pairwise import pairwise_kernels

from privml_cli.algorithms.shared.kernels import (
    KERNELS,
    Kernel,
    Nystrom,
    gamma_by_cells,
    gamma_by_columns,
)

rng = np.random.default_rng(0)
A, B = rng.normal(size=(700, 4)), rng.normal(size=(300, 4))


@pytest.mark.parametrize("name", KERNELS)
def test_kernels_equal_scikit_learns(name):
    expected = pairwise_kernels(A, B, name, filter_params=True, gamma=0.3, degree=2, coef0=0.5)
    kernel = Kernel(name, 0.3, 2, 0.5)
    np.testing.assert_allclose(kernel(A, B), expected, atol=1e-12)
    np.testing.assert_allclose(kernel.apply(A, B, B[:, 0]), expected @ B[:, 0], atol=1e-10)


def test_rbf_stays_accurate_far_from_the_origin():
    np.testing.assert_allclose(Kernel()(A + 1e7, B + 1e7), Kernel()(A, B), atol=1e-7)


def test_scale_ignores_where_the_columns_lie():
    shifted, constant = A + np.array([0, 10, 20, 30]), np.ones((3, 2))
    assert gamma_by_columns(shifted) == pytest.approx(0.25, rel=0.05)
    assert gamma_by_cells(shifted) == pytest.approx(1 / (4 * shifted.var()))
    assert gamma_by_columns(constant) == gamma_by_cells(constant) == 1


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_nystrom_features_give_back_a_smooth_kernel(dtype):
    kernel = Kernel("rbf", 0.02)
    features = Nystrom.fit(kernel, A, 200, np.random.default_rng(1)).transform(A, dtype)
    assert features.dtype == dtype
    assert np.abs(features @ features.T - kernel(A)).mean() < 1e-4


def test_an_unknown_kernel_is_refused():
    with pytest.raises(ValueError, match="linear, rbf, poly"):
        Kernel("sigmoid")


def test_the_rbf_matrix_of_wide_rows_far_from_the_origin():
    X = np.random.default_rng(0).normal(size=(20, 200))
    expected = np.exp(-0.003 * np.square(X[:, None] - X).sum(axis=2))
    np.testing.assert_allclose(Kernel("rbf", 0.003)(X + 1e6), expected, rtol=1e-8)
