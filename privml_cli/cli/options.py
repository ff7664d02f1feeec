"""Options that several commands share, so that they read and behave alike."""

import json
import logging
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from privml_cli.errors import InputError

log = logging.getLogger(__name__)
#: A program that opens a file by one of these suffixes would find no CSV or JSON in it.
NOT_TEXT = {".xlsx", ".xlsm", ".xls", ".ods", ".xml", ".arff", ".mat", ".npz", ".png", ".privml"}


def _present(device: str) -> str:
    if device != "cpu":
        from privml_cli.algorithms.shared.devices import checked_device

        checked_device(device)
    return device


def file_argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, exists=True, dir_okay=False, help=text)


def file_option(text: str) -> Any:
    return typer.Option(metavar="FILE", exists=True, dir_okay=False, help=text)


def out_option(text: str) -> Any:
    return typer.Option("--out", "-o", metavar="FILE", dir_okay=False, help=text)


def picture_option(what: str) -> Any:
    text = f"Also draw {what}."
    return typer.Option("--picture", "--plot", metavar="FILE.png", dir_okay=False, help=text)


_DEVICES = "Where networks run: cpu, cuda, mps."
Device = Annotated[str, typer.Option(metavar="DEV", callback=_present, help=_DEVICES)]
#: One that only a cluster's workers may have.
AnyDevice = Annotated[str, typer.Option(metavar="DEV", help=_DEVICES)]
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
OutFile = Annotated[Path | None, out_option("Write the answer here; do not print it.")]
OutModel = Annotated[Path, out_option("The model file to write.")]
ModelFile = Annotated[Path, file_argument("MODEL", "A file that `train` wrote.")]


def names(text: str | None) -> list[str]:
    """The items of a comma-separated option."""
    return [name.strip() for name in (text or "").split(",") if name.strip()]


def refuse_to_overwrite(out: Path | None, *inputs: Path | None) -> None:
    """Call before the work starts, so that a slip of the hand costs no input file."""
    if out and out.exists() and any(_is_read(out, path) for path in inputs if path):
        raise InputError(f"{out} is also an input. Choose another name.")


def _is_read(file: Path, source: Path) -> bool:
    if not source.is_dir():
        return source.exists() and file.samefile(source)
    from privml_cli.features.photos import SUFFIXES

    return file.suffix.lower() in SUFFIXES and file.resolve().is_relative_to(source.resolve())


def check_out(out: Path | None, *inputs: Path | None) -> None:
    """`refuse_to_overwrite` for an answer that is text."""
    refuse_to_overwrite(out, *inputs)
    if out and out.suffix.lower() in NOT_TEXT:
        raise InputError(f"The answer is text, which {out} does not suggest. End the name in .csv.")


def check_picture(picture: Path | None, *inputs: Path | None) -> None:
    """`refuse_to_overwrite` for a drawing."""
    if picture and picture.suffix.lower() != ".png":
        raise InputError(
            f"The picture is a PNG file, which {picture} is not. End its name in .png."
        )
    refuse_to_overwrite(picture, *inputs)


def emit(content: str, out: Path | None) -> None:
    """Print a command's answer, or write it whole to `out`."""
    if out is None:
        sys.stdout.write(content)
    else:
        save(content, out)


def emit_json(answer: Any, out: Path | None) -> None:
    emit(json.dumps(answer) + "\n", out)


def emit_records(records: Sequence[Mapping[str, Any]], as_json: bool, out: Path | None) -> None:
    from privml_cli.report.delimited import records_to_csv

    if as_json:
        emit_json(records, out)
    else:
        emit(records_to_csv(records), out)


def save(content: str | bytes, out: Path) -> None:
    from privml_cli.storage.files import write

    write(out, content)
    log.info("Wrote %s", out)


def save_trained(chapter: str, estimator: Any, about: dict[str, Any], out: Path) -> None:
    from privml_cli.storage.models import Model, save_model

    save_model(out, Model(chapter, estimator, about))
    log.info("Wrote %s", out)
