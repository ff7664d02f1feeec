"""`privml object-recognition`."""

from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.predict import predict
from privml_cli.cli.tables import chapter_app

CHAPTER = "object-recognition"


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "table7.1")
    example = f"Example: privml {CHAPTER}"
    group.command(epilog=f"{example} train photos tags.csv -o objects.privml")(train)
    group.command(epilog=f"{example} predict objects.privml new-photos")(predict)


def train(
    photos: Annotated[
        Path,
        typer.Argument(
            metavar="PHOTOS",
            help="A folder of photos, a table of their features, or a set such as voc2007.",
        ),
    ],
    tags: Annotated[
        Path | None,
        options.file_argument(
            "TAGS",
            "A line a photo: its name, then its tags, the most important first. A set needs none.",
        ),
    ] = None,
    out: options.OutModel = Path("object-recognition.privml"),
    features: options.Features = "dinov2-small",
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    seed: options.Seed = 0,
    device: options.Device = "cpu",
) -> None:
    """Learn to recognise the tagged objects, with the tags' order as privileged information."""
    from privml_cli.workflows.train_tags import train_tags

    options.refuse_to_overwrite(out, photos, tags)
    reading = options.item_options(id_column, ignore, features, device)
    options.save_trained(train_tags(photos, tags, options=reading, seed=seed), out)
