"""Which items of one ranked list pass each of several thresholds."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from privml_cli.report.drawing import COLOURS, Artifacts
from privml_cli.report.figures.expansion_curves import collection
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector

KINDS = {True: "The query's class", False: "Another class"}


def draw(
    figure: Figure,
    result: Result,
    artifacts: Artifacts,
    where: Selector,
    thresholds: Sequence[float] = (1, 0.75, 0.5, 0.25),
) -> None:
    """For each cell in `where`: the first item's list, with each entry's correlation with it."""
    labels, cells = Labels(result), result.select(where, metric="threshold")
    grid = plots(figure, len(cells), per_row=1, size=(7.0, 2.4))
    for axes, cell in zip(grid, cells, strict=True):
        (kept,) = artifacts(cell)
        scores, is_alike = kept["list_scores"], kept["list_is_alike"]
        for (alike, label), colour in zip(KINDS.items(), COLOURS, strict=False):
            ranks = np.flatnonzero(is_alike == alike)
            axes.bar(ranks + 1, scores[ranks], color=colour, label=label)
        for level in thresholds:
            axes.axhline(level, color="0.4", linewidth=0.6, linestyle=":")
            passed = scores >= level
            count = f" {(passed & is_alike).sum()} right of {passed.sum()}"
            axes.text(1, level, count, transform=axes.get_yaxis_transform(), va="center")
        axes.set(
            title=collection(cell, labels),
            xlabel="Rank in the query's list",
            ylabel=labels.name("measure", cell.setting["measure"]),
            yticks=[0, *thresholds],
            xmargin=0.01,
        )
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
