"""Ranked MNIST: a Gaussian for the scores of digits at each level of significance."""

from statistics import NormalDist

import numpy as np
from matplotlib.figure import Figure

from privml_cli.report.drawing import Artifacts
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result

REACH = np.linspace(-3.5, 3.5, 101)
DENSITY = np.array([NormalDist().pdf(z) for z in REACH])


def draw(figure: Figure, result: Result, artifacts: Artifacts) -> None:
    """A row for each set and a column for each method."""
    labels, methods = Labels(result), len(result.methods)
    means = {cell.address(): cell.mean for cell in result.cells}
    keys = ["dataset", "variant", "method"]
    panels = list(labels.grouped(result.select(metric="score_mean"), keys).values())
    grid = plots(figure, len(panels), methods, (2.0, 2.0))
    for number, (axes, cells) in enumerate(zip(grid, panels, strict=True)):
        first = cells[0]
        factor = "scale" if "scale" in first.setting else "brightness"
        for cell in cells:
            deviation = means[cell.address(metric="score_sd")] or np.nan
            centre = np.nan if cell.mean is None else cell.mean
            scores, density = centre + deviation * REACH, DENSITY / deviation
            axes.plot(scores, density, linewidth=1.3, label=f"{cell.setting[factor]:g}")
            axes.fill_between(scores, density, alpha=0.15, linewidth=0)
        at = {"dataset": first.dataset, "variant": first.setting["variant"], "method": first.method}
        r = result.select(at, metric="calibration")[0].mean
        axes.set(title=f"{labels.name('method', first.method)}, r = {r:.2f}", yticks=[], ylim=0)
        if number % methods == 0:
            axes.set_ylabel(f"{labels.name('variant', at['variant'])}\nDensity")
        if number % methods == methods - 1:
            axes.legend(title=labels.heading(factor), loc="center left", bbox_to_anchor=(1, 0.5))
    figure.supxlabel("Score", fontsize="medium")
