"""`privml object-recognition`."""

import json
import logging
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.options import (
    Device,
    Features,
    IdColumn,
    Json,
    ModelFile,
    OutFile,
    OutModel,
    Seed,
)
from privml_cli.cli.tables import chapter_app

log = logging.getLogger(__name__)
CHAPTER = "object-recognition"

Photos = Annotated[
    Path,
    typer.Argument(metavar="PHOTOS", exists=True, help="A photo, folder, feature table or .npz."),
]


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "table7.1")
    example = f"Example: privml {CHAPTER}"
    group.command(epilog=f"{example} train photos tags.csv -o objects.privml")(train)
    group.command(epilog=f"{example} predict objects.privml new-photos")(predict)


def train(
    photos: Photos,
    tags: Annotated[
        Path,
        typer.Argument(
            metavar="TAGS", exists=True, dir_okay=False,
            help="A line a photo: its name, then its tags, the most important first.",
        ),
    ],
    out: OutModel = Path("object-recognition.privml"),
    features: Features = "dinov2-small",
    id_column: IdColumn = None,
    seed: Seed = 0,
    device: Device = "cpu",
) -> None:  # fmt: skip
    """Learn to recognise the tagged objects, with the tags' order as privileged information."""
    options.refuse_to_overwrite(out, photos, tags)
    from privml_cli.datasets.items import read_items
    from privml_cli.datasets.readers.tags import read_tags
    from privml_cli.datasets.tagged_photos import tagged
    from privml_cli.protocols.tag_model import train_on_tags
    from privml_cli.storage.models import Model, save_model

    lists = read_tags(tags)
    items = read_items(photos, features, device, id_column)
    data = tagged(items, lists)
    about = {
        "tags": data.target_names,
        "recipe": items.recipe,
        "least": int(data.y.any(axis=1).all()),
    }
    save_model(out, Model(CHAPTER, train_on_tags(data, bool(items.photos), seed), about))
    log.info("Wrote %s", out)


def predict(
    model: ModelFile,
    photos: Photos,
    out: OutFile = None,
    scores: Annotated[bool, typer.Option("--scores", help="Add every tag's score.")] = False,
    id_column: IdColumn = None,
    device: Device = "cpu",
    as_json: Json = False,
) -> None:
    """List each photo's tags, the highest score first.

    These are the tags with a positive score. If every training photo had a tag, there is at least
    one.
    """
    options.refuse_to_overwrite(out, model, photos)
    from privml_cli.datasets.items import read_items
    from privml_cli.protocols.tag_model import scaled
    from privml_cli.report.delimited import to_csv
    from privml_cli.storage.models import load_model

    stored = load_model(model, CHAPTER)
    parts, tags = stored.estimator, stored.about["tags"]
    items = read_items(photos, device=device, id_column=id_column, recipe=stored.about["recipe"])
    values = parts["classifier"].decision_function(scaled(items.X, parts["scaler"]))
    counts = (values > 0).sum(axis=1).clip(stored.about["least"])
    found = [[tags[i] for i in row[:n]] for row, n in zip((-values).argsort(), counts, strict=True)]
    shown = tags if scores else ()
    answers = zip(items.ids.tolist(), found, values[:, : len(shown)].round(4).tolist(), strict=True)
    if as_json:
        records = [
            {"photo": photo, "tags": own}
            | ({"scores": dict(zip(tags, row, strict=True))} if row else {})
            for photo, own, row in answers
        ]
        options.emit(json.dumps(records) + "\n", out)
    else:
        rows = ([photo, "; ".join(own), *row] for photo, own, row in answers)
        options.emit(to_csv(["photo", "tags", *shown], rows), out)
