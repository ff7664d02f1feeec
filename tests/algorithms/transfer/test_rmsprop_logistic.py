import numpy as np
import pytest
import torch
from sklearn.linear_model import LogisticRegression

from privml_cli.algorithms import DistilledClassifier, RMSpropLogistic


def three_classes(rows=90):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 4)) * [1, 10, 0.1, 1] + 5
    return X, (rng.normal(size=(rows, 3)) + (X[:, :3] - 5) / [1, 10, 0.1]).argmax(axis=1)


def test_it_approaches_the_likelihoods_maximum():
    X, y = three_classes()
    exact = LogisticRegression(C=1e9, tol=1e-10, max_iter=10_000).fit(X, y)
    model = RMSpropLogistic(epochs=5000).fit(X, y)
    np.testing.assert_allclose(model.predict_proba(X), exact.predict_proba(X), atol=0.005)


def test_its_steps_are_rmsprops_on_autograds_gradient():
    X, _ = three_classes()
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    targets = np.random.default_rng(1).dirichlet([1, 1, 1], len(X))

    def weights(**params):
        model = RMSpropLogistic(**params).fit_proba(X, targets, [0, 1, 2])
        return np.column_stack([model.coef_, model.intercept_])

    W = torch.tensor(weights(epochs=1, learning_rate=1e-30), requires_grad=True)
    inputs, squares = torch.tensor(np.column_stack([X, np.ones(len(X))])), 0
    for _ in range(20):
        loss = torch.nn.functional.cross_entropy(inputs @ W.T, torch.tensor(targets))
        (gradient,) = torch.autograd.grad(loss, W)
        squares = 0.9 * squares + 0.1 * gradient**2
        W = W - 0.01 * gradient / (squares + 1e-6).sqrt()
    np.testing.assert_allclose(weights(epochs=20, learning_rate=0.01), W.detach(), atol=1e-9)


def test_as_a_student_it_gets_the_teachers_probabilities():
    X, y = three_classes()
    names, Z = np.array(["a", "b", "c"]), X[:, :3]
    student = RMSpropLogistic(epochs=50, batch_size=32)
    model = DistilledClassifier(student, imitation=1, priv_share=1).fit(X, names[y], X_priv=Z)
    soft = RMSpropLogistic(50, 32).fit(Z, y).predict_proba(Z)
    expected = RMSpropLogistic(50, 32).fit_proba(X, soft, names)
    np.testing.assert_allclose(model.predict_proba(X), expected.predict_proba(X), atol=1e-9)
    assert (model.predict(X) == expected.predict(X)).all()


def test_targets_of_the_wrong_shape_are_refused():
    with pytest.raises(ValueError, match="a column for each class"):
        RMSpropLogistic().fit_proba(np.eye(3), np.eye(3), [0, 1])
