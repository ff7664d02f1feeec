import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.integrate import quad
from scipy.special import expit, logit
from scipy.stats import binomtest, hypergeom, norm

from privml_cli.algorithms.expansion.audit import Audit, confidence_offset, shifted


@given(st.integers(0, 200), st.integers(1, 200))
def test_the_interval_is_clopper_and_pearsons(right, wrong):
    for hits in (right, wrong):
        expected = binomtest(hits, right + wrong).proportion_ci(method="exact")
        assert Audit(hits, right + wrong).interval == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(("items", "checked"), [(40, 30), (400, 10), (400, 30), (2000, 100)])
def test_the_interval_holds_any_accuracy_often_enough(items, checked):
    hits, right = np.arange(checked + 1), np.arange(0, items + 1, items // 40)[:, None]
    low, high = np.array([Audit(count, checked).interval for count in hits]).T
    holds = (low <= right / items) & (right / items <= high)
    assert (hypergeom.pmf(hits, items, right, checked) * holds).sum(axis=1).min() >= 0.95


@given(st.integers(0, 20), st.integers(1, 20), st.integers(0, 9), st.integers(0, 9))
def test_skipped_items_may_have_had_any_answer(right, wrong, unseen_right, unseen_wrong):
    skipped = unseen_right + unseen_wrong
    low, high = Audit(right, right + wrong, skipped).interval
    whole = Audit(right + unseen_right, right + wrong + skipped).interval
    assert low <= whole[0] and whole[1] <= high


def test_the_offset_halves_its_posterior():
    rng = np.random.default_rng(0)
    confidence, is_right = rng.uniform(0.8, 0.99, 30), rng.random(30) < 0.7

    def density(offset):
        chance = expit(logit(confidence) + offset)
        return norm.pdf(offset) * np.prod(np.where(is_right, chance, 1 - chance)) * 1e9

    median = confidence_offset(confidence, is_right)
    assert quad(density, -8, median)[0] / quad(density, -8, 8)[0] == pytest.approx(0.5, abs=0.01)
    assert shifted(np.array([0, 0.5, 1]), median) == pytest.approx([0, expit(median), 1])
