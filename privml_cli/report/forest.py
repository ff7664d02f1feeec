"""Forest plots of many tables' gains, on one axis.

A gain is measured in points: multiples of the smallest gain that matters in its metric. The axis is
linear near zero and logarithmic beyond, so that a tenth of a point and fifty both show.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from privml_cli.errors import abridge
from privml_cli.report.entries import gain_of
from privml_cli.report.headings import Labels
from privml_cli.report.numbers import Interval, signed, with_interval
from privml_cli.report.scoreboard import STANDINGS, Work
from privml_cli.report.verdicts import against, judged_cells, least_gain, tally
from privml_cli.result import Located, Result

REACH = 100  # points; the axis ends there
TICKS = (-100, -10, -1, 0, 1, 10, 100)
#: The colour of each verdict, by its name in the style sheet.
TONES = {
    **dict.fromkeys(["better", "helped", "hold"], "good"),
    **dict.fromkeys(["gain not due to PI", "in part"], "mixed"),
    **dict.fromkeys(["worse", "hurt", "fail"], "bad"),
    "no gain": "flat",
}
CLAIM_LEGEND = ("better", "worse", "no gain", "no evidence")
PI_LEGEND = ("helped", "gain not due to PI", "hurt", "no gain", "no evidence")
LEAST_HEIGHT, MOST_HEIGHT, LINE_PITCH = 26, 56, 4  # pixels


@dataclass(frozen=True)
class Line:
    """One gain. Its places are in percent of the plot's width."""

    at: float
    ends: Interval | None
    tone: str
    text: str


@dataclass(frozen=True)
class Band:
    """A row of a plot: the gains of one claim, or of one table on one data set."""

    stem: str
    text: str
    verdict: str
    tone: str
    data: str
    detail: str
    lines: list[Line]

    @property
    def height(self) -> int:
        return min(max(LINE_PITCH * (len(self.lines) + 2), LEAST_HEIGHT), MOST_HEIGHT)

    def placed(self) -> Iterator[tuple[float, Line]]:
        """From the greatest gain down, each line with its distance from the band's middle."""
        pitch = min((self.height - 2 * LINE_PITCH) / len(self.lines), 6) if self.lines else 0
        for position, line in enumerate(sorted(self.lines, key=lambda line: -line.at)):
            yield round(pitch * (position - (len(self.lines) - 1) / 2), 1), line


#: The bands of each work that has any.
Forest = dict[str, list[Band]]


def claims_forest(works: list[Work]) -> Forest:
    return _forest(works, _claim_bands)


def pi_forest(works: list[Work]) -> Forest:
    return _forest(works, _pi_bands)


def place(points: float) -> float:
    """Where a gain lies along the axis, in percent."""
    return round(50 + 47 * math.asinh(min(max(points, -REACH), REACH)) / math.asinh(REACH), 2)


def ticks() -> dict[str, float]:
    return {signed(points, 0): place(points) for points in TICKS}


def _forest(works: list[Work], bands_of: Callable[[str, Result], Iterator[Band]]) -> Forest:
    found = {
        work.name: [band for pair in work.counted.items() for band in bands_of(*pair)]
        for work in works
    }
    return {name: bands for name, bands in found.items() if bands}


def _claim_bands(stem: str, result: Result) -> Iterator[Band]:
    labels = Labels(result)
    for finding in result.findings:
        lines = [
            _line(g, (g.gain, g.interval), g.matters, g.outcome, against(g, labels), labels)
            for g in finding.gains
        ]
        detail = least_gain(finding.gains, labels) if lines else finding.evidence
        tone = TONES.get(STANDINGS[finding.status], "open")
        names = [gain.dataset for gain in finding.gains] or list(result.datasets)
        data = abridge(dict.fromkeys(labels.name("dataset", name) for name in names), 2)
        yield Band(stem, finding.claim, finding.status, tone, data, detail, lines)


def _pi_bands(stem: str, result: Result) -> Iterator[Band]:
    labels = Labels(result)
    for cells in labels.grouped(judged_cells(result), ["dataset"]).values():
        lines = []
        for cell in cells:
            test, metric = cell.comparisons[0], labels.metric(cell.metric)
            matters = test.matters or metric.smallest_gain((cell.mean or 0) - test.difference)
            gain, twin = gain_of(test, metric.sign), labels.name("method", test.against)
            lines.append(_line(cell, gain, matters, str(cell.pi_verdict), twin, labels))
        tones = {line.tone for line in lines}
        tone = tones.pop() if len(tones) == 1 else "mixed" if "good" in tones else "open"
        verdict, data = tally(c.pi_verdict for c in cells), labels.name("dataset", cells[0].dataset)
        yield Band(stem, result.title or result.id, verdict, tone, data, "", lines)


def _line(
    cell: Located,
    gain: tuple[float, Interval | None],
    matters: float,
    verdict: str,
    rival: str,
    labels: Labels,
) -> Line:
    value, interval = gain
    point = matters or math.ulp(0)  # a rival with no error at all makes any gain matter
    ends = (place(interval[0] / point), place(interval[1] / point)) if interval else None
    where = ", ".join(labels.phrase(key, at) for key, at in cell.coordinates.items())
    figure = with_interval(value, interval, labels.metric(cell.metric).digits)
    text = f"{where}: {figure} over {rival}, {verdict}"
    return Line(place(value / point), ends, TONES.get(verdict, "open"), text)
