import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.preprocessing import scale

from privml_cli.algorithms import KRR, KRRPlus

KERNELS = st.sampled_from(["linear", "rbf", "poly"])


def features(X, kernel):
    K = pairwise_kernels(X, None, kernel, filter_params=True, gamma=0.3, degree=3, coef0=1)
    spectrum, basis = np.linalg.eigh(K)
    return basis * np.sqrt(spectrum.clip(0))


def sample(seed, columns=3):
    rng = np.random.default_rng(seed)
    X, Z = rng.normal(size=(30, columns)), rng.normal(size=(30, 2))
    return X, 10 + np.sin(X[:, :2]) + Z, Z, rng


@given(seed=st.integers(0, 999), kernel=KERNELS, columns=st.sampled_from([3, 40]))
def test_krr_is_weighted_ridge_on_the_kernels_features(seed, kernel, columns):
    X, Y, _, rng = sample(seed, columns)
    weights, G = rng.integers(0, 4, len(X)), features(X, kernel)
    ours = KRR(0.7, kernel, 0.3).fit(X, Y, sample_weight=weights)
    np.testing.assert_allclose(ours.predict(X), Ridge(0.7).fit(G, Y, weights).predict(G), atol=1e-6)


@given(seed=st.integers(0, 999), kernel=KERNELS, kernel_priv=KERNELS, hidden=st.integers(0, 10))
def test_krr_plus_is_ridge_on_both_sets_of_features(seed, kernel, kernel_priv, hidden):
    X, Y, Z, _ = sample(seed)
    y, Z[:hidden] = Y[:, 0], np.nan
    correction = np.zeros((len(X), len(X) - hidden))
    correction[hidden:] = scale(features(scale(Z[hidden:]), kernel_priv), with_std=False)
    G = np.hstack([features(X, kernel) / np.sqrt(0.7), correction / np.sqrt(3)])
    ridge = Ridge(1).fit(G, y)
    objective = np.sum((ridge.predict(G) - y) ** 2) + ridge.coef_ @ ridge.coef_
    G[:, len(X) :] = 0

    ours = KRRPlus(0.7, kernel, 0.3, kernel_priv, 0.3, reg_priv=3).fit(X, y, X_priv=Z)
    np.testing.assert_allclose(ours.predict(X), ridge.predict(G), atol=1e-6)
    assert ours.objective_ == pytest.approx(objective)
    assert ours.gap_ < 1e-12


def test_nystrom_features_and_paths_give_the_plain_fit():
    X, Y, Z, _ = sample(0)
    settings = [{"alpha": 2.0}, {"n_components": 30}, {"gamma": 0.1, "reg_priv": 9.0}]
    path = list(KRRPlus().fit_path(X, Y, settings, X_priv=Z))
    for model, setting in zip(path, settings, strict=True):
        alone = KRRPlus(**setting | {"n_components": None}).fit(X, Y, X_priv=Z)
        np.testing.assert_allclose(model.predict(X), alone.predict(X), atol=1e-6)


def test_an_exact_ridge_beyond_memory_is_refused():
    rows = np.zeros((2_000_000, 1))
    with pytest.raises(ValueError, match="n_components"):
        KRRPlus().fit(rows, rows[:, 0], X_priv=rows)
