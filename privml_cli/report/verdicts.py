"""The verdicts on privileged information and on claims: as panels, and in a line each."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from privml_cli.report.entries import difference_part, gain_of
from privml_cli.report.headings import Labels
from privml_cli.report.model import Panel, Part, Row
from privml_cli.report.numbers import Interval, difference_digits, with_interval
from privml_cli.result import Cell, Comparison, Finding, Gain, Located, Result
from privml_cli.vocabulary import Metric

Verdict = tuple[Cell, Comparison, str | None]
PI_TITLE = "Did privileged information help?"


def finding_lines(result: Result) -> list[str]:
    """A line for each claim, one on PI, and in a user's table one for each other pair tested."""
    labels = Labels(result)
    lines = [_claim_line(finding, labels) for finding in result.findings]
    if cells := judged_cells(result):
        lines += _pi_lines(cells, labels)
    return lines if result.chapter else lines + list(_pair_lines(labels))


def judged_cells(result: Result) -> list[Cell]:
    """The cells with a verdict on PI, in the first metric that has any."""
    cells = [cell for cell in result.cells if cell.pi_verdict]
    first = next((name for name in result.metrics if any(c.metric == name for c in cells)), None)
    return [cell for cell in cells if cell.metric == first]


def pi_tests(cell: Cell) -> list[Comparison]:
    """The tests behind a verdict on PI, if any: against the twin, and against shuffled PI."""
    rivals = list(dict.fromkeys(test.against for test in cell.comparisons))
    return [test for rival in rivals[:2] if cell.pi_verdict and (test := cell.comparison(rival))]


def tally(verdicts: Iterable[object]) -> str:
    """As in `helped in 3 and no gain in 1 of 4`, or just the verdict if there is one."""
    counts = Counter(verdicts)
    if counts.total() == 1:
        return str(next(iter(counts)))
    *most, last = (f"{verdict} in {count}" for verdict, count in counts.most_common())
    return " and ".join(filter(None, [", ".join(most), last])) + f" of {counts.total()}"


def pi_panels(cells: Sequence[Cell], title: str, labels: Labels) -> Iterator[Panel]:
    if not cells:
        return
    keys = labels.varying(cells) or ["method"]
    pairs = [(cell, test) for cell in cells for test in pi_tests(cell)]
    digits = _digits(((cell, *gain_of(test, 1)) for cell, test in pairs), labels)
    rows = []
    for (cell,) in labels.grouped(cells, keys).values():
        sign, decimals = labels.metric(cell.metric).sign, digits[cell.dataset, cell.metric]
        twin, shuffled = pi_tests(cell)
        parts = [
            difference_part(*gain_of(twin, sign), decimals, twin.outcome),
            Part(f"{twin.wins}/{twin.pairs}"),
            difference_part(*gain_of(shuffled, sign), decimals, shuffled.outcome),
            Part(str(cell.pi_verdict), is_text=True),
        ]
        rows.append(_row(cell, keys, parts, labels))
    columns = ["Gain over twin", "Wins", "Gain over shuffled PI", "Verdict"]
    yield _panel(title or PI_TITLE, cells[0], keys, columns, rows, labels)


def claim_panel(finding: Finding, labels: Labels) -> Panel:
    """The gains behind a claim, which must have some."""
    gains = finding.gains
    keys = labels.varying(gains) or ["method"]
    digits = _digits(((gain, gain.gain, gain.interval) for gain in gains), labels)
    rows = []
    for gain in sorted(gains, key=lambda gain: labels.position(gain, keys)):
        decimals = digits[gain.dataset, gain.metric]
        parts = [
            Part(against(gain, labels), is_text=True),
            difference_part(gain.gain, gain.interval, decimals, gain.outcome),
            Part(gain.outcome, is_text=True),
        ]
        rows.append(_row(gain, keys, parts, labels))
    return _panel(claim_note(finding), gains[0], keys, ["Against", "Gain", "Outcome"], rows, labels)


def claim_note(finding: Finding) -> str:
    status = finding.status.capitalize()
    return f"Claim: {finding.claim.rstrip('.')}. {status}: {finding.evidence.rstrip('.')}."


