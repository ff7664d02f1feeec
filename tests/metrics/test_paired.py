import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import r2_score

from privml_cli.metrics import prediction
from privml_cli.metrics.paired import block_test, holm, t_test


def test_worked_examples():
    test = t_test(np.arange(1.0, 6), overlap=0.25)
    assert (test.mean / test.error, test.p) == pytest.approx((2.828, 0.0474), abs=5e-4)
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])


def test_a_block_test_by_hand():
    """The items' variance is 1/2 · 2 · 2² = 4. They explain 2 of the splits' variance of 8."""
    test = block_test(np.array([1.0, 5.0]), np.array([[0.0, 2.0], [2.0, 8.0]]), shared_rows=1.0)
    assert (test.mean, test.error) == pytest.approx((3, 2 + 3))
    assert test.freedom == pytest.approx(13**2 / (4**2 + 9**2))


@given(st.integers(0, 1000))
def test_independent_draws_and_one_run_over_items_get_the_paired_t_test(seed):
    gains = np.random.default_rng(seed).normal(0.3, 1, 12)
    without = np.array([[np.delete(gains, item).mean() for item in range(12)]])
    theirs = stats.ttest_1samp(gains, 0)
    for ours in (t_test(gains), block_test(gains.mean(keepdims=True), without, 0)):
        assert ours.p == pytest.approx(theirs.pvalue)
        assert ours.interval == pytest.approx(tuple(theirs.confidence_interval()))


def test_a_block_may_hold_all_test_items_of_some_splits_but_not_of_all():
    gains = np.random.default_rng(0).normal(size=20)
    without = np.where(np.eye(20), np.nan, gains[:, None])
    assert stats.sem(gains) <= block_test(gains, without, 0.95).error < t_test(gains, 0.95).error
    assert np.isnan(block_test(gains[:1], without[:1], 0).error)


@given(st.integers(0, 1000))
def test_scores_equal_their_references(seed):
    a, b = np.random.default_rng(seed).integers(0, 5, (2, 30))
    assert prediction.srcc(a, b) == pytest.approx(stats.spearmanr(a, b).statistic)
    assert prediction.pearson(a, b) == pytest.approx(stats.pearsonr(a, b).statistic)
    assert prediction.r2(a, b) == pytest.approx(r2_score(a, b))
