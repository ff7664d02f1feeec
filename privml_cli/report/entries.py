"""What one figure of a panel prints: its value, a difference or a p-value, with its trimmings."""

from collections import defaultdict
from collections.abc import Sequence

from privml_cli.layout import Layout
from privml_cli.report.contests import Figure, value_of
from privml_cli.report.headings import Labels
from privml_cli.report.model import NOTHING, Part
from privml_cli.report.numbers import (
    Interval,
    brackets,
    difference_digits,
    digits_for,
    fewest_digits,
    number,
    signed,
    with_interval,
)
from privml_cli.result import Cell, Comparison, Reported

MARKS = {"better": "†", "worse": "‡"}
SMALLEST_P = 0.001


class Entries:
    """The figures of one data set and metric share their number of decimals."""

    def __init__(self, items: Sequence[Figure], layout: Layout, labels: Labels) -> None:
        self.layout, self.labels = layout, labels
        alike = defaultdict(list)
        for item in items:
            alike[item.dataset, item.metric].append(item)
        self._digits = {key: self._decimals(group) for key, group in alike.items()}
        self._published: dict[str, list[float]] = defaultdict(list)
        for item in items:
            if isinstance(item, Cell) and item.published is not None:
                self._published[item.metric].append(item.published)

    def digits(self, item: Figure) -> int:
        return self._digits[item.dataset, item.metric]

    def part(self, item: Figure, bold: bool) -> Part:
        digits, layout = self.digits(item), self.layout
        if isinstance(item, Reported):
            return Part(number(item.value, digits), bold)
        if item.mean is None:
            text = "; ".join(dict.fromkeys(v for v in item.values if isinstance(v, str)))
            return Part(text, is_text=True) if text else NOTHING[0]
        test = item.comparison(layout.against)
        outcomes = {found.outcome for found in tests_against(item, layout.against)}
        mark = MARKS.get(outcomes.pop(), "") if len(outcomes) == 1 else ""
        if layout.show == "value":
            return Part(number(item.mean, digits), bold, mark, self._aside(item, test))
        if test is None:
            return NOTHING[0]
        if layout.show != "p":
            sign = self.labels.metric(item.metric).sign if layout.show == "gain" else 1
            return difference_part(*gain_of(test, sign), digits, test.outcome)
        if (p := test.p_holm if layout.adjusted else test.p) is None:
            return NOTHING[0]
        return Part(f"<{SMALLEST_P}" if p < SMALLEST_P else f"{p:.3f}", mark=mark)

    def _aside(self, cell: Cell, test: Comparison | None) -> str:
        digits, texts = self.digits(cell), []
        if self.layout.spread and (spread := cell.spread) is not None:
            texts.append(f"±{number(spread, digits)}")
        if self.layout.gain and test and not test.setting:
            texts.append(f"({with_interval(test.difference, test.interval, digits)})")
        if cell.published is not None:
            relation = "≈" if cell.verdict == "matches" else "≠"
            decimals = fewest_digits(self._published[cell.metric], digits)
            texts.append(relation + number(cell.published, decimals))
        return " ".join(texts)

    def _decimals(self, items: list[Figure]) -> int:
        """The metric's own, and more where the figures or their differences would vanish."""
        metric = self.labels.metric(items[0].metric)
        values = [value for value in map(value_of, items) if value is not None]
        found = (item.comparison(self.layout.against) for item in items if isinstance(item, Cell))
        tests = [test for test in found if test]
        if self.layout.show != "value":
            return difference_digits((gain_of(test, 1) for test in tests), metric.digits)
        if all(isinstance(item, Reported) for item in items):
            return fewest_digits(values, metric.digits)
        if not (metric.sign and values):
            return metric.digits
        digits = max(metric.digits, digits_for(max(map(abs, values)), 2))
        if self.layout.join:  # such cells are wide enough, and the evidence has the differences
            return digits
        gaps = [test.difference for test in tests if test.outcome in MARKS]
        if len({item.method for item in items}) > 1:
            gaps.append(max(values) - min(values))
        return digits + any(digits_for(gap, 1) > digits for gap in gaps)


def tests_against(cell: Cell, rival: str | None) -> list[Comparison]:
    """There are several if the rival has a setting that the cell lacks. A mark needs them all."""
    first = cell.comparison(rival)
    return [test for test in cell.comparisons if first and test.against == first.against]


def with_one_test(cell: Cell, rival: str | None) -> list[Cell]:
    """A copy of the cell for each of its tests against the rival, at that rival's settings."""
    return [
        cell.model_copy(update={"setting": cell.setting | test.setting, "comparisons": [test]})
        for test in tests_against(cell, rival)
    ]


def gain_of(test: Comparison, sign: int) -> tuple[float, Interval | None]:
    """The test's difference and interval, turned so that more is better."""
    if test.interval is None:
        return sign * test.difference, None
    low, high = sorted(sign * end for end in test.interval)
    return sign * test.difference, (low, high)


def difference_part(value: float, interval: Interval | None, digits: int, outcome: str) -> Part:
    aside = brackets(interval, digits) if interval else ""
    return Part(signed(value, digits), mark=MARKS.get(outcome, ""), aside=aside)
