"""`privml object-recognition`."""

from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.tables import chapter_app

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
        options.file_argument(
            "TAGS", "A line a photo: its name, then its tags, the most important first."
        ),
    ],
    out: options.OutModel = Path("object-recognition.privml"),
    features: options.Features = "dinov2-small",
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    seed: options.Seed = 0,
    device: options.Device = "cpu",
) -> None:
    """Learn to recognise the tagged objects, with the tags' order as privileged information."""
    options.refuse_to_overwrite(out, photos, tags)
    from privml_cli.inputs.formats.tags import read_tags
    from privml_cli.inputs.items import read_items
    from privml_cli.inputs.tagged_photos import tagged
    from privml_cli.workflows.tags import train_on_tags

    lists = read_tags(tags)
    items = read_items(photos, features, device, id_column, options.names(ignore))
    data = tagged(items, lists)
    about = {
        "tags": data.target_names,
        "recipe": items.recipe,
        "least": int(data.y.any(axis=1).all()),
    }
    options.save_trained(CHAPTER, train_on_tags(data, bool(items.photos), seed), about, out)


def predict(
    model: options.ModelFile,
    photos: Photos,
    out: options.OutFile = None,
    scores: Annotated[bool, typer.Option("--scores", help="Add every tag's score.")] = False,
    id_column: options.IdColumn = None,
    device: options.Device = "cpu",
    as_json: options.Json = False,
) -> None:
    """List each photo's tags, the highest score first.

    These are the tags with a positive score. If every training photo had a tag, there is at least
    one.
    """
    options.check_out(out, model, photos)
    from privml_cli.inputs.items import read_items
    from privml_cli.report.delimited import to_csv
    from privml_cli.storage.models import load_model
    from privml_cli.workflows.tags import scaled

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
        options.emit_json(records, out)
    else:
        rows = ([photo, "; ".join(own), *row] for photo, own, row in answers)
        options.emit(to_csv(["photo", "tags", *shown], rows), out)
