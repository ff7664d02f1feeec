"""`privml mlr`."""

import logging
from pathlib import Path
from typing import Annotated, Literal

import typer

from privml_cli.cli import options
from privml_cli.cli.predict import predict
from privml_cli.cli.tables import chapter_app

log = logging.getLogger(__name__)
CHAPTER = "mlr"


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "mlr.nsid")
    group.command(epilog="Example: privml mlr train photos ranks.csv -o scenes.privml")(train)
    group.command(epilog="Example: privml mlr predict scenes.privml new-photos")(predict)
    group.command(epilog="Example: privml mlr generate color-s -o digits --count 1000")(generate)


def train(
    source: Annotated[
        Path,
        typer.Argument(metavar="INPUT", help="A table of features, photos, or a set such as nsid."),
    ],
    ranks: Annotated[
        Path | None,
        options.file_argument(
            "RANKS",
            "A table with a row an item: a column of numbers for each label, or its labels' "
            "names, best first. A set needs none.",
        ),
    ] = None,
    out: options.OutModel = Path("mlr.privml"),
    method: Annotated[Literal["gmlr", "lsep", "crpc"], typer.Option(help="The loss.")] = "gmlr",
    weak: Annotated[bool, typer.Option("--weak", help="Ignore the labels' order.")] = False,
    cells: Annotated[
        Literal["auto", "ranks", "places", "names"],
        typer.Option(
            help="What RANKS holds. ranks: larger is more significant (auto takes numbers so). "
            "places: 1 is the most significant. 0 or nothing is absent."
        ),
    ] = "auto",
    labels: Annotated[
        list[str] | None, options.columns_option("The columns of RANKS to use: names, or 'y_*'.")
    ] = None,
    ignore: options.Ignore = None,
    id_column: options.IdColumn = None,
    features: Annotated[
        str,
        typer.Option(
            help="For photos: dinov2-small, resnet-50, resnet18, or pixels to train a small "
            "network from scratch."
        ),
    ] = "dinov2-small",
    epochs: Annotated[
        int | None, typer.Option(min=1, help="Default: 20, or 6 on pixels; more for a small set.")
    ] = None,
    seed: options.Seed = 0,
    device: options.Device = "cpu",
) -> None:
    """Learn which labels items have, and in what order."""
    from privml_cli.workflows.train_ranking import train_ranking

    options.refuse_to_overwrite(out, source, ranks)
    trained = train_ranking(
        source, ranks, labels=options.names(labels), cells=cells, method=method, strong=not weak,
        epochs=epochs, options=options.item_options(id_column, ignore, features, device), seed=seed,
    )  # fmt: skip
    options.save_trained(trained, out)


def generate(
    name: Annotated[
        str,
        typer.Argument(metavar="SET", help="gray or color, -s or -b, perhaps -mix: gray-s-mix."),
    ],
    out: Annotated[Path, typer.Option("--out", "-o", file_okay=False, help="The folder to make.")],
    count: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many images.")] = 1000,
    canvas: Annotated[
        int, typer.Option(min=32, max=1024, help="The side in pixels; the paper's is 224.")
    ] = 64,
    part: Annotated[
        Literal["train", "test"], typer.Option(help="Which of the set's glyphs to draw.")
    ] = "train",
    dataset: Annotated[
        Literal["mnist", "digits"], typer.Option(help="The glyphs; digits needs no download.")
    ] = "mnist",
    seed: options.Seed = 0,
) -> None:
    """Write a Ranked MNIST set: PNG images and ranks.csv."""
    from privml_cli.workflows.generate_digits import generate_digits

    generate_digits(name, out, count=count, canvas=canvas, part=part, dataset=dataset, seed=seed)
    log.info("Wrote %d images and ranks.csv to %s", count, out)
