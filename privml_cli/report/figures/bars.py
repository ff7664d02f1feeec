"""Ranked MNIST: each digit's score and threshold, beside the image."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from privml_cli.errors import InputError
from privml_cli.report.drawing import COLOURS, Artifacts
from privml_cli.report.headings import Labels
from privml_cli.result import Result

WIDTH = 0.8


def draw(figure: Figure, result: Result, artifacts: Artifacts) -> None:
    """A row for each example of the first set, and a column for each method."""
    first = result.cells[0]
    cells = result.select(dataset=first.dataset, variant=first.setting["variant"], metric="tau_b")
    kept = [artifacts(cell)[0] for cell in cells]
    images, truth = kept[0]["example_images"], kept[0]["example_truth"]
    if not len(images):
        raise InputError("no test image has three to five digits.")
    widths = [1.9] + [2.6] * len(cells)
    figure.set_size_inches(sum(widths), 1.9 * len(images))
    grid = figure.subplots(len(images), len(widths), squeeze=False, width_ratios=widths)
    for row, (picture, *charts) in enumerate(grid):
        picture.imshow(images[row], cmap="gray", vmin=0, vmax=255)
        picture.set_title(f"True: {_order(truth[row])}")
        picture.set_axis_off()
        for axes, cell, arrays in zip(charts, cells, kept, strict=True):
            name = Labels(result).name("method", cell.method)
            axes.set_title(f"{name}: {_order(arrays['example_ranks'][row])}")
            _bars(axes, {k: v[row] for k, v in arrays.items() if k.startswith("example_")})
    for axes in grid[-1, 1:]:
        axes.set_xlabel("Digit")


def _order(ranks: np.ndarray) -> str:
    return " > ".join(str(digit) for digit in np.argsort(-ranks) if ranks[digit] > 0) or "none"


def _bars(axes: Any, example: dict[str, np.ndarray]) -> None:
    digits = np.arange(len(example["example_scores"]))
    axes.bar(
        digits, example["example_scores"], WIDTH, yerr=example.get("example_deviations"),
        color=np.where(example["example_ranks"] > 0, COLOURS[0], "0.8"),
        error_kw={"ecolor": COLOURS[1], "elinewidth": 1},
    )  # fmt: skip
    if (thresholds := example.get("example_thresholds")) is not None:
        axes.hlines(thresholds, digits - 0.5, digits + 0.5, color="black", linewidth=1.2)
    axes.set_xticks(digits)
