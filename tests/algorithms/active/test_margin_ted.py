import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.semi_supervised import LabelSpreading

from privml_cli.algorithms import GraphTED, MarginTED
from privml_cli.algorithms.active.margin_prior import covariance


def dense_prior(X):
    """For a descriptor of at most 128 columns, some of them negative."""
    Z = X - X.mean(axis=0)
    Z /= np.linalg.norm(Z, axis=1, keepdims=True)
    D = cdist(Z, Z) + np.diag(np.full(len(Z), np.inf))
    tenth = np.sort(D)[:, 9:10]
    A = np.exp(-4 * (D / tenth) ** 2) * (tenth >= D)
    W = np.minimum(A, A.T) + 0.05 * (A + A.T) / 2
    R = np.linalg.inv(1.003 * np.eye(len(Z)) - W / np.sqrt(np.outer(W.sum(0), W.sum(0))))
    return R / np.sqrt(np.outer(R.diagonal(), R.diagonal())) + 2 * np.exp(Z @ Z.T - 1) + Z @ Z.T


def dense_margins(G, labelled, y):
    def scores(items, classes, noise):
        targets = np.eye(3)[classes] - 1 / 3
        F = G[:, items] @ np.linalg.solve(G[np.ix_(items, items)] + np.diag(noise), targets)
        return F.argmax(axis=1), np.diff(np.sort(F)[:, -2:])[:, 0]

    guess, first = scores(labelled, y, [0.1] * len(y))
    order = [item for item in np.argsort(-first) if item not in labelled]
    members = [[item for item in order if guess[item] == code] for code in range(3)]
    joined = [item for own in members for item in own[: len(own) // 2]]
    noise = [0.1] * len(y) + [1] * len(joined)
    return (first + scores([*labelled, *joined], [*y, *guess[joined]], noise)[1]) / 2


@pytest.mark.parametrize("seed", range(3))
def test_the_picks_are_those_of_the_formula_on_dense_matrices(seed):
    rng, y = np.random.default_rng(seed), np.arange(80) % 3
    X = rng.normal(size=(80, 32)) + rng.normal(size=(3, 32))[y] / 2
    G, chosen = dense_prior(X), list(range(9))
    assert covariance(X, 0) == pytest.approx(G, abs=1e-3)
    weights = (1 - dense_margins(G, chosen, y[:9])).clip(min=0) ** 4
    for _ in range(8):
        system = G[np.ix_(chosen, chosen)] + 0.1 * np.eye(len(chosen))
        C = G - G[:, chosen] @ np.linalg.solve(system, G[chosen])
        scores = weights * (C**2).sum(axis=0) / (C.diagonal() + 0.1)
        scores[chosen] = -1
        chosen.append(scores.argmax())
    assert MarginTED().fit(X).select(8, range(9), y[:9]).tolist() == chosen[9:]


@pytest.mark.parametrize("y", [None, ["a", "a"], [1, np.nan]])
def test_until_two_classes_have_a_label_it_is_graph_ted(y):
    X = np.random.default_rng(0).normal(size=(60, 4))
    expected = GraphTED().fit(X).select(9, [3, 7]).tolist()
    assert MarginTED().fit(X[::-1]).fit(X).select(9, [3, 7], y).tolist() == expected


@pytest.mark.parametrize("rank", [2000, 300])
def test_reading_the_labels_beats_not_reading_them(rank):
    X, y = (part[:900] for part in load_digits(return_X_y=True))

    def errors(selector):
        picks, labels = np.empty(0, int), np.full(len(y), -1)
        for _ in range(5):
            picks = np.append(picks, selector.select(20, picks, y[picks]))
        labels[picks] = y[picks]
        return np.sum(LabelSpreading(gamma=0.02, alpha=0.5).fit(X, labels).transduction_ != y)

    assert errors(MarginTED(rank=rank).fit(X)) < errors(GraphTED(rank=rank).fit(X))


@settings(max_examples=25)
@given(st.integers(3, 40), st.sampled_from([1, 3, 40]), st.integers(4, 50), st.integers(0, 999))
def test_any_pool_is_picked_whole_with_any_rank(n, columns, rank, seed):
    """Also with more labels than `rank`, copies whose labels differ, and unknown labels."""
    rng = np.random.default_rng(seed)
    X, labelled = rng.integers(0, 9, (n, columns)), np.arange(rng.integers(2, n))
    y = np.append([0, 1], rng.choice([0, 1, 2, np.nan], len(labelled) - 2))
    left = len(np.unique(X, axis=0)) - len(np.unique(X[labelled], axis=0))
    picks = MarginTED(rank=rank).fit(X).select(left, labelled, y)
    assert len(np.unique(X[[*labelled, *picks]], axis=0)) == len(np.unique(X, axis=0))
