"""Each fold's best threshold beside the best for all folds."""

import numpy as np
from matplotlib.figure import Figure

from privml_cli.report.drawing import COLOURS, Artifacts
from privml_cli.report.figures.expansion_curves import collection
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector


def draw(figure: Figure, result: Result, artifacts: Artifacts, where: Selector) -> None:
    """A plot for each cell in `where`."""
    labels, cells = Labels(result), result.select(where, metric="threshold")
    grid = plots(figure, len(cells), size=(3.6, 2.8), sharey=True)
    for axes, cell in zip(grid, cells, strict=True):
        (kept,) = artifacts(cell)
        best = kept["thresholds"][kept["f_beta"].argmax(axis=1)]
        folds = np.arange(1, len(best) + 1)
        axes.axhline(cell.mean, color=COLOURS[1], linewidth=1.2, label="Best for all folds")
        axes.plot(folds, best, "o", markersize=4, label="Best for the fold")
        axes.set(title=collection(cell, labels), xlabel="Fold", xticks=folds, ylim=(0, 1))
    grid[0].set_ylabel("Threshold")
    grid[0].legend()
