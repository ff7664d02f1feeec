"""What every selector promises, on awkward pools too."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.svm import SVC

from privml_cli import algorithms
from privml_cli.algorithms import MODM, GraphTED, LapRDD, RandomSelector, SVMActive, TopRanked
from privml_cli.cli.active import Method

SELECTORS = [getattr(algorithms, method.name)() for method in Method]
SELECTORS += [MODM(reading="prior"), MODM(kernel="linear"), TopRanked()]
every_selector = pytest.mark.parametrize("selector", SELECTORS, ids=repr)
X = np.random.default_rng(0).normal(size=(40, 5))


@every_selector
def test_copies_count_once_and_a_constant_column_not_at_all(selector):
    expected = clone(selector).fit(X).select(8, [3]).tolist()
    with_copies = clone(selector).fit(np.vstack([X, X[:20], X[:20]]))
    assert with_copies.select(8, [43]).tolist() == expected
    if getattr(selector, "kernel", "") != "linear":  # there it is one more intercept
        constant = np.column_stack([X, np.full(40, 1e6)])
        assert clone(selector).fit(constant).select(8, [3]).tolist() == expected


@every_selector
@given(st.integers(1, 12), st.integers(1, 3), st.integers(0, 999))
def test_a_tiny_pool_with_ties_is_picked_whole(selector, n, columns, seed):
    pool = np.random.default_rng(seed).integers(-1, 2, (n, columns)) * -1.0
    distinct = len(np.unique(pool, axis=0))
    fitted = clone(selector).fit(pool)
    assert len(np.unique(pool[fitted.select(distinct)], axis=0)) == distinct
    with pytest.raises(ValueError, match=f"Cannot pick {distinct} of {distinct - 1} distinct"):
        fitted.select(distinct, [0])


@pytest.mark.parametrize("selector", [GraphTED(), GraphTED(rank=60), LapRDD(), MODM()], ids=repr)
def test_each_part_of_a_disconnected_graph_gets_a_label(selector):
    parts = np.repeat(np.arange(5), 20)
    pool = 50 * np.eye(5)[parts] + np.random.default_rng(0).normal(size=(100, 5))
    assert sorted(parts[selector.fit(pool).select(4, [25])]) == [0, 2, 3, 4]


def test_minus_zero_is_zero():
    assert TopRanked().fit([[0.0, 1], [-0.0, 1], [1e-30, 1]]).select(2).tolist() == [0, 2]


def test_svm_active_picks_nearest_the_boundary_once_it_has_two_classes():
    selector, y = SVMActive(gamma=0.2).fit(X), np.sign(X[:10, 0])
    margins = np.abs(SVC(C=10, gamma=0.2, tol=1e-6).fit(X[:10], y).decision_function(X[10:]))
    assert selector.select(5, range(10), y).tolist() == (10 + np.argsort(margins)[:5]).tolist()
    assert selector.select(2, [0, 1], [1, 1], candidates=[9, 1, 4, 6]).tolist() == [9, 4]


def test_random_picks_follow_the_seed():
    first, again, other = (RandomSelector(random_state=s).fit(X).select(9) for s in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize(
    ("selector", "arguments", "message"),
    [
        (MODM(dependence=1), [1], "dependence"),
        (MODM(reading="other"), [1], "reading"),
        (LapRDD(ridge=0), [1], "ridge"),
        (LapRDD(criterion="Z"), [1], "criterion"),
        (LapRDD(kernel="poly"), [1], "kernel"),
        (LapRDD(penalty="none"), [1], "penalty"),
        (LapRDD(gamma=-1), [1], "gamma"),
        (GraphTED(), [-1], "k == -1"),
        (GraphTED(), [1, [40]], "labelled must be row numbers"),
        (GraphTED(), [1, X[:, 0] > 0], "labelled must be row numbers"),
        (SVMActive(), [1, [0, 1]], "needs the labels"),
        (SVMActive(), [1, [0, 1], [1]], "one label for each"),
        (SVMActive(), [1, [0, 1, 2], [0, 1, 2]], "two classes"),
    ],
)
def test_bad_arguments_are_refused(selector, arguments, message):
    with pytest.raises(ValueError, match=message):
        selector.fit(X).select(*arguments)
