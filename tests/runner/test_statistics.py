import numpy as np
import pytest

from privml_cli.result import Cell
from privml_cli.runner.statistics import Judge
from privml_cli.spec.model import Claim, Method
from privml_cli.vocabulary import Metric

METHODS = {"plain": Method(), "pi": Method(twin="plain"), "pi-shuffled": Method()}


def judged(pi, shuffled, better="higher", overlap=0.25):
    rng = np.random.default_rng(0)
    splits = rng.normal(size=20)
    cells = [
        Cell(dataset="d", method=name, metric="m", values=values.tolist(), mean=values.mean())
        for name, shift in zip(METHODS, (0, pi, shuffled), strict=True)
        for values in [splits + shift + rng.normal(0, 0.1, 20)]
    ]
    judge = Judge(cells, {"m": Metric(id="m", better=better)}, {"d": overlap})
    judge.compare_methods(METHODS, {})
    return judge


@pytest.mark.parametrize(
    ("pi", "shuffled", "better", "verdict"),
    [
        (1, 0, "higher", "helped"),
        (1, 1, "higher", "gain not due to PI"),
        (0, -1, "higher", "no evidence"),
        (-1, -2, "higher", "hurt"),
        (-1, 0, "lower", "helped"),
    ],
)
def test_verdicts(pi, shuffled, better, verdict):
    assert judged(pi, shuffled, better).cells[1].pi_verdict == verdict


def test_overlapping_splits_need_a_larger_gain():
    assert judged(0.15, 0, overlap=0).cells[1].pi_verdict == "helped"
    assert judged(0.15, 0, overlap=1).cells[1].pi_verdict == "no evidence"


@pytest.mark.parametrize(
    ("gain", "status"), [(1, "holds"), (0, "not shown"), (-1, "does not hold")]
)
def test_claims(gain, status):
    claim = Claim(text="It wins", where={"method": "pi"}, beats={"method": "plain"})
    assert judged(gain, 0).test_claim(claim).status == status


def test_bounds_and_claims_without_cells():
    judge = judged(5, 0)
    assert judge.test_claim(Claim(text="", where={"method": "pi"}, at_least=4)).status == "holds"
    assert judge.test_claim(Claim(text="", where={}, at_least=4)).status == "does not hold"
    assert judge.test_claim(Claim(text="", where={"method": "absent"}, at_most=1)) is None
