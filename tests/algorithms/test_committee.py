import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import mannwhitneyu
from sklearn.datasets import load_digits, load_wine, make_blobs, make_moons
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from privml_cli.algorithms import SelfTrainingCommittee
from privml_cli.algorithms.committee.members import forest_scores, ridge_scores
from privml_cli.algorithms.committee.pooling import member_weights
from privml_cli.algorithms.committee.shares import ClassShares
from privml_cli.algorithms.committee.views import random_walk, smoothed


def few(y, counts, seed=0):
    rng, codes = np.random.default_rng(seed), np.full(len(y), -1)
    for code, count in enumerate(np.broadcast_to(counts, y.max() + 1)):
        codes[rng.permutation(np.flatnonzero(y == code))[:count]] = code
    return codes


def accuracy(predicted, y, codes):
    return np.mean((predicted == y)[codes < 0])


def test_held_out_ridge_scores_equal_refitting():
    X, y = make_blobs(30, n_features=4, random_state=0)
    ours = ridge_scores(X.astype(np.float32), y, np.ones(30), 0.5, held_out=True)
    refitted = cross_val_predict(
        Ridge(0.5, fit_intercept=False), X, np.eye(3)[y] - 1 / 3, cv=LeaveOneOut()
    )
    assert ours == pytest.approx(refitted, abs=1e-4)


def test_the_forest_has_not_seen_the_items_that_it_scores():
    rng = np.random.RandomState(0)
    X, y = rng.normal(size=(100, 5)), np.arange(100) % 2
    assert np.mean(forest_scores(X, y, rng).argmax(axis=1) == y) < 0.7


def test_a_member_that_knows_nothing_gets_little_weight():
    rng, truth = np.random.default_rng(0), np.arange(600) % 3
    scores = rng.normal(size=(2, 600, 3))
    scores[0] += np.eye(3)[truth]  # so that the true log odds are these scores times 1
    assert member_weights(scores, truth) == pytest.approx([1, 0], abs=0.2)


def test_firm_shares_are_met():
    logits, shares = np.random.default_rng(0).normal(size=(200, 3)), np.array([0.7, 0.2, 0.1])
    found = ClassShares(shares, firmness=1).probabilities(logits, np.ones(200, bool))
    assert found.mean(axis=0) == pytest.approx(shares, abs=1e-6)


@pytest.mark.parametrize("labels", ["equal", "proportional"])
def test_unbalanced_classes_are_found_and_not_evened_out(labels):
    X, y = load_digits(return_X_y=True)
    sizes = np.geomspace(175, 15, 10).astype(int)
    X, y = X[few(y, sizes) >= 0], y[few(y, sizes) >= 0]
    codes = few(y, 5 if labels == "equal" else sizes // 15)
    fitted = SelfTrainingCommittee(random_state=0).fit(X, codes)
    trees = ExtraTreesClassifier(random_state=0).fit(X[codes >= 0], y[codes >= 0])
    assert accuracy(fitted.transduction_, y, codes) > accuracy(trees.predict(X), y, codes)
    shares = sizes / sizes.sum()
    assert np.abs(fitted.class_shares_ - shares).sum() < np.abs(1 / 10 - shares).sum()
    confidence = fitted.label_distributions_.max(axis=1)[codes < 0]
    right = (fitted.transduction_ == y)[codes < 0]
    assert mannwhitneyu(confidence[right], confidence[~right], alternative="greater").pvalue < 0.001


def test_columns_in_other_units_and_curved_classes_need_no_preparation():
    for X, y in [load_wine(return_X_y=True), make_moons(300, noise=0.07, random_state=0)]:
        fitted = SelfTrainingCommittee(random_state=0).fit(X, codes := few(y, 6))
        assert accuracy(fitted.transduction_, y, codes) > 0.9


def test_one_label_a_class_is_enough():
    X, y = make_blobs(200, n_features=40, centers=5, random_state=0)
    assert np.array_equal(SelfTrainingCommittee(random_state=0).fit(X, few(y, 1)).transduction_, y)


@settings(max_examples=8)
@given(n=st.integers(2, 12), width=st.sampled_from([1, 40, 300]), levels=st.integers(1, 3))
def test_tiny_and_degenerate_sets_give_probabilities(n, width, levels):
    X = np.random.default_rng(n).integers(levels, size=(n, width))
    fitted = SelfTrainingCommittee(random_state=0).fit(X, [7, 3, *[-1] * (n - 2)])
    assert fitted.label_distributions_.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert fitted.transduction_[:2].tolist() == [7, 3]
    assert not fitted.expanded_[:2].any()


def test_smoothing_equals_the_recurrence_on_dense_matrices():
    rng = np.random.RandomState(0)
    walk, values = random_walk(rng.normal(size=(40, 3)), 2, rng), rng.normal(size=(40, 5))
    expected = values
    for _ in range(3):
        expected = 0.6 * walk.toarray() @ expected + 0.4 * values
    assert smoothed(walk, values, 0.6, 3) == pytest.approx(expected, abs=1e-6)


def overlapping(sizes, seed):
    """Two normal classes whose means are 2.2 deviations apart."""
    y = np.repeat([0, 1], sizes)
    return np.random.default_rng(seed).normal(size=(len(y), 2)) + np.outer(y, [2.2, 0]), y


def test_equal_labels_do_not_make_a_rare_class_common():
    """One in twenty is rare. A rule that follows the labels' shares is right on 86% at best."""
    scores = []
    for seed in range(100, 105):
        X, y = overlapping([370, 30], seed)
        fitted = SelfTrainingCommittee(random_state=0).fit(X, codes := few(y, 10, seed))
        scores.append(accuracy(fitted.transduction_, y, codes))
    assert np.median(scores) >= 360 / 380


def test_even_classes_stay_even():
    """No rule is right on more than 86.4% of them."""
    X, y = overlapping([200, 200], 100)
    draws = [few(y, 10, seed) for seed in range(3)]
    found = [SelfTrainingCommittee(random_state=0).fit(X, codes).transduction_ for codes in draws]
    assert np.mean(list(map(accuracy, found, [y] * 3, draws))) > 0.8


@pytest.mark.parametrize("width", [2, 40])
def test_a_far_cluster_without_a_label_gets_a_low_chance(width):
    y = np.arange(90) % 3
    X = np.random.default_rng(0).normal(0, 0.3, (90, width)) + np.array([0, 5, 30])[y, None]
    chances = SelfTrainingCommittee(random_state=0).fit(X, few(y, [3, 3, 0])).chances_.max(axis=1)
    assert chances[y == 2].max() < 0.01 and np.median(chances[y < 2]) > 0.8


def test_chances_match_the_share_of_right_answers():
    X, y = make_blobs(1500, 6, centers=8, cluster_std=4, random_state=0)
    fitted = SelfTrainingCommittee(random_state=0).fit(X, codes := few(y, 20))
    chance = fitted.chances_[np.arange(len(y)), fitted.transduction_][codes < 0]
    right = (fitted.transduction_ == y)[codes < 0]
    for third in np.array_split(np.argsort(chance), 3):
        assert chance[third].mean() == pytest.approx(right[third].mean(), abs=0.07)


def test_new_items_are_compared_in_the_same_units():
    rng, y = np.random.default_rng(0), np.arange(200) % 2
    X = np.column_stack([1.5 + 0.4 * y + rng.normal(0, 0.03, 200), rng.uniform(1e4, 9e4, 200)])
    fitted = SelfTrainingCommittee(random_state=0).fit(X[:100], few(y[:100], 8))
    assert np.array_equal(fitted.predict(X[100:]), y[100:])
