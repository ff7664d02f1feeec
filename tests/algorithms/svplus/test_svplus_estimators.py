import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from privml_cli.algorithms import SVMPlus, SVRPlus, VSVRPlus
from privml_cli.algorithms.svplus.regression import column_types
from privml_cli.storage.models import read_model_file, write_model_file

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")


def task(rows=120, seed=0):
    """Features, a noisy target, a reading of the noise, and the target without noise."""
    rng = np.random.default_rng(seed)
    X, noise = rng.normal(size=(rows, 3)), rng.normal(size=rows)
    clean = np.sin(1.5 * X[:, 0]) + 0.7 * X[:, 1]
    return X, clean + noise, noise + 0.2 * rng.normal(size=rows), clean


X, y, z, clean = task()
X_new, _, _, clean_new = task(500, seed=1)


def error(model):
    return np.sqrt(np.mean((model.predict(X_new) - clean_new) ** 2))


@pytest.mark.parametrize("kernel", ["rbf", "linear", "poly"])
def test_kappa_one_is_scikit_learns_svr(kernel):
    params = {"C": 2.0, "epsilon": 0.3, "kernel": kernel, "coef0": 1.0}
    ours = SVRPlus(kappa=1, **params).fit(X + 1, 5 * y, X_priv=z)
    theirs = SVR(tol=1e-7, **params).fit(X + 1, 5 * y)
    np.testing.assert_allclose(ours.predict(X + 1), theirs.predict(X + 1), atol=2e-3)


def test_kappa_just_above_one_is_nearly_svr():
    ours = SVRPlus(C=1, epsilon=0.1, kappa=1 + 1e-6).fit(X, y, X_priv=z)
    np.testing.assert_allclose(
        ours.predict(X_new), SVR(tol=1e-7).fit(X, y).predict(X_new), atol=1e-3
    )


def test_kappa_one_is_one_svm_a_class():
    labels = np.array(["low", "middle", "high"])[np.digitize(y, [-0.6, 0.6])]
    ours = SVMPlus(kappa=1).fit(X, labels, X_priv=z)
    theirs = OneVsRestClassifier(SVC(tol=1e-7)).fit(X, labels)
    np.testing.assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    assert (ours.predict(X) == theirs.predict(X)).all()


def test_a_reading_of_the_noise_helps_and_a_shuffled_one_does_not():
    params = {"gamma": 0.2, "gamma_priv": 0.3}
    real, shuffled = (SVRPlus(**params).fit(X, y, X_priv=pi) for pi in (z, z[::-1]))
    assert error(real) < 0.9 * min(error(shuffled), error(SVR(gamma=0.2).fit(X, y)))


@given(scale=st.floats(1e-6, 1e6), shift=st.floats(-1e3, 1e3), priv_scale=st.floats(1e-3, 1e3))
def test_defaults_follow_the_targets_unit(scale, shift, priv_scale):
    plain = SVRPlus().fit(X[:40], y[:40], X_priv=z[:40])
    moved = SVRPlus().fit(X[:40], scale * (y[:40] + shift), X_priv=priv_scale * z[:40])
    np.testing.assert_allclose(moved.predict(X) / scale - shift, plain.predict(X), atol=1e-3)
    assert moved.objective_ == pytest.approx(plain.objective_ * scale**2, rel=3e-6)


@given(seed=st.integers(0, 10**6), tol=st.sampled_from([1e-1, 1e-2, 1e-4]))
def test_the_gap_bounds_the_distance_from_the_optimum(seed, tol):
    X, y, z, _ = task(40, seed)
    loose, exact = (SVRPlus(tol=t).fit(X, y, X_priv=z) for t in (tol, 1e-8))
    assert -1e-8 <= 1 - exact.objective_ / loose.objective_ <= loose.gap_ + 1e-12 <= tol + 1e-12


def test_a_missed_tolerance_warns():
    with pytest.warns(ConvergenceWarning, match="duality gap"):
        assert SVRPlus(max_iter=3).fit(X, y, X_priv=z).gap_ > 1e-6


def test_a_path_gives_the_separate_fits_in_order():
    Z = np.column_stack([z, clean.round()])
    settings = [
        {"C": 3, "gamma": 0.1},
        {"kappa": np.inf, "priv_types": "continuous"},
        {"kappa": 1},
        {"C": 0.5, "gamma": 0.1, "ordinal_weight": 0},
        {"kernel_priv": "linear"},
    ]
    path = VSVRPlus(epsilon=0.2).fit_path(X, y, settings, X_priv=Z)
    for model, setting in zip(path, settings, strict=True):
        alone = VSVRPlus(epsilon=0.2, **setting).fit(X, y, X_priv=Z)
        assert model.get_params() == alone.get_params()
        np.testing.assert_allclose(model.predict(X_new), alone.predict(X_new), atol=1e-3)


