import copy

import numpy as np
import pytest
import torch
from sklearn import config_context
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import RidgeCV
from sklearn.model_selection import GridSearchCV
from sklearn.preprocessing import scale

from privml_cli.algorithms import NIMA, AttributeNet, FineTuning
from privml_cli.algorithms.aesthetics.teacher import PENALTIES, taught_scores
from privml_cli.metrics.prediction import rmse, srcc
from privml_cli.storage.models import read_model_file, write_model_file

RNG = np.random.default_rng(0)
X = RNG.normal(size=(700, 30))
A = X @ RNG.normal(size=(30, 3)) / 30**0.5
Y = 5 + A @ [1, 0.7, -0.5] + RNG.normal(0, 0.2, 700)
TRAIN, TEST = slice(400), slice(400, None)
TERMS = {
    "ranking": {"ranking_weight": 0.01},
    "hinge": {"hinge_weight": 1},
    "similarity": {"similarity_weight": 0.02},
    "prior": {"prior_weight": 10},
    "reconstruction": {"reconstruction_weight": 1},
    "adversarial discriminator generator": {"adversarial_weight": 0.03},
    "adversarial discriminator": {"adversarial_weight": 0.03, "adversary": "labels-deep"},
}
EVERYTHING = {name: weight for term in list(TERMS.values())[:-1] for name, weight in term.items()}


def fitted(y=Y, attributes=A, **params):
    network = AttributeNet(**{"random_state": 0, "hidden": 32, "dropout": 0.1} | params)
    return network.fit(X[TRAIN], y[TRAIN], X_priv=attributes[TRAIN])


def with_gaps(values, known):
    return np.where(np.random.default_rng(1).uniform(size=values.shape) < known, values, np.nan)


def test_it_comes_close_to_ridge_on_a_linear_task():
    network, ridge = fitted(**EVERYTHING), RidgeCV().fit(X[TRAIN], Y[TRAIN])
    assert srcc(Y[TEST], network.predict(X[TEST])) > srcc(Y[TEST], ridge.predict(X[TEST])) - 0.02
    assert rmse(A[TEST], network.predict_attributes(X[TEST])) < 0.4 * A.std()


@pytest.mark.parametrize("names", TERMS)
def test_each_term_is_off_until_it_has_a_weight(names):
    plain, network = fitted(epochs=2), fitted(epochs=2, **TERMS[names])
    assert set(plain.diagnostics_) == {"score", "attribute"}
    assert set(network.diagnostics_) == {"score", "attribute", *names.split()}
    assert not np.array_equal(network.predict(X), plain.predict(X))


@pytest.mark.parametrize("name", ["ranking", "hinge", "similarity", "prior", "reconstruction"])
def test_a_heavier_term_ends_lower(name):
    ((key, weight),) = TERMS[name].items()
    # The score's own error would do the work of most terms, so it is drowned out.
    ends = [
        fitted(attributes=X[:, :2], attribute_weight=1e4, **{key: w}).diagnostics_[name] / w
        for w in (weight, weight * 1e5)
    ]
    assert ends[1] < ends[0]


@pytest.mark.parametrize("adversary", ["joint", "labels"])
def test_the_discriminator_wins_unless_the_predictor_fights_back(adversary):
    noise = np.random.default_rng(2).normal(size=(700, 4))
    unopposed, opposed = (
        fitted(noise[:, 0], noise[:, 1:], adversarial_weight=w, adversary=adversary, epochs=50)
        for w in (1e-9, 3)
    )
    assert unopposed.diagnostics_["discriminator"] < opposed.diagnostics_["discriminator"] - 0.1


def test_the_units_of_features_and_ratings_do_not_matter():
    expected = fitted(epochs=3, **EVERYTHING)
    network = AttributeNet(**expected.get_params())
    network.fit(1000 * X[TRAIN] + 7, 20 * Y[TRAIN] - 3, X_priv=50 * A[TRAIN])
    assert network.predict(1000 * X + 7) == pytest.approx(20 * expected.predict(X) - 3, abs=0.05)


def test_an_attribute_with_two_values_is_predicted_as_a_chance():
    flags = np.column_stack([A[:, 0] > 1, A[:, 1]])
    network = fitted(attributes=with_gaps(flags, 0.7), weight_decay=1)
    chance, numeric = network.predict_attributes(X[TEST]).T
    assert 0 < chance.min() < chance.max() < 1
    assert np.mean((chance > 0.5) == flags[TEST, 0]) > 0.93 > 1 - flags[TEST, 0].mean()
    assert srcc(A[TEST, 1], numeric) > 0.9


def test_the_teacher_turns_attributes_into_scores():
    few = with_gaps(Y, 0.04)
    taught, untaught = (fitted(few, teacher=on).predict(X[TEST]) for on in (True, False))
    assert srcc(Y[TEST], taught) > max(0.9, srcc(Y[TEST], untaught) + 0.05)


