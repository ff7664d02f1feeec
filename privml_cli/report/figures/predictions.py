"""Predicted against true values of the test items."""

import numpy as np
from matplotlib.figure import Figure

from privml_cli.report.drawing import Artifacts
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector


def draw(
    figure: Figure, result: Result, artifacts: Artifacts, where: Selector | None = None
) -> None:
    """A plot for each cell in `where`. An item tested in several splits has its mean prediction."""
    labels = Labels(result)
    cells = result.select(where, metric=next(iter(result.metrics)))
    for axes, cell in zip(plots(figure, len(cells), size=(3.0, 3.0)), cells, strict=True):
        splits = artifacts(cell)
        _, item = np.unique(np.concatenate([s["rows"] for s in splits]), return_inverse=True)
        truth, predicted = (
            np.bincount(item, np.concatenate([s[name] for s in splits])) / np.bincount(item)
            for name in ("truth", "predict")
        )
        axes.scatter(truth, predicted, s=7, alpha=0.45, linewidths=0)
        axes.axline((truth.mean(), truth.mean()), slope=1, color="0.4", linewidth=0.8)
        method, dataset = (labels.name(key, cell.coordinates[key]) for key in ("method", "dataset"))
        score = f"{labels.name('metric', cell.metric)} {cell.mean:.3f}"
        axes.set(title=f"{method}\n{dataset}, {score}", xlabel="True", ylabel="Predicted")