def test_nystrom_features_on_every_row_give_the_exact_fit():
    exact, features = (SVRPlus(n_components=m, tol=1e-6) for m in (None, 60))
    predictions = [
        model.fit(X[:60], y[:60], X_priv=z[:60]).predict(X) for model in (exact, features)
    ]
    np.testing.assert_allclose(*predictions, atol=1e-3)


def test_many_rows_fit_on_nystrom_features():
    X, y, z, _ = task(12_000)
    assert error(SVRPlus(n_components=100, gamma=0.15).fit(X, y, X_priv=z)) < 0.1


def test_an_exact_fit_beyond_memory_is_refused_at_once():
    rows = np.zeros((2_000_000, 1))
    with pytest.raises(ValueError, match="n_components"):
        SVRPlus().fit(rows, rows[:, 0], X_priv=rows)


def test_rows_without_pi_get_ordinary_slack():
    # With a huge reg_priv and one annotated row, that row's slack is as free as any other's.
    lone = np.where(np.arange(len(y)) == 0, z, np.nan)
    ours = SVRPlus(C=1, epsilon=0.1).fit(X, y, X_priv=lone)
    np.testing.assert_allclose(ours.predict(X), SVR(tol=1e-7).fit(X, y).predict(X), atol=1e-3)


@pytest.mark.parametrize("form", ["ordinal", "binary"])
def test_rows_without_a_label_teach_through_their_grades(form):
    grades = np.digitize(clean, [0] if form == "binary" else [-1, -0.3, 0.3, 1])
    few = np.where(np.arange(len(y)) < 20, y, np.nan)
    model = VSVRPlus(priv_types=form, binary_margin=0.5)
    with_all = error(model.fit(X, few, X_priv=grades))
    assert with_all < 0.9 * error(model.fit(X[:20], y[:20], X_priv=grades[:20]))


def test_a_prior_overrules_the_labels():
    bits, model = clean > 0, VSVRPlus(binary_weight=10)
    for prior, sign in [(None, 1), ([[0.95, 0.05]], -1)]:
        predicted = model.set_params(binary_prior=prior).fit(X, y, X_priv=bits).predict(X)
        assert sign * (predicted[bits].mean() - predicted[~bits].mean()) > 0


def test_column_types():
    Z = np.column_stack([z, clean.round(), np.where(y > 0, 7, np.nan)])
    assert column_types("auto", Z) == ["continuous", "ordinal", "binary"]
    assert column_types({"b": "ordinal", 2: "binary"}, Z, "abc") == column_types("auto", Z)
    for declared, cause in [("binary", "has 120 values"), ({"d": "binary"}, "no column"),
                            (["ordinal"], "each of the 3"), ("ranked", "one of")]:  # fmt: skip
        with pytest.raises(ValueError, match=cause):
            column_types(declared, Z)


@pytest.mark.parametrize("model", [SVRPlus(), VSVRPlus(), SVMPlus()])
def test_pi_is_required_and_checked(model):
    for X_priv, cause in [(None, "never falls back"), (z[:5], "5 rows"), (z * np.nan, "NaN")]:
        with pytest.raises(ValueError, match=cause):
            model.fit(X, (y > 0).astype(int), X_priv=X_priv)


@pytest.mark.parametrize(
    "bad", [{"C": 0}, {"C": np.nan}, {"kappa": 0.5}, {"epsilon": -1}, {"tol": 0}, {"degree": 0},
            {"reg_priv": np.inf}, {"n_components": 0}, {"ordinal_weight": -1}, {"gamma": -1}],
)  # fmt: skip
def test_bad_parameters_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        VSVRPlus(**bad).fit(X, y, X_priv=z)


def test_pipelines_and_searches_slice_the_pi_of_data_frames():
    frame = pd.DataFrame(X, columns=list("abc"))
    Z = pd.DataFrame({"noise": z, "grade": clean.round()})
    pipeline = make_pipeline(StandardScaler(), VSVRPlus(priv_types={"grade": "ordinal"}))
    with config_context(enable_metadata_routing=True):
        search = GridSearchCV(pipeline, {"vsvrplus__C": [1e-4, 1]}, cv=2, error_score="raise")
        search.fit(frame, pd.Series(y), X_priv=Z)
    assert search.best_params_ == {"vsvrplus__C": 1}
    assert search.best_estimator_[-1].priv_types_ == ["continuous", "ordinal"]
    assert cross_validate(SVRPlus(), frame, y, params={"X_priv": Z}, cv=2)["test_score"].min() > 0


@pytest.mark.parametrize("params", [{}, {"kernel": "linear"}, {"n_components": 30}])
def test_a_saved_model_predicts_the_same(tmp_path, params):
    model = SVRPlus(kappa=np.inf, **params).fit(X, y, X_priv=z)
    write_model_file(tmp_path / "model", {"estimator": model})
    assert (
        read_model_file(tmp_path / "model")[1]["estimator"].predict(X) == model.predict(X)
    ).all()
