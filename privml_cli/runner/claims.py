"""Judges a claim by the same tests that mark its cells."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from privml_cli.metrics.paired import ALPHA, holm
from privml_cli.result import Finding, Gain, Located, Status
from privml_cli.runner.samples import Contrast, Sample, outcome
from privml_cli.runner.statistics import Judge
from privml_cli.spec.model import Claim
from privml_cli.vocabulary import selects

COORDINATES = set(Located.model_fields)


def judge_claim(judge: Judge, claim: Claim) -> Finding | None:
    """None if the table has no cell that bears on the claim."""
    samples = (s for s in judge.samples if selects(claim.where, s.cell.coordinates))
    gains = [gain for sample in samples for gain in _gains(judge, claim, sample)]
    if not gains:
        return None
    tested = [(gain, gain.p) for gain in gains if gain.p is not None]
    for (gain, _), p in zip(tested, holm([p for _, p in tested]), strict=True):
        gain.p_holm = p
    return Finding(claim=claim.text, status=status(gains), evidence=_counts(gains), gains=gains)


def status(gains: list[Gain]) -> Status:
    outcomes = {gain.outcome for gain in gains}
    after_holm = {gain.outcome for gain in gains if gain.p_holm is not None and gain.p_holm < ALPHA}
    if outcomes == {"not tested"}:
        return "not tested"
    if outcomes == {"better"}:
        return "holds"
    if "worse" in after_holm or ("no gain" in outcomes and outcomes <= {"no gain", "worse"}):
        return "does not hold"
    return "holds in part" if "better" in after_holm and "worse" not in outcomes else "not shown"


def _gains(judge: Judge, claim: Claim, sample: Sample) -> Iterator[Gain]:
    sign = sample.metric.sign
    if claim.beats:
        rivals = (rival for changes in claim.beats for rival in judge.rivals(sample.cell, changes))
        for rival in rivals:
            if sign and (found := judge.contrast(sample, rival)):
                yield _gain(sample, found, sign, claim.within or 0, claim.within, rival)
    elif found := judge.contrast(sample):
        for side, bound in ((1, claim.at_least), (-1, claim.at_most)):
            if bound is not None:
                yield _gain(sample, found, side, -side * bound, bound)


def _gain(
    sample: Sample,
    found: Contrast,
    sign: int,
    shift: float,
    bound: float | None,
    rival: Sample | None = None,
) -> Gain:
    """Any margin over a bound will do, so only a claim without one can have `no gain`."""
    gain = sign * float(found.differences.mean()) + shift
    estimate = replace(found.estimate, mean=gain) if found.estimate else None
    interval = estimate.interval if estimate else None
    matters = sample.metric.smallest_gain((rival.cell.mean if rival else bound) or 0)
    return Gain(
        **sample.cell.model_dump(include=COORDINATES),
        rival=Located(**rival.cell.model_dump(include=COORDINATES)) if rival else None,
        bound=bound,
        gain=gain,
        interval=interval,
        p=estimate.p if estimate else None,
        outcome=outcome(interval, matters if bound is None else None),
        matters=matters,
        reason=found.reason,
    )


def _counts(gains: list[Gain]) -> str:
    counts: Counter[str] = Counter(gain.outcome for gain in gains)
    words = {"better": "better", "worse": "worse"}
    if gains[0].bound is not None:
        words = {"better": "within the bound", "worse": "beyond the bound"}
    order = ("better", "worse", "no gain", "no evidence", "not tested")
    parts = [f"{words.get(name, name)} in {counts[name]}" for name in order if name in counts]
    reasons = "; ".join(dict.fromkeys(gain.reason for gain in gains if gain.reason))
    return f"{', '.join(parts)} of {len(gains)}" + (f", as {reasons}" if reasons else "")
