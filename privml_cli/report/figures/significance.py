"""Ranked MNIST: scores against the frame, as one digit grows, one stays and one shrinks."""

import numpy as np
from matplotlib.figure import Figure

from privml_cli.errors import InputError
from privml_cli.report.drawing import Artifacts
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result

QUANTITIES = {"scores": "Score, scaled", "deviations": "σ"}


def draw(figure: Figure, result: Result, artifacts: Artifacts, curve: str = "scores") -> None:
    """A row for each set and a column for each method that has the `curve`."""
    labels, key = Labels(result), f"curve_{curve}"
    cells = [cell for cell in result.select(metric="linearity") if key in artifacts(cell)[0]]
    if not cells:
        raise InputError(f"no method predicts {curve}.")
    cells.sort(key=lambda cell: labels.position(cell, ["dataset", "variant", "method"]))
    methods = len({cell.method for cell in cells})
    grid = plots(figure, len(cells), methods, (1.9, 1.7), sharex=True, sharey=curve == "scores")
    for number, (axes, cell) in enumerate(zip(grid, cells, strict=True)):
        values = np.mean([split[key] for split in artifacts(cell)], axis=0)
        if curve == "scores":
            values = (values - values.min()) / (np.ptp(values) or 1)
        lines = axes.plot(np.arange(len(values)) + 1, values, linewidth=1.4)
        if number < methods:
            axes.set_title(labels.name("method", cell.method))
        if number % methods == 0:
            axes.set_ylabel(
                f"{labels.name('variant', cell.setting['variant'])}\n{QUANTITIES[curve]}"
            )
        if number >= len(cells) - methods:
            axes.set_xlabel("Frame")
    roles = dict.fromkeys(cell.setting["digit"] for cell in result.select(metric="change"))
    names = [labels.name("digit", role) for role in roles]
    figure.legend(lines, names, loc="outside lower center", ncols=len(names))
