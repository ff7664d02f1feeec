"""Options that several commands share, so that they read and behave alike."""

import json
import logging
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.inputs.items import ItemOptions
    from privml_cli.workflows.model import Model, Trained

log = logging.getLogger(__name__)
#: A program that opens a file by one of these suffixes would find no CSV or JSON in it.
NOT_TEXT = {
    ".xlsx", ".xlsm", ".xls", ".ods", ".xml", ".arff", ".mat", ".npy", ".npz", ".parquet", ".png",
    ".privml",
}  # fmt: skip


def _present(device: str) -> str:
    if device != "cpu":
        from privml_cli.algorithms.shared.devices import checked_device

        checked_device(device)
    return device


def file_argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, exists=True, dir_okay=False, help=text)


def file_option(text: str) -> Any:
    return typer.Option(metavar="FILE", exists=True, dir_okay=False, help=text)


def columns_option(text: str) -> Any:
    """Names or patterns between commas. Given twice, it adds up."""
    return typer.Option(metavar="COL,COL", help=text)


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
    typer.Option(
        "--jobs",
        "-j",
        min=0,
        help="Trials at once. Default: the cores, up to 8. "
        "0 runs them in this process, for a debugger.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead.")]
Seed = Annotated[int, typer.Option(min=0, help="The seed of every random choice.")]
Features = Annotated[
    str, typer.Option(help="The backbone for photos: dinov2-small, resnet-50 or resnet18.")
]
Input = Annotated[
    Path,
    typer.Argument(metavar="INPUT", exists=True, help="A table of features, or photos."),
]
IdColumn = Annotated[
    str | None, typer.Option("--id", metavar="COL", help="The column that names the items.")
]
Ignore = Annotated[list[str] | None, columns_option("Columns that are not features.")]
OutFile = Annotated[Path | None, out_option("Write the answer here; do not print it.")]
OutModel = Annotated[Path, out_option("The model file to write.")]


def names(texts: Sequence[str] | None) -> list[str]:
    """The items of a comma-separated option, however often it is given."""
    return [name.strip() for text in texts or () for name in text.split(",") if name.strip()]


def item_options(
    id_column: str | None, ignore: Sequence[str] | None, features: str, device: str
) -> "ItemOptions":
    from privml_cli.inputs.items import ItemOptions

    return ItemOptions(id_column, names(ignore), features, device)


def refuse_to_overwrite(out: Path | None, *inputs: Path | None) -> None:
    """Call before the work starts, so that a slip of the hand costs no input file."""
    if out and out.exists() and any(_is_read(out, path) for path in inputs if path):
        raise InputError(f"{out} is also an input. Choose another name.")


def _is_read(file: Path, source: Path) -> bool:
    if not source.is_dir():
        return source.exists() and file.samefile(source)
    from privml_cli.features import audio, photos

    is_media = file.suffix.lower() in {*photos.SUFFIXES, *audio.SUFFIXES}
    return is_media and file.resolve().is_relative_to(source.resolve())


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
        emit(records_to_csv(records, "\t" if out and out.suffix.lower() == ".tsv" else ","), out)


def save(content: str | bytes, out: Path) -> None:
    from privml_cli.storage.files import write

    write(out, content)
    log.info("Wrote %s", out)


def save_trained(trained: "Trained", out: Path) -> None:
    for score in trained.scores:
        log.info("Held out: %s.", score)
    save_model(trained.model, out)


def save_model(model: "Model", out: Path) -> None:
    model.save(out)
    log.info("Wrote %s", out)
