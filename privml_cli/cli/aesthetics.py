"""`privml aesthetics`: the chapter's tables, and its network on a user's photos."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.algorithms.aesthetics.fine_tuning import FineTuning

CHAPTER = "aesthetics"
DECIMALS = 5
#: Fine-tuning keeps up to 0.4 MB a photo in memory.
MOST_TUNED_BLOCKS, MOST_TUNED_PHOTOS = 4, 30_000


class Method(StrEnum):
    semi_supervised = "semi-supervised"
    privileged = "privileged"
    multi_task = "multi-task"


#: The networks of tables 5.3 and 5.2, and the one without their further losses.
PARAMETERS: dict[Method, dict[str, Any]] = {
    Method.semi_supervised: {"adversarial_weight": 0.03, "reconstruction_weight": 1},
    Method.privileged: {
        "ranking_weight": 0.005,
        "similarity_weight": 0.02,
        "prior_weight": 10,
        "adversarial_weight": 0.03,
        "adversary": "labels",
    },
    Method.multi_task: {},
}
Photos = Annotated[
    Path,
    typer.Argument(
        metavar="PHOTOS",
        exists=True,
        help="A folder of photos, or a table or .npz of their features.",
    ),
]


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "table5.3")
    group.command(
        epilog="Example: privml aesthetics train photos ratings.csv --score score "
        "--attributes light,colour -o taste.privml"
    )(train)
    example = (
        "Example: privml aesthetics score taste.privml holiday -o scores.csv --html sheet.html"
    )
    group.command(epilog=example)(score)
    group.command("predict", help="Another name for `score`.", epilog=example)(score)


def train(
    photos: Photos,
    ratings: Annotated[
        Path, options.file_argument("RATINGS", "A table with a row for each photo.")
    ],
    score: Annotated[
        str, typer.Option("--score", "--target", metavar="COL", help="The column of scores.")
    ] = "score",
    attributes: Annotated[
        str | None,
        typer.Option(metavar="COL,COL", help="Columns of numbers, or yes and no. May have gaps."),
    ] = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    out: options.OutModel = Path("aesthetics.privml"),
    method: Annotated[
        Method, typer.Option(help="How the attributes are learned from.")
    ] = Method.semi_supervised,
    epochs: Annotated[int, typer.Option(min=1, max=10_000, help="Passes over the photos.")] = 20,
    features: options.Features = "dinov2-small",
    fine_tune: Annotated[
        int,
        typer.Option(
            metavar="BLOCKS",
            min=0,
            max=MOST_TUNED_BLOCKS,
            help="Also train the backbone's last blocks. Slow without a GPU.",
        ),
    ] = 0,
    seed: options.Seed = 0,
    device: options.Device = "cpu",
) -> None:
    """Learn to score photos from your ratings. Attributes are needed for training only."""
    from privml_cli.inputs.items import read_items
    from privml_cli.inputs.joining import without_label
    from privml_cli.inputs.ratings import read_ratings

    options.refuse_to_overwrite(out, photos, ratings)
    table = read_ratings(ratings, score, options.names(attributes), id_column)
    if fine_tune and (not photos.is_dir() or table.count_photos() > MOST_TUNED_PHOTOS):
        raise InputError(
            f"--fine-tune needs a folder of photos, at most {MOST_TUNED_PHOTOS:,} of them rated."
        )
    # If the features are a table too, it may be the same one: its ratings are no features.
    own = table.names if photos.samefile(ratings) else []
    names_features = own or (id_column and id_column not in table.table)
    read = partial(read_items, photos, features, device, id_column if names_features else None)
    items = without_label(read, [*options.names(ignore), *own], table.names[0])
    rated = table.of(items)

    from privml_cli.algorithms import AttributeNet
    from privml_cli.algorithms.shared.training_loop import weights_of

    chosen = PARAMETERS[method] if rated.attributes.size else {"attribute_weight": 0}
    network = AttributeNet(**chosen, epochs=epochs, device=device, random_state=seed % 2**32)
    recipe, tuning = dict(items.recipe), None
    if fine_tune:
        paths = [items.photos[row] for row in rated.rows]
        tuning = _fine_tuning(paths, features, fine_tune, device)
    network.fit(items.X[rated.rows], rated.score, X_priv=rated.attributes, fine_tuning=tuning)
    if tuning:
        recipe["tuned"] = weights_of(tuning.encoder)
    options.save_trained(CHAPTER, network, {"recipe": recipe, "names": table.names}, out)


def score(
    model: options.ModelFile,
    photos: Photos,
    out: options.OutFile = None,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html", dir_okay=False, help="Also write a contact sheet, best first."
        ),
    ] = None,
    id_column: options.IdColumn = None,
    device: options.Device = "cpu",
    as_json: options.Json = False,
) -> None:
    """Score photos and predict their attributes. Unreadable photos come last, with empty cells."""
    import numpy as np

    from privml_cli.features.photos import thumbnail
    from privml_cli.inputs.items import read_items
    from privml_cli.report.contact_sheet import contact_sheet
    from privml_cli.report.delimited import to_csv
    from privml_cli.storage.models import load_model

    for target in (out, html):
        options.check_out(target, model, photos)
    if html and (not photos.is_dir() or (out and out.resolve() == html.resolve())):
        raise InputError("--html needs a folder of photos, and a file name of its own.")
    stored = load_model(model, CHAPTER)
    items = read_items(photos, device=device, id_column=id_column, recipe=stored.about["recipe"])
    network, columns = stored.estimator, stored.about["names"]
    values = np.column_stack([network.predict(items.X), network.predict_attributes(items.X)])
    ranked = {
        str(items.ids[row]): dict(zip(columns, values[row].round(DECIMALS).tolist(), strict=True))
        for row in np.argsort(-values[:, 0], kind="stable")
    }
    if as_json:
        options.emit_json({"scores": ranked, "unreadable": items.unreadable}, out)
    else:
        rows = [[name, *ratings.values()] for name, ratings in ranked.items()]
        rows += [[name, *[None] * len(columns)] for name in items.unreadable]
        options.emit(to_csv(["photo", *columns], rows), out)
    if html:
        title = photos.resolve().name
        options.emit(
            contact_sheet(title, ranked, items.unreadable, lambda n: thumbnail(photos / n)), html
        )


def _fine_tuning(photos: list[Path], backbone: str, blocks: int, device: str) -> "FineTuning":
    from privml_cli.algorithms import FineTuning
    from privml_cli.features.backbones import Trunk
    from privml_cli.features.extraction import extract
    from privml_cli.progress import track

    trunk = Trunk(backbone, blocks, device)
    return FineTuning(
        trunk.tail(),
        extract(photos, trunk).X,
        watch=lambda batches, steps: track(batches, "Fine-tuning", steps),
    )
