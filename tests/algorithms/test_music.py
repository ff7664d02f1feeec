from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import approx_fprime
from scipy.special import logsumexp, softmax

from privml_cli.algorithms import EncodedPI, MixedRBM, SoftScaler, SVRPlus
from privml_cli.algorithms.music.rbm import BoltzmannMachine

#: A tiny machine: one Gaussian and two Bernoulli units, under three hidden ones.
BINARY = np.array([False, True, True])
HIDDEN = np.array(list(product([0, 1], repeat=3)), float)
STYLES = np.array(list(product([0, 1], repeat=2)), float)


def tiny(seed):
    rng = np.random.default_rng(seed)
    data = np.column_stack([rng.normal(size=6), rng.integers(2, size=(6, 2))])
    return rng.normal(0, 0.6, (4, 4)), data


def energies(parameters, visible):
    """E(v, h) for each row and each state of the hidden units."""
    W, a, c = parameters[:-1, :-1], parameters[:-1, -1], parameters[-1, :-1]
    return (visible[:, 0] ** 2 / 2 - visible @ a)[:, None] - HIDDEN @ c - visible @ W @ HIDDEN.T


def log_likelihood(parameters, visible):
    """Exact: every binary state is enumerated, and the Gaussian unit integrates in closed form."""
    at_zero = -energies(parameters, np.column_stack([np.zeros(4), STYLES]))
    means = HIDDEN @ parameters[0, :-1] + parameters[0, -1]
    normaliser = logsumexp(at_zero + means**2 / 2) + np.log(2 * np.pi) / 2
    return logsumexp(-energies(parameters, visible), axis=1).mean() - normaliser


def exact_gradient(parameters, visible):
    def value(flat):
        return log_likelihood(flat.reshape(4, 4), visible)

    return approx_fprime(parameters.ravel(), value, 1e-7).reshape(4, 4)


@given(st.integers(0, 999))
def test_the_free_energy_sums_over_the_hidden_states(seed):
    parameters, data = tiny(seed)
    expected = -logsumexp(-energies(parameters, data), axis=1)
    np.testing.assert_allclose(BoltzmannMachine(parameters, BINARY).free_energy(data), expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_gradient_matches_exact_enumeration(seed):
    parameters, data = tiny(seed)
    machine, exact = BoltzmannMachine(parameters, BINARY), exact_gradient(parameters, data)
    grid = np.array([[v, *style] for v in np.linspace(-12, 12, 97) for style in STYLES])
    chances = softmax(-machine.free_energy(grid))
    expectation = sum(p * machine.statistics(v[None]) for p, v in zip(chances, grid, strict=True))
    np.testing.assert_allclose(machine.statistics(data) - expectation, exact, atol=1e-5)
    sampled = machine.gradient(np.tile(data, (5000, 1)), 15, np.random.default_rng(0))
    np.testing.assert_allclose(sampled, exact, atol=0.03)  # four standard errors


def songs(n=120):
    rng = np.random.default_rng(0)
    style = rng.integers(2, size=n)
    Z = np.column_stack([100 + 40 * style + rng.normal(0, 8, n), style, 1 - style])
    X = style[:, None] + rng.normal(size=(n, 4))
    return X, style + rng.normal(0, 0.2, n), Z


def test_training_raises_the_exact_likelihood_and_learns_what_goes_together():
    Z = songs()[2]
    start, trained = (MixedRBM(3, n_iter=steps).fit(Z) for steps in (1, 1000))
    visible = (Z - trained.mean_) / trained.scale_
    before, after = (log_likelihood(m.parameters_, visible) for m in (start, trained))
    assert trained.binary_.tolist() == BINARY.tolist() and after > before + 0.5
    assert np.diff(trained.score_samples([[140, 0, 1], [140, 1, 0]])) > 1
    np.testing.assert_allclose(
        MixedRBM(3, n_iter=1000).fit_transform(Z * [7, 1, 1]), trained.transform(Z), atol=1e-9
    )


def test_encoded_pi_is_its_two_steps_and_its_path_equals_separate_fits():
    X, y, Z = songs()
    model = EncodedPI(MixedRBM(n_iter=50), SVRPlus(kernel_priv="linear"))
    codes = MixedRBM(n_iter=50).fit_transform(Z)
    by_hand = SVRPlus(kernel_priv="linear").fit(X, y, X_priv=codes).predict(X)
    np.testing.assert_allclose(model.fit(X, y, X_priv=Z).predict(X), by_hand)
    for settings in ([{"regressor__C": 0.1}, {"regressor__C": 1}], [{"encoder__n_components": 2}]):
        for fitted, setting in zip(model.fit_path(X, y, settings, X_priv=Z), settings, strict=True):
            alone = EncodedPI(MixedRBM(n_iter=50), SVRPlus(kernel_priv="linear"))
            alone.set_params(**setting).fit(X, y, X_priv=Z)
            np.testing.assert_allclose(fitted.predict(X), alone.predict(X), atol=1e-3)


def test_encoded_pi_takes_gaps_but_never_goes_without_pi():
    X, y, Z = songs()
    Z[:20], Z[20:30, 1] = np.nan, np.nan
    model = EncodedPI(MixedRBM(n_iter=50), SVRPlus()).fit(X, y, X_priv=Z)
    assert model.encoder_.binary_.tolist() == BINARY.tolist() and model.score(X, y) > 0.4
    for absent in (None, Z * np.nan):
        with pytest.raises(ValueError, match=r"privileged information|NaN throughout"):
            model.fit(X, y, X_priv=absent)


def test_the_soft_scaler_keeps_order_and_tames_an_outlier():
    X = np.column_stack([np.append(np.linspace(0, 1, 99), 1e4), np.ones(100), np.arange(100) > 90])
    scaled = SoftScaler().fit_transform(X)
    assert (np.diff(scaled[:, 0]) > 0).all() and scaled[:-1, 0].std() > 0.4
    np.testing.assert_allclose([scaled.mean(0), scaled.std(0)], [[0, 0, 0], [1, 0, 1]], atol=1e-9)
