import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import RidgeCV

from privml_cli.algorithms import PrivilegedClassifier, PrivilegedRegressor
from privml_cli.algorithms.ensemble import stack
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.vsvr.contest import Contest

rng = np.random.default_rng(0)
X, X_new, w = rng.normal(size=(300, 20)), rng.normal(size=(1000, 20)), rng.normal(size=20) / 4
clean, (noise, other) = X @ w, rng.normal(size=(2, 300))


def error(model):
    return np.sqrt(np.mean((model.predict(X_new) - X_new @ w) ** 2))


def first(labels, count):
    return np.where(np.arange(len(labels)) < count, labels, np.nan)


@pytest.mark.parametrize(
    ("rows", "labels", "route"), [(90, 90, "correction"), (300, 50, "teacher")]
)
def test_each_kind_of_pi_takes_its_route_and_pays(rows, labels, route):
    errors, routes = [], []
    for noise in np.random.default_rng(1).normal(size=(6, rows)):
        y, z = first(clean[:rows] + noise, labels), clean if route == "teacher" else noise
        ours, plain = (PrivilegedRegressor(privileged=p).fit(X[:rows], y, z) for p in (True, False))
        errors.append([error(ours), error(plain)])
        routes.append(ours.priv_route_)
    with_pi, without = np.mean(errors, axis=0)
    assert routes.count(route) >= 5 and with_pi < 0.7 * without


def test_pi_that_knows_nothing_leaves_the_plain_model():
    ours, plain = (PrivilegedRegressor().fit(X, clean + noise, z) for z in (other, None))
    assert ours.priv_weight_ == 0
    assert np.array_equal(ours.predict(X_new), plain.predict(X_new))


def test_three_classes_learn_from_rows_that_have_only_pi():
    names = np.array(["low", "middle", "top"], object)
    y = np.where(np.arange(300) < 45, names[np.digitize(clean, [-0.5, 0.5])], None)
    truth = names[np.digitize(X_new @ w, [-0.5, 0.5])]
    ours, plain = (PrivilegedClassifier().fit(X, y, z) for z in (clean, None))
    assert ours.classes_.tolist() == names.tolist()
    assert ours.score(X_new, truth) > plain.score(X_new, truth) + 0.1


@pytest.mark.parametrize("classes", [(), ("a", "b")])
def test_compare_judges_the_very_estimator(classes):
    y = first((clean + noise > 0) * 1.0 if classes else 9 + 5 * (clean + noise), 60)[:90]
    data = Dataset(X=X[:90], y=y, X_priv=(clean + noise / 2)[:90, None], classes=classes)
    model = (PrivilegedClassifier if classes else PrivilegedRegressor)(random_state=3)
    model.fit(data.X, y, data.X_priv)
    expected = model.predict_proba(X_new) if classes else model.predict(X_new)
    assert model.priv_weight_ > 0
    assert np.allclose(Contest(data, 3).answers("privileged", X_new), expected)


def test_a_linear_law_holds_far_out_in_a_heavy_tail():
    size = np.exp(1.5 * X[:, :3])
    model = PrivilegedRegressor().fit(size, 2 * size[:, 0] + 0.1 * noise)
    assert model.predict([[500.0, 1, 1]])[0] == pytest.approx(1000, rel=0.005)


def test_an_interpolating_kernel_whose_left_out_error_is_small_by_luck_is_not_trusted():
    y = (clean + noise)[:50]
    peer = RidgeCV(np.logspace(-2, 3, 20)).fit(X[:50], y)
    assert error(PrivilegedRegressor().fit(X[:50], y)) < 1.2 * error(peer)


def test_a_frame_keeps_its_categories_gaps_and_dates():
    town = np.array(["Ayr", "Bath", "Cork"])[np.arange(90) % 3]
    day, gap = pd.date_range("2024-01-01", periods=90), np.where(other[:90] > 0, np.nan, 1.0)
    frame = pd.DataFrame({"town": town, "day": day, "ward": np.arange(90) % 2 + 7, "test": gap})
    y = 10 * (town == "Bath") + np.arange(90) / 10 + 5 * np.isnan(gap) + 0.1 * noise[:90]
    model = PrivilegedRegressor().fit(frame, y, categorical=[2])
    new = pd.DataFrame(
        {"town": ["Bath", "Cork", "Derry", None], "day": day[50], "ward": [7.0, 8, np.nan, np.nan]}
    ).assign(test=[1, np.nan, 1, 1])
    found = model.predict(new)
    assert found[:2] == pytest.approx([15, 10], abs=0.3)
    assert found[2] == found[3] and 5 < found[2] < 15


def test_weights_decide_between_rows_that_disagree():
    weights = np.where(np.arange(300) % 2, 9.0, 1.0)
    chances = PrivilegedClassifier().fit(X[:, :2], weights > 1, sample_weight=weights)
    assert chances.predict_proba(X_new[:, :2])[:, 1].mean() == pytest.approx(0.9, abs=0.03)


def test_intervals_hold_nine_in_ten_and_widen_with_the_noise():
    rng = np.random.default_rng(1)
    x = rng.uniform(1, 10, size=(4000, 1))
    y = x[:, 0] * (5 + rng.normal(size=4000))
    low, high = PrivilegedRegressor().fit(x[:1000], y[:1000]).predict_interval(x[1000:]).T
    inside, is_small = (low <= y[1000:]) & (y[1000:] <= high), x[1000:, 0] < 5
    assert [inside[is_small].mean(), inside[~is_small].mean()] == pytest.approx([0.9] * 2, abs=0.04)


def test_beyond_the_sample_every_row_still_gets_a_left_out_answer(monkeypatch):
    monkeypatch.setattr(stack, "SAMPLE_ROWS", 100)
    y = np.sign(X[:, 0]) + X[:, 1] + 0.5 * noise
    ours = PrivilegedRegressor().fit(X[:, :2], y, y + 0.3 * other)
    best_line = (1 + 2 / np.pi) / 2
    assert ours.score(X_new[:, :2], np.sign(X_new[:, 0]) + X_new[:, 1]) > best_line + 0.05
    assert 0.8 < ours.bands_[2, 0] < 1.2


@pytest.mark.parametrize("rows", [2, 3, 5, 120])
def test_tiny_and_constant_tables_give_probabilities(rows):
    y = np.arange(rows) == 0
    for features in (X[:rows, :2], np.ones((rows, 2))):
        chances = (
            PrivilegedClassifier().fit(features, y, groups=np.zeros(rows)).predict_proba(X[:, :2])
        )
        assert np.allclose(chances.sum(axis=1), 1) and chances.min() >= 0


def test_values_that_are_no_codes_are_refused():
    with pytest.raises(ValueError, match="must hold codes"):
        PrivilegedRegressor().fit(X, clean, categorical=[0])
