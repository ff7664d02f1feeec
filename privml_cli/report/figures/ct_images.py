"""Rebuilt CT slices in a grid, each row beside the true slice."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from privml_cli.errors import InputError
from privml_cli.report.drawing import Artifacts
from privml_cli.report.headings import Labels
from privml_cli.result import Result
from privml_cli.vocabulary import Selector

INCHES = 1.7


def draw(
    figure: Figure,
    result: Result,
    artifacts: Artifacts,
    rows: Sequence[str],
    columns: str,
    where: Selector | None = None,
    window: tuple[float, float] = (-600, 600),
) -> None:
    """The first draw of each cell, with its error. `window` is black and white in HU."""
    labels = Labels(result)
    cells = result.select(where, metric="image_error")
    if not cells:
        raise InputError("The table has no image to show.")
    lines, places = labels.grouped(cells, rows), list(labels.grouped(cells, [columns]))
    figure.set_size_inches(INCHES * (len(places) + 1), INCHES * 1.1 * len(lines))
    grid = figure.subplots(len(lines), len(places) + 1, squeeze=False)
    black, white = (1 + hounsfield / 1000 for hounsfield in window)
    for (first, *rest), line in zip(grid, lines.values(), strict=True):
        shown = [(first, artifacts(line[0])[0]["truth"], "True slice")]
        for cell in line:
            title = f"{labels.name(columns, cell.coordinates[columns])}: {cell.numbers[0]:.1f}%"
            axes = rest[places.index(labels.position(cell, [columns]))]
            shown.append((axes, artifacts(cell)[0]["image"], title))
        for axes, image, title in shown:
            axes.imshow(image, cmap="gray", vmin=black, vmax=white)
            axes.set(title=title, xticks=[], yticks=[], frame_on=False)
        first.set_ylabel("\n".join(labels.name(key, line[0].coordinates[key]) for key in rows))
