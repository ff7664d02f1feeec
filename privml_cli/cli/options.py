"""Options that several commands share, so that they read and behave alike."""

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

log = logging.getLogger(__name__)


def _present(device: str) -> str:
    if device != "cpu":
        from privml_cli.algorithms.neural.devices import checked_device

        checked_device(device)
    return device


Device = Annotated[
    str, typer.Option(metavar="DEV", callback=_present, help="Where networks run: cpu, cuda, mps.")
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", min=1, help="Trials at once. Default: the cores, up to 8."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of every random choice.")]
Features = Annotated[
    str, typer.Option(help="The backbone for photos: dinov2-small, resnet-50 or resnet18.")
]
Input = Annotated[
    Path,
    typer.Argument(metavar="INPUT", exists=True, help="A feature table, an .npz file or photos."),
]
IdColumn = Annotated[
    str | None, typer.Option("--id", metavar="COL", help="The column that names the items.")
]
Ignore = Annotated[
    str | None, typer.Option(metavar="COL,COL", help="Columns that are not features.")
]
OutFile = Annotated[
    Path | None,
    typer.Option("--out", "-o", dir_okay=False, help="Write the CSV here instead of printing it."),
]
OutModel = Annotated[
    Path, typer.Option("--out", "-o", dir_okay=False, help="The model file to write.")
]
ModelFile = Annotated[
    Path,
    typer.Argument(metavar="MODEL", exists=True, dir_okay=False, help="A file that `train` wrote."),
]


def names(text: str | None) -> list[str]:
    """The items of a comma-separated option."""
    return [name.strip() for name in (text or "").split(",") if name.strip()]


def refuse_to_overwrite(out: Path | None, *inputs: Path | None) -> None:
    """Call before the work starts, so that a slip of the hand costs no input file."""
    if (
        out
        and out.exists()
        and any(path and path.exists() and out.samefile(path) for path in inputs)
    ):
        raise typer.BadParameter(f"{out} is also an input. Choose another name.")


def emit(text: str, out: Path | None) -> None:
    """Print a command's answer, or write it whole to `out`."""
    if out is None:
        sys.stdout.write(text)
    else:
        from privml_cli.storage.files import write

        write(out, text)
        log.info("Wrote %s", out)
