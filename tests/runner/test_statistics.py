import numpy as np
import pytest

from privml_cli.result import Cell
from privml_cli.runner.claims import judge_claim
from privml_cli.runner.samples import Sample
from privml_cli.runner.statistics import Judge
from privml_cli.spec.model import Claim, Method
from privml_cli.vocabulary import Metric

METHODS = {"plain": Method(), "pi": Method(twin="plain"), "pi-shuffled": Method()}
HIGHER = Metric(id="m", better="higher", matters=0.01)
BEATS = Claim(text="It wins", where={"method": "pi"}, beats={"method": "plain"})


def sample(method, mean, error=0.0, metric=HIGHER, splits=20, overlap=0.0, seeded=False, **at):
    """Independent draws with exactly this mean and standard error."""
    values = mean + error * np.sqrt(splits - 1) * np.resize([1, -1], splits)
    cell = Cell(
        dataset="d", method=method, metric="m", setting=at, values=values.tolist(), mean=mean
    )
    return Sample(cell, metric, values, None, 0.0, overlap, seeded)


def judged(pi, shuffled=0.0, error=0.02, **options):
    means = zip(METHODS, (0.0, pi, shuffled), (0, error, 0), strict=True)
    judge = Judge([sample(*each, **options) for each in means])
    judge.compare_methods(METHODS, {})
    return judge.samples[1].cell


@pytest.mark.parametrize(
    ("pi", "shuffled", "error", "verdict"),
    [
        (1, 0, 0.02, "helped"),
        (1, 1, 0.02, "gain not due to PI"),
        (0, -1, 0.02, "no evidence"),
        (0, -1, 0.002, "no gain"),
        (-1, -2, 0.02, "hurt"),
        (-0.005, 0, 0.001, "hurt"),
    ],
)
def test_verdicts_whichever_way_the_metric_points(pi, shuffled, error, verdict):
    lower = Metric(id="m", better="lower", matters=0.01)
    assert judged(pi, shuffled, error).pi_verdict == verdict
    assert judged(-pi, -shuffled, error, metric=lower).pi_verdict == verdict


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"error": 0}, "nothing varies"),
        ({"splits": 2, "seeded": True}, "fewer than three"),
        ({"splits": 1}, "one run"),
        ({"overlap": None}, "no scores by block"),
        ({"metric": Metric(id="m", better="lower", timing=True)}, "machine"),
    ],
)
def test_what_cannot_be_tested_says_why(options, reason):
    cell = judged(1.0, **options)
    assert cell.pi_verdict == cell.comparisons[0].outcome == "not tested"
    assert reason in cell.comparisons[0].reason


def test_overlapping_splits_without_blocks_need_a_larger_gain():
    assert judged(0.08).pi_verdict == "helped"
    assert judged(0.08, overlap=1).pi_verdict == "no evidence"


def finding(claim, gains, error=0.02):
    samples = [sample("pi", gain, error, size=size) for size, gain in enumerate(gains)]
    return judge_claim(Judge([sample("plain", 0.0), *samples]), claim)


@pytest.mark.parametrize(
    ("gains", "error", "status"),
    [
        ([0.045] * 8, 0.02, "holds"),  # each has p = 0.04, and needing all calls for no correction
        ([1, 0], 0.02, "holds in part"),
        ([0.045, 0], 0.02, "not shown"),
        ([1, -0.045, 0], 0.02, "not shown"),
        ([1, -1], 0.02, "does not hold"),
        ([0, 0], 0.002, "does not hold"),
        ([1, 1], 0, "not tested"),
    ],
)
def test_claims(gains, error, status):
    found = finding(BEATS, gains, error)
    assert found.status == status
    assert [gain.gain for gain in found.gains] == pytest.approx(gains)


@pytest.mark.parametrize(
    ("bound", "status"),
    [
        ({"at_least": 0.9}, "holds"),
        ({"at_least": 0.99}, "not shown"),
        ({"at_most": 0.9}, "does not hold"),
        ({"at_least": 0.9, "at_most": 1.1}, "holds"),
    ],
)
def test_a_bound_needs_the_whole_interval(bound, status):
    assert finding(Claim(text="", where={"method": "pi"}, **bound), [1.0]).status == status


def test_an_allowed_loss_and_a_claim_without_cells():
    near = BEATS.model_copy(update={"within": 0.2})
    statuses = [finding(near, [gain]).status for gain in (-0.1, -0.19, -0.3)]
    assert statuses == ["holds", "not shown", "does not hold"]
    assert finding(Claim(text="", where={"method": "absent"}, at_most=1), [0.0]) is None


def test_cells_know_whether_they_can_be_told_from_a_better_one():
    means = {"best": (1.0, 0.02), "near": (0.99, 0), "far": (0.5, 0)}
    samples = [sample(name, *each, size=1) for name, each in means.items()]
    samples.append(sample("far", 0.0, size=2))
    Judge(samples).rank({"method"})
    best, *others = (each.cell for each in samples)
    assert [cell.told_from(best) for cell in others] == [False, True, None]
