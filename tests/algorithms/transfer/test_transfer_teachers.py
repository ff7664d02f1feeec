import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.tree import DecisionTreeRegressor

from privml_cli.algorithms import (
    DistilledClassifier,
    DistilledRegressor,
    PrivilegedSearch,
    PrivilegedWeighting,
)
from privml_cli.algorithms.transfer import search
from privml_cli.algorithms.transfer.candidates import Rows

rng = np.random.default_rng(0)
X, X_new, w = rng.normal(size=(240, 20)), rng.normal(size=(1000, 20)), rng.normal(size=20) / 4
clean, (noise, level) = X @ w, rng.normal(size=(2, 240))


def error(model):
    return np.sqrt(np.mean((model.predict(X_new) - X_new @ w) ** 2))


def first(labels, count):
    return np.where(np.arange(len(labels)) < count, labels, np.nan)


def test_the_student_fits_labels_mixed_with_the_teachers_answers():
    y, z = first(clean + noise, 200), np.where(np.arange(240) % 7, clean, np.nan)
    both = ~np.isnan(y + z)
    taught = np.polyval(np.polyfit(z[both], y[both], 1), z)
    expected = np.where(np.isnan(y), taught, np.where(both, 0.7 * y + 0.3 * taught, y))
    model = DistilledRegressor(
        DecisionTreeRegressor(), LinearRegression(), imitation=0.3, priv_share=1
    )
    used = ~np.isnan(expected)
    np.testing.assert_allclose(model.fit(X, y, X_priv=z).predict(X)[used], expected[used])


def test_rows_without_labels_help_only_with_real_pi():
    y = first(clean + noise, 30)
    real, shuffled = (DistilledRegressor().fit(X, y, X_priv=z) for z in (clean, clean[::-1]))
    assert error(real) < 0.6 * error(shuffled)


def test_a_classifier_that_does_not_imitate_is_the_plain_one():
    labels = np.array(["a", "b", "c"])[np.digitize(clean + noise, [-0.5, 0.5])]
    ours = DistilledClassifier(imitation=0).fit(X, labels, X_priv=clean)
    plain = LogisticRegression(max_iter=1000).fit(X, labels)
    np.testing.assert_allclose(ours.predict_proba(X_new), plain.predict_proba(X_new), atol=1e-9)


def test_a_classifier_learns_from_rows_whose_label_is_none():
    labels = np.where(clean + 0.3 * noise > 0, "high", "low").astype(object)
    labels[20:] = None
    truth = np.where(X_new @ w > 0, "high", "low")
    taught = DistilledClassifier(priv_share=1).fit(X, labels, X_priv=clean)
    assert (
        taught.score(X_new, truth)
        > LogisticRegression().fit(X[:20], labels[:20]).score(X_new, truth) + 0.1
    )


def test_a_teacher_needs_a_row_with_label_and_pi():
    with pytest.raises(ValueError, match="both a label and PI"):
        DistilledRegressor().fit(X, first(clean, 9), X_priv=first(clean, 9)[::-1])


def test_weights_fall_where_the_pi_tells_of_noise():
    y = clean + 0.5 * np.exp(level) * noise
    weighted, plain = (PrivilegedWeighting(power=p).fit(X, y, X_priv=level) for p in (2, 0))
    assert np.corrcoef(np.log(weighted.weights_), level)[0, 1] < -0.8
    assert (plain.weights_ == 1).all()
    assert error(weighted) < 0.7 * error(plain)


@pytest.mark.parametrize(
    ("y", "z", "suited"),
    [(clean + noise, noise, "ridge"), (first(clean + noise, 36), clean, "distillation")],
)
def test_the_search_finds_a_method_that_suits_the_pi(y, z, suited):
    ours, plain = (
        PrivilegedSearch(privileged=p, tol=0.01).fit(9 * X, y, X_priv=z) for p in (True, False)
    )
    errors = {name: np.std(ours.predict(9 * X_new, name) - X_new @ w) for name in ours.estimators_}
    assert max(errors[suited], errors[ours.method_]) < 0.8 * np.std(
        plain.predict(9 * X_new) - X_new @ w
    )


def test_a_large_search_tunes_on_a_sample_and_fits_on_features(monkeypatch):
    for name, value in {"TUNING_ROWS": 60, "EXACT_ROWS": 100, "COMPONENTS": 90}.items():
        monkeypatch.setattr(search, name, value)
    y = np.sin(2 * X[:, 0]) + 0.1 * noise
    model = PrivilegedSearch().fit(X[:, :1], y, X_priv=noise)
    assert len(model.estimators_["distillation"].student_.support_vectors_) == 90
    assert np.std(model.predict(X[:, :1]) - np.sin(2 * X[:, 0])) < 0.1


def test_tuning_folds_keep_groups_whole_and_share_out_the_labels():
    groups = np.arange(240) // 8
    rows = Rows(X, first(clean, 48), clean[:, None], groups)
    for fold in search._fold_maker(rows).folds(3, np.random.default_rng(0)):
        assert not set(groups[fold.train]) & set(groups[fold.test])
        assert fold.test[:48].sum() == 16


@pytest.mark.parametrize("rows", [170, 3000])
def test_a_correction_that_was_mild_in_tuning_stays_mild_on_more_rows(monkeypatch, rows):
    monkeypatch.setattr(search, "TUNING_ROWS", 90)
    x, delay, blur = np.random.default_rng(1).normal(size=(3, rows))
    y, z = 3 * x + delay, 3 * x + delay + 0.3 * blur  # an unpenalised g(z) takes nearly all of y
    model = PrivilegedSearch(methods=["ridge"]).fit(x[:, None], y, X_priv=z)
    assert model.score(x[:, None], 3 * x) > 0.95
    assert 0.7 < model.errors_["ridge"] < 1.5


def test_the_plain_twin_may_win():
    model = PrivilegedSearch(methods=["ridge"], or_plain=True).fit(X, clean, X_priv=clean)
    assert model.method_ == "plain ridge"


def test_codes_are_categories_and_an_unseen_one_is_a_gap():
    code = np.arange(240) % 4
    effect = np.array([0.0, 9.0, 1.0, 6.0])
    model = PrivilegedSearch(methods=["ridge"], privileged=False)
    model.fit(np.c_[code, level], effect[code] + 0.1 * noise, categorical=[0])
    found = model.predict(np.c_[[0, 1, 2, 3, np.nan], np.zeros(5)])
    assert np.allclose(found, [*effect, effect.mean()], atol=0.2)


def test_with_time_the_error_is_that_of_a_forecast():
    time, walk = np.arange(240.0), np.repeat([0.0, 2, 1, 5, 9, 4], 40) + 0.1 * noise
    search_on = PrivilegedSearch(methods=["ridge"], privileged=False).fit
    shuffled = search_on(time[:, None], walk).errors_["ridge"]
    assert search_on(time[:, None], walk, time=time).errors_["ridge"] > 3 * shuffled