def against(gain: Gain, labels: Labels) -> str:
    """What the gain is over: a rival, named by what it does not share with the cell, or a bound."""
    if gain.rival is None:
        return f"the bound {gain.bound:g}"
    own = gain.coordinates.items()
    differing = [pair for pair in gain.rival.coordinates.items() if pair not in own]
    name = ", ".join(labels.phrase(key, value) for key, value in differing)
    return f"{name}, with a loss of {gain.bound:g} allowed" if gain.bound else name


def least_gain(gains: Sequence[Gain], labels: Labels) -> str:
    """The gain that speaks least for a claim, with its interval."""
    least = min(gains, key=lambda gain: gain.gain / (gain.matters or 1))
    text = _worded(least.gain, least.interval, labels.metric(least.metric), least.bound is not None)
    return f"least {text}" if len(gains) > 1 else text


def _worded(gain: float, interval: Interval | None, metric: Metric, is_bound: bool = False) -> str:
    word = "margin" if is_bound else "drop" if metric.better == "lower" else "gain"
    return f"{word} in {metric.label} {with_interval(gain, interval, metric.digits)}"


def _claim_line(finding: Finding, labels: Labels) -> str:
    detail = least_gain(finding.gains, labels) if finding.gains else finding.evidence
    if len({gain.outcome for gain in finding.gains}) > 1:
        detail = f"{finding.evidence}; {detail}"
    return f"{finding.status.capitalize()}: {finding.claim.rstrip('.')} ({detail})."


def _pi_lines(cells: list[Cell], labels: Labels) -> Iterator[str]:
    """One line for the paper's methods together, or one for each of a user's."""
    groups = labels.grouped(cells, [] if labels.result.chapter else ["method"])
    for group in groups.values():
        names = {labels.name("method", cell.method) for cell in group}
        subject = f" in {names.pop()}" if len(names) == 1 else ""
        verdicts = [(cell, pi_tests(cell)[0], cell.pi_verdict) for cell in group]
        yield f"Privileged information{subject}: {_outcomes(verdicts, labels)}."


def _pair_lines(labels: Labels) -> Iterator[str]:
    pairs: dict[tuple[str, str], list[Verdict]] = defaultdict(list)
    for cell in labels.result.select(metric=next(iter(labels.result.metrics))):
        for test in cell.comparisons:
            if test not in pi_tests(cell):
                pairs[cell.method, test.against].append((cell, test, test.outcome))
    for methods, verdicts in pairs.items():
        names = " against ".join(labels.name("method", method) for method in methods)
        yield f"{names}: {_outcomes(verdicts, labels)}."


def _outcomes(verdicts: Sequence[Verdict], labels: Labels) -> str:
    """A single verdict comes with its gain."""
    text = tally(verdict for *_, verdict in verdicts)
    if len(verdicts) > 1:
        return f"{text} comparisons"
    ((cell, test, _),) = verdicts
    metric = labels.metric(cell.metric)
    return f"{text} ({_worded(*gain_of(test, metric.sign), metric)})"


def _digits(
    gains: Iterable[tuple[Located, float, Interval | None]], labels: Labels
) -> dict[tuple[str, str], int]:
    alike = defaultdict(list)
    for place, gain, interval in gains:
        alike[place.dataset, place.metric].append((gain, interval))
    return {
        (dataset, metric): difference_digits(group, labels.metric(metric).digits)
        for (dataset, metric), group in alike.items()
    }


def _row(item: Located, keys: list[str], parts: list[Part], labels: Labels) -> Row:
    heads = tuple(labels.name(key, item.coordinates.get(key)) for key in keys)
    return Row(heads, [(part,) for part in parts], heads[:-1][:1])


def _panel(
    title: str, first: Located, keys: list[str], columns: list[str], rows: list[Row], labels: Labels
) -> Panel:
    """What all rows share with the `first` goes into the title."""
    shared = (key for key in ("method", "dataset", "metric") if key not in keys)
    names = ", ".join(labels.name(key, first.coordinates[key]) for key in shared)
    stub = tuple(map(labels.heading, keys))
    return Panel(title, stub, [(name,) for name in columns], rows, quantity=names).fully_titled()
