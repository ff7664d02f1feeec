import numpy as np
import pytest
from sklearn.preprocessing import scale

from privml_cli.algorithms import KRRPlus, SVMPlus, SVRPlus, VSVRPlus


@pytest.mark.parametrize("estimator", [SVRPlus, VSVRPlus, SVMPlus, KRRPlus])
def test_unscaled_pi_keeps_its_columns_weights(estimator):
    rng = np.random.default_rng(0)
    X, Z = rng.normal(size=(60, 2)), scale(rng.normal(size=(60, 2)))
    y = X[:, 0] + Z[:, 0] + Z[:, 1]
    y = y > 0 if estimator is SVMPlus else y
    both = [{"standardize_priv": False}, {"standardize_priv": True}]
    unscaled, scaled = estimator(gamma_priv=0.5).fit_path(X, y, both, X_priv=Z * [1, 1e-9])
    first, all_columns = (estimator(gamma_priv=0.5).fit(X, y, X_priv=z) for z in (Z[:, 0], Z))
    assert unscaled.objective_ == pytest.approx(first.objective_, rel=1e-5)
    assert scaled.objective_ == pytest.approx(all_columns.objective_, rel=1e-5)
    assert scaled.objective_ < 0.99 * unscaled.objective_


def test_a_gap_in_unscaled_pi_takes_its_columns_mean():
    rng = np.random.default_rng(0)
    X, Z = rng.normal(size=(40, 2)), 5 + rng.normal(size=(40, 2))
    gapped, filled = Z.copy(), Z.copy()
    gapped[0, 0], filled[0, 0] = np.nan, Z[1:, 0].mean()
    a, b = (KRRPlus(standardize_priv=False).fit(X, Z[:, 0], X_priv=z) for z in (gapped, filled))
    np.testing.assert_allclose(a.predict(X), b.predict(X))
