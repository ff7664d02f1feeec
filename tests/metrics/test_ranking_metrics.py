import tracemalloc
import warnings
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import stats
from sklearn.metrics import f1_score, hamming_loss

from privml_cli.metrics import ranking

ALL = [ranking.tau_b, ranking.rho, ranking.gamma, ranking.hamming, ranking.max1, ranking.f1]
pairs = st.tuples(st.integers(1, 5), st.integers(2, 12)).flatmap(
    lambda shape: arrays(int, (2, *shape), elements=st.integers(-1, 4), fill=st.nothing())
)


def goodman_kruskal(r, s):
    signs = [np.sign((r[i] - r[j]) * (s[i] - s[j])) for i, j in combinations(range(len(r)), 2)]
    return sum(signs) / max(np.count_nonzero(signs), 1)


@given(pairs)
def test_rank_coefficients_equal_scipy_and_count_undefined_rows_as_zero(pair):
    with warnings.catch_warnings(action="ignore"):
        rows = [
            (stats.kendalltau(r, s)[0], stats.spearmanr(r, s)[0], goodman_kruskal(r, s))
            for r, s in zip(*pair, strict=True)
        ]
    found = [metric(*pair) for metric in ALL[:3]]
    assert found == pytest.approx(np.nan_to_num(rows).mean(axis=0))


@given(pairs)
def test_classification_metrics_equal_scikit_learn(pair):
    assert ranking.hamming(*pair) == pytest.approx(hamming_loss(*(pair > 0)))
    assert ranking.f1(*pair) == pytest.approx(
        f1_score(*(pair > 0), average="micro", zero_division=0)
    )


def test_max1_accepts_any_true_label_and_takes_the_first_of_a_tie():
    truth = [[2, 1, 0], [0, 1, 2], [1, 0, 0], [0, 1, 0]]
    assert ranking.max1(truth, [[1, 5, 0], [3, 3, 0], [0, 0, 0], [0, 2, 1]]) == 0.25


def test_blocks_change_nothing_and_bound_the_memory(monkeypatch):
    truth, scores = np.random.default_rng(0).integers(0, 3, (2, 5000, 50))
    whole = [metric(truth, scores) for metric in ALL]
    monkeypatch.setattr(ranking, "CELLS_PER_BLOCK", 3500)
    tracemalloc.start()
    in_blocks = [metric(truth, scores) for metric in ALL]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert in_blocks == pytest.approx(whole)
    assert peak < truth.nbytes / 4


@pytest.mark.parametrize("metric", ALL)
@pytest.mark.parametrize("scores", [[[1, np.nan]], [[1, 2, 3]], [1, 2]])
def test_nan_and_other_shapes_are_refused(metric, scores):
    with pytest.raises(ValueError, match=r"NaN|shape"):
        metric([[1, 0]], scores)
