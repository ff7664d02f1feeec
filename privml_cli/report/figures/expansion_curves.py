"""Precision, recall and F scores of an expansion against its threshold."""

from matplotlib.figure import Figure

from privml_cli.report.drawing import Artifacts
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Cell, Result
from privml_cli.vocabulary import Selector

CURVES = {"precision": "Precision", "recall": "Recall", "f": "F", "f_beta": "Fβ, β = 0.15"}


def draw(figure: Figure, result: Result, artifacts: Artifacts, where: Selector) -> None:
    """A plot for each measure, on the last data set and features. Curves are means over folds."""
    labels, chosen = Labels(result), result.select(where, metric="f_beta")
    title = collection(chosen[-1], labels)
    cells = [cell for cell in chosen if collection(cell, labels) == title]
    grid = plots(figure, len(cells), size=(2.9, 2.4), sharey=True)
    for axes, cell in zip(grid, cells, strict=True):
        (kept,) = artifacts(cell)
        for name, label in CURVES.items():
            axes.plot(kept["thresholds"], kept[name].mean(axis=0), label=label, linewidth=1.3)
        best = kept["thresholds"][kept["f_beta"].mean(axis=0).argmax()]
        axes.axvline(best, color="0.4", linewidth=0.8, linestyle=":", label="Best Fβ")
        axes.set(title=labels.name("measure", cell.setting["measure"]), xlabel="Threshold")
    figure.suptitle(title)
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)


def collection(cell: Cell, labels: Labels) -> str:
    """The names of the cell's data set and features."""
    names = (labels.name(key, cell.coordinates.get(key)) for key in ("dataset", "features"))
    return ", ".join(filter(None, names))
