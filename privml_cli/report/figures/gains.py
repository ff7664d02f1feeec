"""Each method's gain over its twin against a setting, with intervals."""

from matplotlib.figure import Figure

from privml_cli.report.drawing import COLOURS, Artifacts
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector

SPACING = 0.12  #: between the methods at one value, so that their bars do not overlap


def draw(
    figure: Figure,
    result: Result,
    artifacts: Artifacts,
    x: str,
    where: Selector | None = None,
    per_row: int = 4,
) -> None:
    """A panel for each data set. The values of `x` stand evenly, in the spec's order."""
    labels, metric = Labels(result), next(iter(result.metrics.values()))
    cells = [c for c in result.select(where, metric=metric.id) if x in c.setting and c.comparisons]
    places = list(dict.fromkeys(cell.setting[x] for cell in cells))
    methods = [name for name in result.methods if any(cell.method == name for cell in cells)]
    panels, legend = list(labels.grouped(cells, ["dataset"]).values()), {}
    for axes, panel in zip(plots(figure, len(panels), per_row), panels, strict=True):
        axes.axhline(0, color="grey", linewidth=0.6)
        for number, method in enumerate(methods):
            own = [cell for cell in panel if cell.method == method]
            shift = SPACING * (number - (len(methods) - 1) / 2)
            at = [places.index(cell.setting[x]) + shift for cell in own]
            tests, colour = [cell.comparisons[0] for cell in own], COLOURS[number % len(COLOURS)]
            gains = [metric.sign * test.difference for test in tests]
            (legend[labels.name("method", method)],) = axes.plot(
                at, gains, "o-", color=colour, markersize=3, linewidth=1.2
            )
            for place, test in zip(at, tests, strict=True):
                if test.interval:
                    axes.vlines(
                        place, *(metric.sign * end for end in test.interval), colour, lw=0.8
                    )
        title = labels.name("dataset", panel[0].dataset)
        axes.set(title=title, xlabel=labels.heading(x), ylabel=f"Gain in {metric.label}")
        axes.set_xticks(range(len(places)), [labels.name(x, place) for place in places])
    figure.legend(legend.values(), legend.keys(), loc="outside lower center", ncols=len(legend))
