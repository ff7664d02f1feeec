"""Calls a figure's function in the house style, once for each state of its inputs."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from privml_cli.references import resolve
from privml_cli.result import Cell, Result
from privml_cli.storage.files import cache_folder, write
from privml_cli.storage.memo import digest

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.figure import Figure

#: The arrays that the trials behind a cell kept, one mapping a split.
Artifacts = Callable[[Cell], list[dict[str, "np.ndarray"]]]
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555", "#8C6D31"]
STYLE = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "text.parse_math": False,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}
#: No date or version goes into a file, so the same figure always has the same bytes.
METADATA = {
    "png": {"Software": None},
    "pdf": dict.fromkeys(["Creator", "Producer", "CreationDate"]),
}
ENDINGS = {"png": b"IEND\xaeB`\x82", "pdf": b"%%EOF\n"}


@dataclass(frozen=True)
class Picture:
    """One figure, for the screen and for print."""

    png: bytes
    pdf: bytes


def render(draw: Callable[["Figure"], None], format: str = "png") -> bytes:
    """The file of what `draw` puts on an empty figure."""
    import matplotlib as mpl
    from matplotlib.figure import Figure
    from matplotlib.rcsetup import cycler

    style: Any = STYLE | {"axes.prop_cycle": cycler(color=COLOURS)}
    with mpl.rc_context(style):
        draw(figure := Figure(layout="constrained"))
        figure.savefig(buffer := io.BytesIO(), format=format, dpi=150, metadata=METADATA[format])
    return buffer.getvalue()


def reference_of(name: str) -> str:
    return name if ":" in name else f"privml_cli.report.figures.{name.replace('-', '_')}:draw"


def draw_figure(
    name: str, options: dict[str, Any], result: Result, artifacts: Artifacts, inputs: object
) -> Picture:
    """`inputs` must change whenever the figure's code or the artifacts do."""
    key = digest([name, options, result.model_dump_json(), inputs])

    def draw(figure: "Figure") -> None:
        resolve(reference_of(name))(figure, result, artifacts, **options)

    def stored(format: str) -> bytes:
        path = cache_folder() / "figures" / f"{key}.{format}"
        if not path.exists() or not (content := path.read_bytes()).endswith(ENDINGS[format]):
            write(path, content := render(draw, format))
        return content

    return Picture(stored("png"), stored("pdf"))
