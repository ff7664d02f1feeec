"""Test photos with their predicted and true scores."""

from matplotlib.figure import Figure

from privml_cli.errors import InputError
from privml_cli.report.drawing import Artifacts
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector


def draw(
    figure: Figure, result: Result, artifacts: Artifacts, where: Selector | None = None
) -> None:
    """A row of photos for each cell in `where` whose set has photos that can be shown."""
    labels = Labels(result)
    cells = result.select(where, metric=next(iter(result.metrics)))
    shown = [(cell, kept) for cell in cells if "pictures" in (kept := artifacts(cell)[0])]
    if not shown:
        raise InputError("none of these sets has photos that can be shown.")
    figure.set_size_inches(9, 1.8 * len(shown))
    strips = figure.subfigures(len(shown), squeeze=False).flat
    for strip, (cell, kept) in zip(strips, shown, strict=True):
        strip.suptitle(
            ", ".join(labels.name(k, cell.coordinates[k]) for k in ("method", "dataset"))
        )
        frames = strip.subplots(1, len(kept["pictures"]), squeeze=False).flat
        for axes, picture, row in zip(frames, kept["pictures"], kept["pictured"], strict=True):
            axes.imshow(picture)
            caption = f"predicted {kept['predict'][row]:.2f}\ntrue {kept['truth'][row]:.2f}"
            axes.set(xticks=[], yticks=[], xlabel=caption, frame_on=False)