def test_the_teacher_is_kernel_ridge_tuned_by_leave_one_out():
    x, a = scale(X[:80]) / 30**0.5, scale(A[:80]) / 3**0.5
    smooth = x @ x.T @ x @ x.T
    K = 1 + smooth / smooth.diagonal()[:12].mean() + a @ a.T + 0.3 * (x @ x.T) * (a @ a.T)
    search = GridSearchCV(
        KernelRidge(kernel="precomputed"),
        {"alpha": PENALTIES},
        cv=12,
        scoring="neg_mean_squared_error",
    ).fit(K[:12, :12], Y[:12] - Y[:12].mean())
    expected = [*Y[:12], *(search.predict(K[12:, :12]) + Y[:12].mean())]
    few = np.where(np.arange(80) < 12, Y[:80], np.nan)
    assert taught_scores(X[:80], A[:80], few) == pytest.approx(expected)


@pytest.mark.parametrize("known", [0, 0.01, 0.5])
def test_any_share_of_the_attributes_may_be_missing(known):
    network = fitted(with_gaps(Y, 0.8), with_gaps(A, known), epochs=5, **EVERYTHING)
    assert srcc(Y[TEST], network.predict(X[TEST])) > 0.8


def test_a_feature_that_was_constant_in_training_changes_nothing():
    padded = np.column_stack([X, np.full(700, 0.1), np.zeros(700)])
    network = AttributeNet(attribute_weight=0, epochs=2).fit(padded, Y)
    moved = np.column_stack([X, RNG.normal(size=(700, 2))])
    assert np.array_equal(network.predict(moved), network.predict(padded))


def test_a_seed_decides_everything_and_leaves_torch_alone():
    before = torch.get_rng_state()
    runs = [fitted(epochs=1, random_state=seed, **EVERYTHING).predict(X) for seed in (1, 1, 2)]
    assert np.array_equal(runs[0], runs[1])
    assert not np.array_equal(runs[0], runs[2])
    assert torch.equal(before, torch.get_rng_state())


def test_grid_search_slices_the_attributes(tmp_path):
    with config_context(enable_metadata_routing=True):
        search = GridSearchCV(AttributeNet(epochs=3), {"learning_rate": [1e-7, 1e-2]}, cv=2)
        best = search.fit(X, Y, X_priv=A).best_estimator_
    assert best.learning_rate == 1e-2
    write_model_file(tmp_path / "model", {"estimator": best})
    loaded = read_model_file(tmp_path / "model")[1]["estimator"]
    assert np.array_equal(loaded.predict_attributes(X), best.predict_attributes(X))


@pytest.mark.parametrize(
    ("params", "y", "attributes", "message"),
    [
        ({}, Y, None, "needs privileged information"),
        ({}, Y, A[:5], "5 rows"),
        ({}, Y * np.nan, A, "not all NaN"),
        ({"adversary": "pan"}, Y, A, "adversary must be"),
        ({"prior_weight": -1}, Y, A, "prior_weight must not be negative"),
        ({"dropout": 1}, Y, A, "dropout in"),
    ],
)
def test_bad_input_is_refused(params, y, attributes, message):
    with pytest.raises(ValueError, match=message):
        AttributeNet(**params).fit(X, y, X_priv=attributes)


def test_fine_tuning_recovers_what_a_frozen_encoder_loses():
    torch.manual_seed(0)
    frozen, inputs = torch.nn.Linear(30, 4), torch.tensor(X, dtype=torch.float32)
    tuned = copy.deepcopy(frozen)
    features = frozen(inputs).numpy(force=True)
    tuning = FineTuning(tuned, X[TRAIN], learning_rate=0.02)
    scores = []
    for encoder, fine_tuning in [(frozen, None), (tuned, tuning)]:
        network = AttributeNet(dropout=0, random_state=0)
        network.fit(features[TRAIN], Y[TRAIN], X_priv=A[TRAIN], fine_tuning=fine_tuning)
        scores.append(srcc(Y[TEST], network.predict(encoder(inputs[TEST]).numpy(force=True))))
    assert scores[0] < 0.7 < 0.9 < scores[1]


def test_nima_learns_the_votes_and_the_scale_of_the_score():
    ballots = RNG.binomial(4, 1 / (1 + np.exp(5 - Y)), (60, 700))
    counts, stars = (ballots[..., None] == np.arange(5)).sum(axis=0), 1 + ballots.mean(axis=0)
    nima = NIMA(dropout=0.1, random_state=0).fit(X[TRAIN], stars[TRAIN], X_priv=counts[TRAIN])
    assert nima.grades_ == pytest.approx([1, 2, 3, 4, 5])
    assert rmse(stars[TEST], nima.predict(X[TEST])) < 0.3 * stars.std()
    assert rmse(counts[TEST] / 60, nima.predict_votes(X[TEST])) < 0.08
    with pytest.raises(ValueError, match="must count each row's votes"):
        NIMA().fit(X, Y, X_priv=A)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no GPU")
def test_a_gpu_learns_as_well():
    flags = with_gaps(np.column_stack([A[:, 0] > 1, A[:, 1:]]), 0.8)
    scores = [
        srcc(Y[TEST], fitted(attributes=flags, device=device, **EVERYTHING).predict(X[TEST]))
        for device in ("cpu", "cuda")
    ]
    assert scores[1] == pytest.approx(scores[0], abs=0.02)
