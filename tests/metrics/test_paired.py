import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import r2_score

from privml_cli.metrics import prediction
from privml_cli.metrics.paired import corrected_t_test, holm, t_critical, t_tails


def test_worked_examples():
    test = corrected_t_test([1, 2, 3, 4, 5], overlap=0.25)
    assert (test.t, test.p) == pytest.approx((2.828, 0.0474), abs=5e-4)
    assert holm([0.01, 0.04, 0.03]) == pytest.approx([0.03, 0.06, 0.06])
    assert corrected_t_test([0, 0, 0], overlap=0.25).p == 1


@given(st.floats(-30, 30), st.integers(1, 500))
def test_students_t_equals_scipy(t, freedom):
    assert t_tails(t, freedom) == pytest.approx(2 * stats.t.sf(abs(t), freedom), abs=1e-8)
    assert t_critical(freedom) == pytest.approx(stats.t.ppf(0.975, freedom))


@given(st.integers(0, 1000))
def test_without_overlap_it_is_the_paired_t_test(seed):
    differences = np.random.default_rng(seed).normal(0.3, 1, 12)
    ours, theirs = corrected_t_test(differences.tolist(), 0), stats.ttest_1samp(differences, 0)
    assert (ours.p, *ours.interval) == pytest.approx((theirs.pvalue, *theirs.confidence_interval()))


@given(st.integers(0, 1000))
def test_scores_equal_their_references(seed):
    a, b = np.random.default_rng(seed).integers(0, 5, (2, 30))
    assert prediction.srcc(a, b) == pytest.approx(stats.spearmanr(a, b).statistic)
    assert prediction.pearson(a, b) == pytest.approx(stats.pearsonr(a, b).statistic)
    assert prediction.r2(a, b) == pytest.approx(r2_score(a, b))
