"""`privml aesthetics`: the chapter's tables, and its network on a user's photos."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.predict import predict
from privml_cli.cli.tables import chapter_app

CHAPTER = "aesthetics"
MOST_TUNED_BLOCKS = 4


class Method(StrEnum):
    semi_supervised = "semi-supervised"
    privileged = "privileged"
    multi_task = "multi-task"


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "table5.3")
    group.command(
        epilog="Example: privml aesthetics train photos ratings.csv --score score "
        "--attributes light,colour -o taste.privml"
    )(train)
    example = (
        "Example: privml aesthetics score taste.privml holiday -o scores.csv --html sheet.html"
    )
    group.command("score", epilog=example)(predict)
    group.command(epilog=example)(predict)


def train(
    photos: Annotated[
        Path,
        typer.Argument(
            metavar="PHOTOS",
            help="A folder of photos, a table of their features, or a set such as oasis.",
        ),
    ],
    ratings: Annotated[
        Path | None, options.file_argument("RATINGS", "A table of ratings. A set needs none.")
    ] = None,
    score: Annotated[
        str, typer.Option("--score", "--target", metavar="COL", help="The column of scores.")
    ] = "score",
    attributes: Annotated[
        list[str] | None,
        options.columns_option("Columns of numbers, or yes and no. May have gaps."),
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
    from privml_cli.workflows.train_ratings import train_ratings

    options.refuse_to_overwrite(out, photos, ratings)
    trained = train_ratings(
        photos, ratings, score=score, attributes=options.names(attributes), method=method,
        epochs=epochs, fine_tune=fine_tune, seed=seed,
        options=options.item_options(id_column, ignore, features, device),
    )  # fmt: skip
    options.save_trained(trained, out)
