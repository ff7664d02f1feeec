from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits, make_blobs
from sklearn.linear_model import LogisticRegression

from privml_cli.algorithms import RankExpansion, rank_correlation, ranked_lists
from privml_cli.algorithms.expansion import correlation
from privml_cli.algorithms.expansion.correlation import MEASURES, disjoint_score
from privml_cli.algorithms.expansion.evidence import THRESHOLDS
from privml_cli.algorithms.shared.neighbours import nearest_neighbours


def by_definition(A, B, measure):
    A, B, k = list(A), list(B), len(A)
    d = np.arange(1, k + 1)
    X = np.array([len(set(A[:depth]) & set(B[:depth])) for depth in d])
    ranks = [[one.index(e) if e in one else k for one in (A, B)] for e in {*A, *B}]
    if measure == "kendall":
        signs = [np.sign((a - c) * (b - e)) for (a, b), (c, e) in combinations(ranks, 2)]
        return np.mean((np.array(signs) + 1) / 2)
    return {
        "intersection": X.sum() / d.sum(),
        "jaccard": X[-1] / (2 * k - X[-1]),
        "jaccard_k": np.mean(X / (2 * d - X)),
        "rbo": 0.1 * np.sum(0.9 ** (d - 1) * X / d),
        "spearman": 1 - sum(abs(a - b) for a, b in ranks) / (k * (k + 1)),
    }[measure]


def added_by_definition(scores, codes, threshold, item):
    classes = {codes[j] for j in np.flatnonzero(scores[item] >= threshold) if j != item} - {-1}
    return classes.pop() if len(classes) == 1 else -1


@pytest.fixture(scope="module")
def digits():
    X, y = (array[:400] for array in load_digits(return_X_y=True))
    return X, y, np.where(np.arange(400) < 50, y, -1)


@pytest.mark.parametrize("measure", MEASURES)
@given(seed=st.integers(0, 99), k=st.integers(2, 7), n=st.integers(7, 16))
def test_measures_equal_their_definitions(measure, seed, k, n):
    rng = np.random.default_rng(seed)
    lists = np.array([rng.permutation(n)[:7] for _ in range(n)])
    scores = rank_correlation(lists, [3, 0], measure, k).toarray()
    for row, item in enumerate([3, 0]):
        for other in range(n):
            A, B = lists[item, :k], lists[other, :k]
            ours = scores[row, other] if set(A) & set(B) else disjoint_score(measure, k)
            assert ours == pytest.approx(by_definition(A, B, measure), abs=1e-12)


def test_blocks_of_rows_change_nothing(digits, monkeypatch):
    lists, rows = ranked_lists(digits[0], 10), np.arange(400)
    whole = rank_correlation(lists, rows).toarray()
    monkeypatch.setattr(correlation, "BLOCK_SCORES", 500)
    assert np.array_equal(rank_correlation(lists, rows).toarray(), whole)
    assert whole.diagonal() == pytest.approx(1 - 0.9**10)
    assert rank_correlation(lists, []).shape == (0, 400)


def test_lists_from_features_and_from_distances_agree(digits):
    X = digits[0]
    expected = np.argsort(cdist(X, X), axis=1, kind="stable")[:, :20]
    assert np.array_equal(ranked_lists(X, 20), expected)
    assert np.array_equal(ranked_lists(cdist(X, X), 20, precomputed=True), expected)


@pytest.mark.parametrize(
    ("lists", "options", "message"),
    [
        ([[0, 1], [1, 2]], {}, "distinct items from 0 to 1"),
        ([[0, 0], [1, 0]], {}, "distinct items"),
        ([[0.0, 1.0], [1.0, 0.0]], {}, "item numbers"),
        ([[0, 1], [1, 0]], {"k": 3}, "k must be from 2 to 2"),
        ([[0, 1], [1, 0]], {"measure": "cosine"}, "no measure 'cosine'"),
    ],
)
def test_bad_lists_are_refused(lists, options, message):
    with pytest.raises(ValueError, match=message):
        rank_correlation(lists, [0], **options)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("threshold", [0.1, 0.25, 0.5])
def test_expansion_follows_the_rule(digits, measure, threshold):
    X, _, codes = digits
    scores = rank_correlation(ranked_lists(X, 20), np.arange(400), measure).toarray()
    scores[scores == 0] = disjoint_score(measure, 20)
    expected = [added_by_definition(scores, codes, threshold, item) for item in range(50, 400)]
    fitted = RankExpansion(measure=measure, threshold=threshold, k=20).fit(X, codes)
    assert fitted.labels_.tolist() == [*codes[:50], *expected]
    assert np.array_equal(fitted.expanded_, fitted.labels_ != codes)


def test_label_free_thresholds_maximise_what_they_say(digits):
    X, _, codes = digits
    scores = rank_correlation(ranked_lists(X, 20), np.arange(400), "jaccard").toarray()
    merits, counts = {}, {}
    for level in THRESHOLDS:
        added = np.array([added_by_definition(scores, codes, level, item) for item in range(400)])
        right = np.sum(added[:50] == codes[:50])
        precision, recall = right / (np.sum(added[:50] >= 0) + 1), right / 50
        merits[level] = precision * recall / (0.15**2 * precision + recall) if right else 0
        counts[level] = np.sum(added[50:] >= 0)
    for rule, table in [("leave-one-out", merits), ("max-coverage", counts)]:
        fitted = RankExpansion(measure="jaccard", threshold=rule, k=20).fit(X, codes)
        assert table[fitted.threshold_] == pytest.approx(max(table.values()))


def test_any_classifier_trains_on_the_expanded_set(digits):
    X, y, codes = digits
    fitted = RankExpansion(LogisticRegression(C=0.001), k=20).fit(X, codes)
    known = fitted.labels_ >= 0
    direct = LogisticRegression(C=0.001).fit(X[known], fitted.labels_[known])
    assert np.array_equal(fitted.predict(X), direct.predict(X))
    assert fitted.expanded_.sum() > 100
    assert np.mean(fitted.labels_[fitted.expanded_] == y[fitted.expanded_]) > 0.9


def test_given_neighbours_replace_those_of_the_features(digits):
    X, _, codes = digits
    noise = np.random.default_rng(0).normal(size=(400, 2))
    guided = RankExpansion(k=20).fit(noise, codes, nearest_neighbours(X, 30))
    assert np.array_equal(guided.labels_, RankExpansion(k=20).fit(X, codes).labels_)
    with pytest.raises(ValueError, match="at least 19"):
        RankExpansion(k=20).fit(X, codes, nearest_neighbours(X, 5))


def test_labels_may_be_text_or_nan():
    X, y = make_blobs(40, centers=[[0, 0], [50, 50]], shuffle=False, random_state=0)
    text = ["a", *[-1] * 38, "b"]
    assert RankExpansion().fit(X, text).transduction_.tolist() == ["a"] * 20 + ["b"] * 20
    assert np.array_equal(RankExpansion().fit(X, [0, *[np.nan] * 38, 1]).transduction_, y)
    with pytest.raises(ValueError, match="two classes"):
        RankExpansion().fit(X, [0, *[-1] * 39])
    with pytest.raises(ValueError, match="threshold must be"):
        RankExpansion(threshold=0).fit(X, text)
