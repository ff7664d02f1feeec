"""A metric against a setting, with a line for each method."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from privml_cli.report.drawing import COLOURS, Artifacts
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector

DASHES = {"control": ":", "oracle": "--"}
MARKERS = "os^Dv"


def draw(
    figure: Figure,
    result: Result,
    artifacts: Artifacts,
    x: str,
    lines: Sequence[str] = ("method",),
    panels: Sequence[str] = ("dataset",),
    where: Selector | None = None,
    log: bool = False,
    per_row: int = 3,
) -> None:
    """Bands show the standard error over splits. Without `where`, the first metric is drawn."""
    labels = Labels(result)
    chosen = result.select({"metric": next(iter(result.metrics))} | (where or {}))
    cells = [cell for cell in chosen if x in cell.setting and cell.mean is not None]
    styles = list(labels.grouped(cells, lines))
    groups = list(labels.grouped(cells, panels).values())
    legend = {}
    for axes, panel in zip(plots(figure, len(groups), per_row), groups, strict=True):
        for place, line in labels.grouped(panel, lines).items():
            line.sort(key=lambda cell: cell.setting[x])
            at, mean = [cell.setting[x] for cell in line], np.array([cell.mean for cell in line])
            error = np.array([(cell.spread or 0) / len(cell.numbers) ** 0.5 for cell in line])
            turn, colour = divmod(styles.index(place), len(COLOURS))
            name = ", ".join(labels.name(key, line[0].coordinates.get(key)) for key in lines)
            (legend[name],) = axes.plot(
                at, mean, DASHES.get(line[0].role, "-"), color=COLOURS[colour],
                marker=MARKERS[turn % len(MARKERS)], markersize=3, linewidth=1.2,
            )  # fmt: skip
            axes.fill_between(
                at, mean - error, mean + error, color=COLOURS[colour], alpha=0.15, lw=0
            )
        axes.set(
            title=", ".join(labels.name(key, panel[0].coordinates.get(key)) for key in panels),
            xlabel=labels.heading(x),
            ylabel=labels.name("metric", panel[0].metric),
            xscale="log" if log else "linear",
        )
        ticks = sorted({cell.setting[x] for cell in panel})
        if log or np.diff(np.array(ticks, float)).min(initial=np.inf) >= np.ptp(ticks) / 10:
            axes.set_xticks(ticks, [labels.name(x, tick) for tick in ticks])
            axes.minorticks_off()
    figure.set_figwidth(figure.get_figwidth() + 0.5 + 0.07 * max(map(len, legend), default=0))
    figure.legend(legend.values(), legend.keys(), loc="outside right center")
