import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as reference

from privml_cli.metrics import multilabel


@given(st.integers(0, 999), st.integers(2, 8))
def test_untied_scores_match_scikit_learn(seed, labels):
    rng = np.random.default_rng(seed)
    truth, scores = (rng.random((40, labels)) < 0.4) * 1.0, rng.normal(size=(40, labels))
    mixed = truth.any(axis=1) & ~truth.all(axis=1)
    T, S = truth[mixed], scores[mixed]
    expected = {
        multilabel.average_precision: reference.label_ranking_average_precision_score(T, S),
        multilabel.ranking_loss: reference.label_ranking_loss(T, S),
        multilabel.coverage: reference.coverage_error(T, S) - 1,
        multilabel.one_error: 1 - T[np.arange(len(T)), S.argmax(axis=1)].mean(),
    }
    for metric, value in expected.items():
        assert metric(truth, scores) == pytest.approx(value)
    assert multilabel.entry_error(truth, scores > 0) == reference.hamming_loss(truth, scores > 0)
    tied = scores.round()
    for metric, average in [(multilabel.pooled_auc, "micro"), (multilabel.label_auc, "macro")]:
        value = reference.roc_auc_score(truth, tied, average=average)
        assert metric(truth, tied) == pytest.approx(value)


def test_ties_go_to_the_earlier_label():
    truth, scores = np.array([[0, 1, 0, 1]]), np.zeros((1, 4))
    assert multilabel.one_error(truth, scores) == 1
    assert multilabel.coverage(truth, scores) == 3
    assert multilabel.ranking_loss(truth, scores) == 3 / 4
    assert multilabel.average_precision(truth, scores) == 1 / 2


def test_unknown_entries_do_not_count():
    truth, scores = np.array([[1, np.nan], [0, 1], [np.nan, 1]]), np.array([[3, 9], [2, 1], [9, 4]])
    assert multilabel.pooled_auc(truth, scores) == pytest.approx(2 / 3)
    assert multilabel.label_auc(truth, scores) == 1
    assert multilabel.entry_error(truth, scores > 2) == 1 / 4
