import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import StratifiedKFold, TimeSeriesSplit

from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.shared.folds import FoldMaker
from privml_cli.algorithms.shared.tuning import Attempt, tune
from privml_cli.errors import InputError

seeds = st.integers(0, 1000)


@given(seeds)
def test_units_stay_whole_and_their_classes_keep_their_shares(seed):
    rng, units = np.random.default_rng(seed), np.arange(300) // 3
    folds = FoldMaker(300, units, strata=units < 10).folds(5, rng)
    assert np.all(sum(fold.test for fold in folds) == 1)
    for fold in folds:
        assert set(units[fold.train]).isdisjoint(units[fold.test])
        assert fold.test[:30].sum() in {3, 6, 9}


def test_unshuffled_folds_and_time_order_equal_scikit_learns():
    y, rng = np.arange(60) % 7 % 3, np.random.default_rng(0)
    cases = [
        (FoldMaker(60, strata=y).unshuffled(4), StratifiedKFold(4)),
        (FoldMaker(60, time=np.arange(60)).folds(4, rng), TimeSeriesSplit(4)),
    ]
    for ours, theirs in cases:
        for fold, (train, test) in zip(ours, theirs.split(y, y), strict=True):
            assert np.array_equal(np.flatnonzero(fold.train), train)
            assert np.array_equal(np.flatnonzero(fold.test), test)


@given(seeds, st.booleans())
def test_later_rows_test_earlier_ones_even_where_every_group_spans_all_times(seed, grouped):
    rng = np.random.default_rng(seed)
    time, units = rng.geometric(0.3, 200), np.arange(200) % 8
    maker = FoldMaker(200, units if grouped else None, time=time)
    for fold in [*maker.folds(3, rng), maker.holdout(0.25, rng)]:
        assert time[fold.train].max() < time[fold.test].min()
        assert not grouped or set(units[fold.train]).isdisjoint(units[fold.test])


def test_too_few_units_or_times_are_refused():
    for maker in (FoldMaker(9, units=np.arange(9) % 2), FoldMaker(9, time=np.arange(9) % 3)):
        with pytest.raises(InputError, match="needs"):
            maker.folds(3, np.random.default_rng(0))


@given(seeds)
def test_copies_form_units_and_join_their_groups(seed):
    X = np.random.default_rng(seed).normal(size=(50, 4))
    X[:, 0], X[7, 1] = 0.0, np.nan
    assert units_of(X) is None
    copies = X[[7, 20]] * [-1, 1, 1, 1]
    assert units_of(np.vstack([X, copies])).tolist() == [*range(50), 7, 20]
    units = units_of(np.vstack([X, copies]), np.append(np.arange(50) // 10, [4, 5]))
    assert (units[0], units[20], len(set(units))) == (units[40], units[51], 4)


@given(seeds)
def test_equal_rows_of_few_valued_features_are_no_copies(seed):
    rng = np.random.default_rng(seed)
    towns = rng.normal(size=(10, 20))[rng.integers(10, size=1000)]
    for X in (rng.integers(3, size=(1000, 3)), np.eye(60)[rng.integers(60, size=1000)], towns):
        assert units_of(X) is None


def test_tuning_averages_or_pools_and_the_first_of_tied_settings_wins():
    def loss(truth, answers):
        return np.abs(truth - answers).mean()

    attempts = [
        Attempt(np.zeros(1), [np.full(1, 4.0), np.full(1, 0.0)]),
        Attempt(np.zeros(3), [np.full(3, 0.0), np.full(3, 2.0)]),
    ]
    assert tune("ab", attempts, loss).losses.tolist() == [2, 1]
    assert tune("ab", attempts, loss).setting == "b"
    assert tune("ab", attempts, loss, tied=1.0).setting == "a"
    assert tune("ab", attempts, loss, pooled=True).answers.tolist() == [4, 0, 0, 0]
