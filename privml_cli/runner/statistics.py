"""Paired comparisons between methods, the verdicts on privileged information, and claims."""

from collections.abc import Mapping
from statistics import fmean

from privml_cli.metrics.paired import ALPHA, corrected_t_test, holm
from privml_cli.result import Cell, Comparison, Finding, PIVerdict
from privml_cli.runner.plan import SHUFFLED
from privml_cli.spec.model import Claim, Method
from privml_cli.vocabulary import Metric, Selector, selects


class Judge:
    """Compares the cells of one table. `overlaps` has each data set's correction."""

    def __init__(
        self, cells: list[Cell], metrics: Mapping[str, Metric], overlaps: Mapping[str, float]
    ) -> None:
        self.cells, self.metrics, self.overlaps = cells, metrics, overlaps
        self._by_address = {cell.address(): cell for cell in cells}

    def compare_methods(self, methods: Mapping[str, Method], paired: Selector) -> None:
        """Fill in each cell's comparisons and verdict, with Holm's correction over the table."""
        tested = [cell for cell in self.cells if selects(paired, cell.coordinates)]
        for cell in tested:
            method = methods[cell.method]
            controls = [method.twin, SHUFFLED.format(cell.method)] if method.twin else []
            rivals = (
                self._rival(cell, {"method": m}) for m in dict.fromkeys(controls + method.against)
            )
            cell.comparisons = [found for rival in rivals if (found := self._compare(cell, rival))]
        self._decide([(cell, found) for cell in tested for found in cell.comparisons])
        for cell in tested:
            outcomes = {found.against: found.outcome for found in cell.comparisons}
            twin, shuffled = methods[cell.method].twin, SHUFFLED.format(cell.method)
            if twin in outcomes and shuffled in outcomes:
                cell.pi_verdict = pi_verdict(outcomes[twin], outcomes[shuffled])

    def test_claim(self, claim: Claim) -> Finding | None:
        """None if the table has no cell that bears on the claim."""
        cells = [c for c in self.cells if selects(claim.where, c.coordinates) and c.numbers]
        pairs = [
            (cell, found)
            for cell in cells
            for changes in claim.beats
            if (found := self._compare(cell, self._rival(cell, changes)))
        ]
        if not (pairs if claim.beats else cells):
            return None
        digits = self.metrics[cells[0].metric].digits
        if not claim.beats:
            return _bounded(claim, [fmean(cell.numbers) for cell in cells], digits)
        gains = [self.metrics[cell.metric].sign * found.difference for cell, found in pairs]
        gain = f"gain {_span(gains, f'+.{digits}f')}"
        if claim.within is not None:
            evidence = f"{gain} in {len(pairs)} comparisons; a loss of {claim.within:g} is allowed"
            return _finding(claim, min(gains) >= -claim.within, evidence)
        self._decide(pairs)
        return _contested(claim, [found for _, found in pairs], gains, gain)

    def _rival(self, cell: Cell, changes: Selector) -> Cell | None:
        """The cell that differs by `changes`, and perhaps lacks settings that only `cell` has."""
        if found := self._by_address.get(cell.address(**changes)):
            return found
        wanted = cell.coordinates | changes
        fitting = (
            c for c in self.cells
            if c.method == wanted["method"] and c is not cell and selects(changes, c.coordinates)
            and all(wanted.get(key) == value for key, value in c.coordinates.items())
        )  # fmt: skip
        return next(fitting, None)

    def _compare(self, cell: Cell, rival: Cell | None) -> Comparison | None:
        sign = self.metrics[cell.metric].sign
        differences = [
            ours - theirs
            for ours, theirs in zip(cell.values, rival.values if rival else [], strict=False)
            if isinstance(ours, float) and isinstance(theirs, float)
        ]
        if not (rival and sign and differences):
            return None
        overlap = self.overlaps[cell.dataset]
        test = corrected_t_test(differences, overlap) if len(differences) > 1 else None
        return Comparison(
            against=rival.method,
            difference=fmean(differences),
            interval=test.interval if test else None,
            p=test.p if test else None,
            wins=sum(sign * difference > 0 for difference in differences),
            pairs=len(differences),
        )

    def _decide(self, pairs: list[tuple[Cell, Comparison]]) -> None:
        tested = [(cell, found, found.p) for cell, found in pairs if found.p is not None]
        for (cell, found, _), p in zip(tested, holm([p for *_, p in tested]), strict=True):
            found.p_holm = p
            if p < ALPHA:
                gain = self.metrics[cell.metric].sign * found.difference
                found.outcome = "better" if gain > 0 else "worse"


def pi_verdict(against_twin: str, against_shuffled: str) -> PIVerdict:
    if against_twin == "better":
        return "helped" if against_shuffled == "better" else "gain not due to PI"
    return "hurt" if against_twin == "worse" else "no evidence"


def _bounded(claim: Claim, means: list[float], digits: int) -> Finding:
    low, high = claim.at_least, claim.at_most
    bounds = [(low, "at least"), (high, "at most")]
    needed = " and ".join(f"{words} {bound:g}" for bound, words in bounds if bound is not None)
    holds = (low is None or min(means) >= low) and (high is None or max(means) <= high)
    return _finding(claim, holds, f"{_span(means, f'.{digits}f')}, where {needed} is needed")


def _contested(claim: Claim, tests: list[Comparison], gains: list[float], detail: str) -> Finding:
    """It holds if it wins every test, and fails if it loses one. A single run goes by its sign."""
    outcomes = [
        test.outcome if test.p is not None or not gain else "better" if gain > 0 else "worse"
        for test, gain in zip(tests, gains, strict=True)
    ]
    better, worse = outcomes.count("better"), outcomes.count("worse")
    basis = "single runs" if any(test.p is None for test in tests) else "paired tests"
    evidence = f"better in {better} and worse in {worse} of {len(tests)} {basis}; {detail}"
    return _finding(claim, False if worse else better == len(tests) or None, evidence)


def _finding(claim: Claim, holds: bool | None, evidence: str) -> Finding:
    if holds is None:
        return Finding(claim=claim.text, status="not shown", evidence=evidence)
    return Finding(
        claim=claim.text, status="holds" if holds else "does not hold", evidence=evidence
    )


def _span(values: list[float], style: str) -> str:
    return " to ".join(
        dict.fromkeys(format(end, style) for end in (min(values), max(values)))
    ).replace("-", "−")
