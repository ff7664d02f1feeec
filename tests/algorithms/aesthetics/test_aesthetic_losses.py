"""Each loss against its formula, written out as loops over rows and pairs."""

from itertools import combinations, product
from math import exp, log, sqrt
from statistics import fmean

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from privml_cli.algorithms.aesthetics import losses
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request


class Batch:
    """Ratings in 0..1 with the score first, predictions, and which of the ratings are known."""

    def __init__(self, seed, rows, attributes):
        self.rng = rng = np.random.default_rng(seed)
        self.true, self.predicted = rng.uniform(size=(2, rows, 1 + attributes))
        self.known = (rng.uniform(size=self.true.shape) < 0.8).astype(float)
        self.y, self.y_hat = self.true[:, 0], self.predicted[:, 0]
        self.a, self.a_hat = self.true[:, 1:], self.predicted[:, 1:]
        self.rows = np.flatnonzero(self.known[:, 0])


batches = st.builds(Batch, st.integers(0, 999), st.integers(1, 12), st.integers(1, 4))


def value(loss, *arguments):
    return pytest.approx(loss(*map(torch.tensor, arguments)).item(), abs=1e-9)


def mean(terms):
    return fmean(terms) if terms else 0


def sigmoid(x):
    return 1 / (1 + exp(-x))


@given(batches)
def test_squared_error(b):
    expected = mean(
        [(b.true[at] - b.predicted[at]) ** 2 for at in map(tuple, np.argwhere(b.known))]
    )
    assert expected == value(losses.masked_mse, b.predicted, b.true, b.known)


@given(batches)
def test_cross_entropy(b):
    flags, logits = b.true.round(), 6 * b.predicted - 3
    chances = [sigmoid(x if flag else -x) for x, flag in zip(logits.flat, flags.flat, strict=True)]
    expected = mean([-log(p) for p, known in zip(chances, b.known.flat, strict=True) if known])
    assert expected == value(losses.masked_cross_entropy, logits, flags, b.known)


@given(batches)
def test_ranking(b):
    pairs = product(b.rows, repeat=2)
    total = sum(((b.y[i] - b.y[j]) - (b.y_hat[i] - b.y_hat[j])) ** 2 for i, j in pairs)
    expected = total / (2 * max(len(b.rows), 1))
    assert expected == value(losses.ranking_loss, b.y_hat, b.y, b.known[:, 0])


@given(batches)
def test_hinge(b):
    pairs = [(i, j) for i, j in combinations(b.rows, 2) if abs(b.y[i] - b.y[j]) >= 0.25]
    terms = [max(0, 0.5 - np.sign(b.y[i] - b.y[j]) * (b.y_hat[i] - b.y_hat[j])) for i, j in pairs]
    assert mean(terms) / 2 == value(losses.hinge_loss, b.y_hat, b.y, b.known[:, 0], 0.5, 0.25)


@given(batches)
def test_similarity(b):
    def distance(a, i, j):
        return sum((a[i] - a[j]) ** 2) / a.shape[1]

    gaps = [distance(b.a_hat, *pair) - distance(b.a, *pair) for pair in combinations(b.rows, 2)]
    expected = mean([gap**2 for gap in gaps])
    assert expected == value(losses.similarity_loss, b.a_hat, b.a, b.known[:, 0])


@given(batches)
def test_prior(b):
    correlations, expected = b.rng.uniform(-1, 1, b.a.shape[1]), 0
    for k, c in enumerate(correlations):
        terms = []
        for i in np.flatnonzero(b.known[:, 1 + k]):
            p, z = sigmoid(b.y_hat[i] - 0.5), int(b.a[i, k] > 0.5)
            z = 1 - z if c < 0 else z
            if z == (b.y[i] > 0.5):
                terms.append(z * max(0, 1 - 2 * p) + (1 - z) * max(0, 2 * p - 1))
        expected += abs(c) * mean(terms)
    assert expected == value(losses.prior_loss, b.y_hat, b.y, b.a, b.known[:, 1:], correlations)


@given(batches)
def test_earth_movers(b):
    p, q = (side / side.sum(axis=1, keepdims=True) for side in (b.predicted, b.true))
    grades = range(1, p.shape[1] + 1)
    rows = [[(sum(p[i, :k]) - sum(q[i, :k])) ** 2 for k in grades] for i in range(len(p))]
    assert mean([sqrt(mean(row)) for row in rows]) == value(losses.earth_movers_loss, p, q)


@given(batches)
def test_adversarial(b):
    real, of_predictor, of_generator = b.rng.normal(0, 2, (3, len(b.y)))
    believed = mean([log(sigmoid(x)) for x in real])
    caught = [mean([log(1 - sigmoid(x)) for x in fake]) for fake in (of_predictor, of_generator)]
    assert -believed == value(losses.fooling_loss, real)
    assert -believed - caught[0] == value(losses.discriminator_loss, real, of_predictor)
    expected = -believed - caught[0] / 2 - caught[1] / 2
    assert expected == value(losses.discriminator_loss, real, of_predictor, of_generator)


def test_prior_weights_use_the_rows_that_have_both_ratings():
    b = Batch(0, 40, 3)
    rated = np.where(b.known, b.true.round(1), np.nan)
    rated[:, 3] = np.nan
    expected = [spearmanr(rated[:, 0], rated[:, k], nan_policy="omit").statistic for k in (1, 2)]
    assert losses.prior_weights(rated[:, 0], rated[:, 1:]) == pytest.approx([*expected, 0])


def test_aadb_gives_the_published_prior_weights(real_data):
    real_data("aadb")
    data = Request(LocalSet(entry_for("aadb"))).load()
    train = data.take(data.split == "train")
    published = [0.340, 0.569, 0.697, 0.416, 0.574, 0.204, 0.542, 0.084, 0.359, 0.117, 0.518]
    assert losses.prior_weights(train.y, train.X_priv).round(3).tolist() == published
