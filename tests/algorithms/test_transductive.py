import numpy as np
import pytest
import torch
from scipy.spatial.distance import cdist
from sklearn import semi_supervised
from sklearn.datasets import load_digits, make_blobs
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import log_loss

from privml_cli.algorithms import (
    LDSGNN,
    LabelSpreading,
    LaplaceLearning,
    PoissonLearning,
    PseudoLabel,
)
from privml_cli.algorithms.transductive import lds
from privml_cli.algorithms.transductive.gcn import WEIGHT_DECAY


@pytest.fixture(scope="module")
def cloud():
    X, y = make_blobs(90, centers=3, center_box=(-2, 2), random_state=0)
    return X, y, np.where(np.arange(90) < 12, y, -1)


def dense_graph(X):
    D = cdist(X, X)
    reach = np.sort(D, axis=1)[:, [10]]
    W = np.exp(-4 * (D / reach) ** 2) * (reach >= D) * (D > 0)
    return (W + W.T) / 2


def test_label_spreading_equals_scikit_learn_on_the_full_graph(cloud):
    X, _, codes = cloud
    theirs = semi_supervised.LabelSpreading(gamma=0.1, alpha=0.4125, max_iter=100).fit(X, codes)
    ours = LabelSpreading(k=89).fit(X, codes)
    shares = ours.scores_ / ours.scores_.sum(axis=1)[:, None]
    assert shares == pytest.approx(theirs.label_distributions_)
    assert ours.predict_proba(X[12:]) == pytest.approx(theirs.label_distributions_[12:])


def test_laplace_and_poisson_solve_their_equations(cloud):
    X, _, codes = cloud
    W, Y = dense_graph(X), np.eye(3)[codes[:12]]
    L = np.diag(W.sum(axis=1)) - W
    harmonic = np.linalg.solve(L[12:, 12:], W[12:, :12] @ Y)
    assert LaplaceLearning().fit(X, codes).scores_[12:] == pytest.approx(harmonic, abs=1e-4)
    F = np.linalg.pinv(L)[:, :12] @ (Y - Y.mean(axis=0))
    F -= np.average(F, axis=0, weights=W.sum(axis=1))
    assert PoissonLearning().fit(X, codes).scores_ == pytest.approx(F, abs=1e-4)


@pytest.mark.parametrize("method", [LabelSpreading(k=10), LaplaceLearning(), PoissonLearning()])
def test_a_graph_in_pieces_is_labelled_piece_by_piece(method):
    X, piece = make_blobs(90, centers=[[0, 0], [90, 0], [120, 0]], shuffle=False, random_state=0)
    codes = np.full(90, -1)
    codes[[0, 30]] = 0, 1
    assert np.array_equal(method.fit(X, codes).transduction_, piece.clip(max=1))
    assert method.predict([[1, 1], [130, 0]]).tolist() == [0, 1]
    assert method.label_distributions_.sum(axis=1) == pytest.approx(1)


@pytest.mark.parametrize(
    "method",
    [LabelSpreading(), LaplaceLearning(), PoissonLearning(), LDSGNN(max_iter=2, random_state=0)],
    ids=repr,
)
def test_probabilities_agree_with_predictions_and_beat_equal_shares(method):
    X, y = load_digits(return_X_y=True)
    X /= 16  # the scale that Label Spreading's default gamma suits
    method.fit(X[:400], np.where(np.arange(400) < 60, y[:400], -1))
    probabilities = method.predict_proba(X[400:600])
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(probabilities.argmax(axis=1), method.predict(X[400:600]))
    assert log_loss(y[400:600], probabilities) < np.log(10)


def test_pseudo_label_that_adds_nothing_is_plain_descent(cloud):
    X, y, _ = cloud
    settings = {"alpha": 0.1, "random_state": 0}
    ours = PseudoLabel(1, slices=1, epochs=300, **settings).fit(
        X, np.where(np.arange(90) < 60, y, -1)
    )
    plain = SGDClassifier("log_loss", max_iter=300, tol=None, **settings).fit(X[:60], y[:60])
    assert ours.classifier_.coef_ == pytest.approx(plain.coef_, abs=0.02)


def test_pseudo_label_adds_only_what_passes_the_threshold(cloud):
    X, _, codes = cloud
    added = [
        PseudoLabel(threshold, alpha=0.1, random_state=0).fit(X, codes).expanded_.sum()
        for threshold in (0, 0.6, 1)
    ]
    assert added[0] == 78 > added[1] > added[2] == 0


def test_hypergradient_equals_automatic_differentiation(cloud, monkeypatch):
    X, y, _ = cloud
    model = lds._NetworkAndGraph(X, y, 5, np.random.default_rng(0))
    inner, outer = np.arange(20), np.arange(20, 40)
    present = torch.tensor(model.theta, requires_grad=True)
    features, (a, b) = torch.tensor(X), torch.tensor(model.edges.T.astype(int))

    def loss(weights, rows):
        A = torch.zeros(90, 90, dtype=torch.double).index_put((a, b), present)
        A = A + A.T + torch.eye(90)
        A = A / torch.outer(A.sum(1), A.sum(1)).sqrt()
        logits = A @ (A @ features @ weights[0]).relu() @ weights[1]
        fit = torch.nn.functional.cross_entropy(logits[rows], torch.tensor(y[rows]))
        return fit + WEIGHT_DECAY / 2 * weights[0].square().sum()

    monkeypatch.setattr(lds, "RATE", 1.0)  # so that the second-order term counts
    monkeypatch.setattr(lds, "NUDGE", 1e-6)  # so that no unit crosses its kink
    weights = [torch.tensor(w, requires_grad=True) for w in model.weights]
    slopes = torch.autograd.grad(loss(weights, inner), weights, create_graph=True)
    loss([w - slope for w, slope in zip(weights, slopes, strict=True)], outer).backward()
    assert model.hypergradient(inner, outer)[0] == pytest.approx(present.grad.numpy(), abs=1e-8)


@pytest.mark.parametrize("method", [LDSGNN, PseudoLabel])
def test_random_methods_learn_digits_and_repeat(method):
    X, y = (array[:400] for array in load_digits(return_X_y=True))
    codes = np.where(np.arange(400) < 60, y, -1)
    first, again = (method(random_state=0).fit(X, codes).transduction_ for _ in range(2))
    assert np.array_equal(first, again)
    assert np.mean(first[60:] == y[60:]) > 0.7
