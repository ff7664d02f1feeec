"""Paired comparisons between methods, and the verdicts on privileged information."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import combinations

from privml_cli.metrics.paired import holm
from privml_cli.result import Cell, Comparison, Outcome, PIVerdict
from privml_cli.runner.plan import SHUFFLED
from privml_cli.runner.samples import Contrast, Sample, contrast, outcome
from privml_cli.spec.model import Method
from privml_cli.vocabulary import Selector, selects


class Judge:
    """Compares the cells of one table. An outcome depends on its two cells, and on no other."""

    def __init__(self, samples: list[Sample]) -> None:
        self.samples = [sample for sample in samples if sample.cell.mean is not None]
        self.tests: set[str] = set()  #: the names of those used so far
        self._by_address = {sample.cell.address(): sample for sample in self.samples}
        self._by_method: dict[tuple[str, str, str], list[Sample]] = defaultdict(list)
        for sample in self.samples:
            cell = sample.cell
            self._by_method[cell.dataset, cell.metric, cell.method].append(sample)

    def contrast(self, ours: Sample, theirs: Sample | None = None) -> Contrast | None:
        found = contrast(ours, theirs)
        if found and found.test:
            self.tests.add(found.test)
        return found

    def compare_methods(self, methods: Mapping[str, Method], paired: Selector) -> None:
        """Fill in each cell's comparisons, and its verdict on PI."""
        for sample in self.samples:
            cell, method = sample.cell, methods[sample.cell.method]
            if not (sample.metric.sign and selects(paired, cell.coordinates)):
                continue
            controls = [method.twin, SHUFFLED.format(cell.method)] if method.twin else []
            cell.comparisons = [
                found
                for name in dict.fromkeys(controls + method.against)
                for rival in self.rivals(cell, {"method": name})
                if (found := self._compare(sample, rival))
            ]
            tests = [test for test in cell.comparisons if test.against in controls]
            if controls and [test.against for test in tests] == controls:
                cell.pi_verdict = pi_verdict(_against_twin(tests[0], sample), tests[1].outcome)
        made = [(c, c.p) for s in self.samples for c in s.cell.comparisons if c.p is not None]
        for (comparison, _), p in zip(made, holm([p for _, p in made]), strict=True):
            comparison.p_holm = p

    def rank(self, rows: Collection[str]) -> None:
        """Test each cell against the better ones that differ only in the coordinates `rows`."""
        tables = defaultdict(list)
        for number, sample in enumerate(self.samples):
            sample.cell.number = number
            if sample.metric.sign:
                tables[sample.cell.dataset, sample.cell.metric].append(sample)
        for table in tables.values():
            common = set.intersection(*(set(sample.cell.setting) for sample in table))
            columns = defaultdict(list)
            for sample in sorted(table, key=lambda s: s.metric.sign * (s.cell.mean or 0)):
                setting = sample.cell.setting
                columns[repr([setting[key] for key in common if key not in rows])].append(sample)
            for column in columns.values():
                for lower, higher in combinations(column, 2):
                    if _agree(lower.cell, higher.cell, rows):
                        self._place(lower, higher)

    def rivals(self, cell: Cell, changes: Selector) -> list[Sample]:
        """The cell that differs by `changes`. Else one that lacks some of its settings, or else
        all that have more."""
        if found := self._by_address.get(cell.address(**changes)):
            return [found]
        wanted = cell.coordinates | changes
        named = (str(wanted[key]) for key in ("dataset", "metric", "method"))
        others = [
            (sample, sample.cell.coordinates)
            for sample in self._by_method.get(tuple(named), [])  # type: ignore[arg-type]
            if sample.cell is not cell and selects(changes, sample.cell.coordinates)
        ]
        with_fewer = [s for s, at in others if all(wanted.get(k) == v for k, v in at.items())]
        with_more = [s for s, at in others if all(at.get(k) == v for k, v in wanted.items())]
        return with_fewer[:1] or with_more

    def _compare(self, ours: Sample, theirs: Sample) -> Comparison | None:
        if not (found := self.contrast(ours, theirs)):
            return None
        sign, estimate = ours.metric.sign, found.estimate
        interval = estimate.interval if estimate else None
        matters = ours.metric.smallest_gain(theirs.cell.mean or 0)
        return Comparison(
            against=theirs.cell.method,
            setting={k: v for k, v in theirs.cell.setting.items() if k not in ours.cell.setting},
            difference=float(found.differences.mean()),
            interval=interval,
            p=estimate.p if estimate else None,
            wins=int((sign * found.differences > 0).sum()),
            pairs=len(found.differences),
            outcome=outcome(interval and (sign * interval[0], sign * interval[1]), matters),
            matters=matters,
            reason=found.reason,
        )

    def _place(self, lower: Sample, higher: Sample) -> None:
        found = self.contrast(higher, lower)
        if found and found.estimate and higher.cell.number is not None:
            is_beaten = min(lower.metric.sign * end for end in found.estimate.interval) > 0
            (lower.cell.beaten_by if is_beaten else lower.cell.tied_with).append(higher.cell.number)


def pi_verdict(against_twin: Outcome, against_shuffled: Outcome) -> PIVerdict:
    match against_twin, against_shuffled:
        case "better", "better":
            return "helped"
        case ("better", "not tested") | ("not tested", _):
            return "not tested"
        case "better", _:
            return "gain not due to PI"
        case "worse", _:
            return "hurt"
        case "no gain", _:
            return "no gain"
    return "no evidence"


def _against_twin(test: Comparison, sample: Sample) -> Outcome:
    """On a fixed split, the luck of the training rows makes a small loss that no seed reveals.

    So PI is not blamed there for a loss that is surely too small to matter.
    """
    if test.outcome == "worse" and sample.is_fixed and test.interval and test.matters:
        return "no gain" if max(map(abs, test.interval)) < test.matters else "worse"
    return test.outcome


def _agree(one: Cell, other: Cell, rows: Collection[str]) -> bool:
    return all(other.setting.get(k, v) == v for k, v in one.setting.items() if k not in rows)
