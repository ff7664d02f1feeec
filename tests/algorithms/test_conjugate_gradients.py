import numpy as np
import pytest
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning

from privml_cli.algorithms.shared.conjugate_gradients import STRETCH, conjugate_gradients
from privml_cli.algorithms.transductive import laplacian

SIZE = STRETCH + 5  # one whole stretch of rows, and a part of one
RNG = np.random.default_rng(0)
ROOT = RNG.normal(size=(SIZE, SIZE))
A = ROOT @ ROOT.T + np.eye(SIZE)
B = np.asfortranarray(RNG.normal(size=(SIZE, 3)) * [1e-6, 0, 1e6])


@pytest.mark.parametrize("guess", [None, B])
@pytest.mark.parametrize("diagonal", [None, A.diagonal()[:, None]])
def test_each_column_is_solved_whatever_its_size(guess, diagonal):
    given = B.copy()
    solved = conjugate_gradients(A.dot, B, 200, 1e-12, guess, diagonal)
    assert solved.converged
    np.testing.assert_allclose(solved.solution, np.linalg.solve(A, given), rtol=1e-8)
    np.testing.assert_array_equal(B, given)


def test_an_exact_preconditioner_needs_one_step():
    D = 1.0 + np.arange(B.size).reshape(B.shape)
    plain, scaled = (conjugate_gradients(D.__mul__, B, 1, 1e-12, diagonal=d) for d in (None, D))
    assert scaled.converged and not plain.converged
    np.testing.assert_allclose(scaled.solution, B / D)


def test_a_laplacian_is_solved_or_warns(monkeypatch):
    lower = np.tril(abs(ROOT), -1)
    W = sparse.csr_array(lower + lower.T)
    degrees = W.sum(axis=1) + 1
    expected = np.linalg.solve(np.diag(degrees) - W.toarray(), ROOT)
    assert laplacian.solve_laplacian(W, degrees, ROOT) == pytest.approx(expected, abs=1e-4)
    monkeypatch.setattr(laplacian, "MAX_STEPS", 1)
    with pytest.warns(ConvergenceWarning):
        laplacian.solve_laplacian(W, degrees, ROOT)
