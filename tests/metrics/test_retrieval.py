import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privml_cli.metrics.retrieval import eleven_point_ap, mean_ap


def test_known_rankings():
    scores = np.array([3.0, 2, 1])
    assert eleven_point_ap(np.array([1.0, 1, 0]), scores) == 1
    assert eleven_point_ap(np.array([1.0, 0, 1]), scores) == pytest.approx((6 + 5 * 2 / 3) / 11)
    assert eleven_point_ap(np.array([np.nan, 1, 0]), scores) == 1


def test_equal_scores_give_the_base_rate_in_any_order():
    for truth in ([1.0, 0, 0, 0], [0.0, 0, 0, 1]):
        assert eleven_point_ap(np.array(truth), np.zeros(4)) == pytest.approx(0.25)


def test_a_class_without_positives_stays_out_of_the_mean():
    assert mean_ap(np.array([[0.0, 0], [1, 0]]), np.array([[1.0, 0], [0, 1]])) == pytest.approx(0.5)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9)), min_size=1, max_size=60))
def test_matches_the_definition(items):
    truth, scores = np.array([*items, (True, 4)], float).T
    points = [(truth[scores >= t].sum() / truth.sum(), truth[scores >= t].mean()) for t in scores]
    best = [max(p for recall, p in points if recall >= level / 10 - 1e-9) for level in range(11)]
    assert eleven_point_ap(truth, scores) == pytest.approx(np.mean(best))
