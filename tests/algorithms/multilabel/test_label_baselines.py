"""ML-kNN, binary relevance and the scaling."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.preprocessing import minmax_scale, normalize
from sklearn.svm import SVC

from privml_cli.algorithms import LRML, SLRM, BinaryRelevance, MLkNN, rescale
from privml_cli.storage.models import read_model_file, write_model_file


def problem(seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 3))
    return X, (X + rng.normal(size=X.shape) > 0).astype(float), rng.normal(size=(6, 3))


@given(st.integers(0, 99), st.integers(1, 8), st.sampled_from([0.5, 1]))
def test_mlknn_is_bayes_rule_on_neighbour_counts(seed, k, s):
    X, Y, new = problem(seed)
    own = Y[cdist(X, X).argsort()[:, 1 : k + 1]].sum(axis=1)
    counts = Y[cdist(new, X).argsort()[:, :k]].sum(axis=1)
    scores = MLkNN(k, s).fit(X, Y).predict_proba(new)
    for (row, label), count in np.ndenumerate(counts):
        has = Y[:, label] == 1
        prior = (s + has.sum()) / (2 * s + len(X))
        yes, no = (
            (s + np.sum(own[side, label] == count)) / (s * (k + 1) + side.sum())
            for side in (has, ~has)
        )
        assert scores[row, label] == pytest.approx(prior * yes / (prior * yes + (1 - prior) * no))


def test_mlknn_completes_a_row_without_counting_itself():
    X, Y, _ = problem()
    Y[-3:] = np.nan
    model = MLkNN(3).fit(X, Y)
    others = cdist(X, X[:-3])
    np.fill_diagonal(others, np.inf)
    counts = Y[others.argsort()[:, :3]].sum(axis=1).astype(int)
    np.testing.assert_array_equal(model.complete().scores, model.posterior_[counts, range(3)])


@pytest.mark.parametrize("model", [MLkNN(), BinaryRelevance(), LRML(), SLRM()], ids=repr)
def test_the_decision_functions_sign_is_the_prediction(model):
    X, Y, new = problem()
    margins, found = model.fit(X, Y).decision_function(new), model.label(new)
    assert 0 < found.labels.mean() < 1
    np.testing.assert_array_equal(margins > 0, model.predict(new))
    assert np.ptp(found.scores - margins) < 1e-12


def test_sparse_matrices_give_the_same_answers():
    X, Y, new = problem()
    found = MLkNN().fit(sparse.csr_array(X), sparse.csr_array(Y)).predict(sparse.csr_array(new))
    np.testing.assert_array_equal(found, MLkNN().fit(X, Y).predict(new))


def test_binary_relevance_is_an_svm_on_each_labels_known_rows():
    X, Y, new = problem()
    Y[:10, 1], Y[:, 2] = np.nan, 0
    scores = BinaryRelevance(C=3, gamma=0.4).fit(X, Y).decision_function(new)
    for label, rows in enumerate([slice(None), slice(10, None)]):
        svm = SVC(C=3, gamma=0.4).fit(X[rows], Y[rows, label])
        np.testing.assert_allclose(scores[:, label], svm.decision_function(new), atol=5e-3)
    assert (scores.argmin(axis=1) == 2).all()


@pytest.mark.parametrize("model", [MLkNN(), BinaryRelevance()])
def test_a_model_file_gives_the_same_scores(model, tmp_path):
    X, Y, new = problem()
    write_model_file(tmp_path / "model", {"estimator": model.fit(X, Y)})
    again = read_model_file(tmp_path / "model")[1]["estimator"]
    np.testing.assert_array_equal(again.decision_function(new), model.decision_function(new))


def test_scales_match_scikit_learn():
    X = np.random.default_rng(0).poisson(0.4, (30, 5)).astype(float)
    X[0], X[:, 0] = 0, 0
    weighted = X * np.log(30 / (1 + (X > 0).sum(axis=0)))
    expected = {"min-max": minmax_scale(X), "unit": normalize(X), "tf-idf": normalize(weighted)}
    for scale, scaled in expected.items():
        np.testing.assert_allclose(rescale(X, scale), scaled, atol=1e-6)


def test_bags_are_scaled_together_and_gaps_take_the_mean():
    bags = np.fromiter([np.array([[0.0], [np.nan]]), np.array([[4.0]])], object)
    assert [bag.tolist() for bag in rescale(bags)] == [[[0], [0.5]], [[1]]]


def test_tied_neighbours_do_not_depend_on_the_order_of_a_sum():
    rng = np.random.default_rng(0)
    X, Y = rescale(rng.random((300, 40)) < 0.06, "tf-idf"), rng.random((200, 4)) < 0.4
    first, second = (MLkNN().fit(A[:200], Y).decision_function(A[200:]) for A in (X, X[:, ::-1]))
    np.testing.assert_array_equal(first, second)
