import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from privml_cli.metrics import classes


@given(st.integers(0, 1000), st.sampled_from([2, 4]))
def test_they_equal_scikit_learns(seed, count):
    rng = np.random.default_rng(seed)
    truth, chances = np.arange(40) % count, rng.dirichlet(np.ones(count), 40)
    theirs, guess = chances[:, 1] if count == 2 else chances, chances.argmax(axis=1)
    brier = metrics.brier_score_loss(truth, theirs)
    naive = metrics.brier_score_loss(truth, np.full_like(theirs, 1 / count))
    expected = {
        classes.auc: metrics.roc_auc_score(truth, theirs, multi_class="ovr"),
        classes.average_precision: metrics.average_precision_score(truth, theirs),
        classes.brier: brier,
        classes.brier_skill: 1 - brier / naive,
        classes.log_loss: metrics.log_loss(truth, theirs),
    }
    for function, value in expected.items():
        assert (function(truth, chances), function(truth, theirs)) == pytest.approx((value, value))
    balanced = metrics.balanced_accuracy_score(truth[1:], guess[1:])
    assert classes.balanced_accuracy(truth[1:], guess[1:]) == pytest.approx(balanced)


def test_a_class_that_is_not_among_the_items_is_left_out():
    chances = np.array([[0.6, 0.1, 0.3], [0.2, 0.1, 0.7]])
    assert classes.auc(np.array([0, 2]), chances) == 1
    assert np.isnan(classes.auc(np.array([0, 0]), chances))
