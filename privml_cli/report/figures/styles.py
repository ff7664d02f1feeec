"""The distribution of music styles, and where each lies on the valence-arousal plane."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from privml_cli.report.drawing import Artifacts, render
from privml_cli.report.figures.grid import plots
from privml_cli.report.headings import Labels
from privml_cli.result import Result

MAX_NAMES = 30


def draw(figure: Figure, result: Result, artifacts: Artifacts) -> None:
    """For each data set a bar chart, and the plane if it has valence and arousal."""
    cells = {cell.dataset: cell for cell in result.cells}
    sets = {Labels(result).name("dataset", name): artifacts(c)[0] for name, c in cells.items()}
    affective = [
        name for name, kept in sets.items() if {"valence", "arousal"} <= {*kept["targets"]}
    ]
    axes = iter(plots(figure, len(sets) + len(affective), size=(3.8, 3.6)))
    for name, kept in sets.items():
        counts = kept["members"].sum(axis=0)
        order = np.argsort(counts, stable=True)
        bars = next(axes)
        bars.bar_label(bars.barh(kept["styles"][order], counts[order]), padding=2)
        bars.set(title=name, xlabel="Songs")
        bars.margins(x=0.12)
        if name in affective:
            means = kept["members"].T @ kept["truth"] / np.maximum(counts, 1)[:, None]
            by_target = dict(zip(kept["targets"], means.T, strict=True))
            plane = next(axes)
            _plane(plane, [by_target["valence"], by_target["arousal"]], kept["styles"].tolist())
            plane.set_title(f"{name}: mean of each style")


def songs_png(points: Sequence[np.ndarray], names: Sequence[str], means: Sequence[float]) -> bytes:
    """A user's songs on the plane, around the `means` of the training ratings."""

    def draw_songs(figure: Figure) -> None:
        (axes,) = plots(figure, 1, size=(5.5, 5))
        _plane(axes, points, names, means)
        axes.set_title("Predicted emotion; the lines are the means of the training ratings")

    return render(draw_songs)


def _plane(
    axes: Any, points: Sequence[np.ndarray], names: Sequence[str], centre: Sequence[float] = (0, 0)
) -> None:
    """`points` holds the valences and the arousals. Too many points go without their names."""
    axes.axvline(centre[0], color="0.75", linewidth=0.8, zorder=0)
    axes.axhline(centre[1], color="0.75", linewidth=0.8, zorder=0)
    axes.scatter(*points, s=16)
    if len(names) <= MAX_NAMES:
        x, y = ((side - side[:, None]) / (np.ptp(side) or 1) for side in points)
        is_crowded = ((x > 0) & (x < 0.25) & (np.abs(y) < 0.04)).any(axis=1)  # on its right
        for name, crowded, *point in zip(names, is_crowded, *points, strict=True):
            offset, end = (-4, "right") if crowded else (4, "left")
            axes.annotate(
                name, point, (offset, 0), textcoords="offset points", ha=end, va="center", size=7
            )
    axes.set(xlabel="Valence", ylabel="Arousal")
    axes.margins(x=0.3, y=0.1)
