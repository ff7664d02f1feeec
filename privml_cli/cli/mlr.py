"""`privml mlr`."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from privml_cli.cli import options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError, suggest

if TYPE_CHECKING:
    from privml_cli.algorithms.ranking.losses import Ranking
    from privml_cli.inputs.items import Items

log = logging.getLogger(__name__)
CHAPTER = "mlr"
#: CRPC has an output for each pair of labels: 131 million weights at this many.
MAX_CRPC_LABELS = 1000


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "mlr.nsid")
    group.command(epilog="Example: privml mlr train photos ranks.csv -o scenes.privml")(train)
    group.command(epilog="Example: privml mlr predict scenes.privml new-photos")(predict)
    group.command(epilog="Example: privml mlr generate color-s -o digits --count 1000")(generate)


def train(
    source: options.Input,
    ranks: Annotated[
        Path,
        options.file_argument(
            "RANKS",
            "A table with a row an item: a column of numbers for each label, or its labels' "
            "names, best first.",
        ),
    ],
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
        str | None,
        typer.Option(metavar="COL,COL", help="The columns of RANKS to use: names, or 'y_*'."),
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
    from privml_cli.inputs.rankings import read_rankings
    from privml_cli.inputs.table import read_table

    options.refuse_to_overwrite(out, source, ranks)
    is_one_file = source.samefile(ranks)
    if is_one_file and not labels:
        raise InputError(f"{ranks} holds features too. Name its label columns with --labels.")
    rankings = read_rankings(read_table(ranks), id_column, options.names(labels), cells)
    if method == "crpc" and len(rankings.labels) > MAX_CRPC_LABELS:
        raise InputError(f"CRPC takes at most {MAX_CRPC_LABELS:,} labels. Use --method gmlr.")
    left_out = options.names(ignore) + rankings.columns * is_one_file
    items = _read(source, features, device, id_column, ignore=left_out)
    X, y = rankings.of(items, id_column)

    from privml_cli.algorithms.ranking.ranker import MultiLabelRanker

    ranker = MultiLabelRanker(
        method, not weak, standardize=not items.photos, epochs=epochs, device=device,
        random_state=seed % 2**32,
    )  # fmt: skip
    ranker.fit(X, y)
    log.info("Trained on %d items with %d labels.", *y.shape)
    options.save_trained(CHAPTER, ranker, {"labels": rankings.labels, "recipe": items.recipe}, out)


def predict(
    model: options.ModelFile,
    source: options.Input,
    out: options.OutFile = None,
    everything: Annotated[bool, typer.Option("--all", help="List absent labels too.")] = False,
    id_column: options.IdColumn = None,
    device: options.Device = "cpu",
    as_json: options.Json = False,
) -> None:
    """List each item's labels in order, with their significance and, for GMLR, its uncertainty."""
    from privml_cli.features.photos import SUFFIXES
    from privml_cli.report.delimited import to_csv
    from privml_cli.storage.models import load_model

    options.check_out(out, model, source)
    stored = load_model(model, CHAPTER)
    recipe = stored.about["recipe"]
    if (source.is_dir() or source.suffix.lower() in SUFFIXES) != ("features" in recipe):
        wanted = "a photo folder" if "features" in recipe else "a table of features"
        raise InputError(f"{model} was trained on {wanted}. Give one in place of {source}.")
    items = _read(source, recipe.get("features", ""), device, id_column, recipe=recipe)
    ranking = stored.estimator.set_params(device=device).rank(items.X)
    header = ["place", "label", "significance"] + ["uncertainty"] * (ranking.deviations is not None)
    answers = zip(
        items.ids.tolist(), _listed(ranking, stored.about["labels"], everything), strict=True
    )
    if as_json:
        records = [
            {"item": item, "labels": [dict(zip(header, row, strict=True)) for row in rows]}
            for item, rows in answers
        ]
        options.emit_json(records, out)
    else:
        lines = ([item, *row] for item, rows in answers for row in rows or [[None] * len(header)])
        options.emit(to_csv(["item", *header], lines), out)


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
    import numpy as np

    from privml_cli.datasets.digit_scenes import VARIANTS, Glyphs, random_scenes
    from privml_cli.datasets.registry import entry_for
    from privml_cli.datasets.request import Holding, Request
    from privml_cli.report.scenes import write_scenes
    from privml_cli.storage.memo import seed_from

    if name.lower() not in VARIANTS:
        raise InputError(f"There is no Ranked MNIST set '{name}'. {suggest(name, VARIANTS)}")
    if out.exists() and any(out.iterdir()):
        raise InputError(f"{out} is not empty. Choose a new folder.")
    holding = Holding(entry_for(dataset))
    if holding.entry.lacking(holding.files):
        raise InputError(
            f"{dataset} is not here: {holding.entry.remedy()}, or pass --dataset digits."
        )
    glyphs = Glyphs.of(Request(holding).load(), part)
    rng = np.random.default_rng(seed_from(seed, part))
    scenes = random_scenes(VARIANTS[name.lower()], glyphs, canvas, count, rng)
    write_scenes(scenes.images(), scenes.ranks, out)
    log.info("Wrote %d images and ranks.csv to %s", count, out)


def _read(source: Path, features: str, device: str, id_column: str | None, **more: Any) -> "Items":
    from privml_cli.features.pixels import Pixels
    from privml_cli.inputs.items import read_items

    extractor = Pixels() if features == Pixels.name else None
    return read_items(source, features, device, id_column, extractor=extractor, **more)


def _listed(ranking: "Ranking", labels: list[str], everything: bool) -> Iterator[list[list[Any]]]:
    """For each item, a row for each label: present ones first, and only they have a place."""
    import numpy as np

    present = ranking.ranks > 0
    columns = [array for array in (ranking.scores, ranking.deviations) if array is not None]
    for item, order in enumerate(np.lexsort((-ranking.scores, ~present))):
        count = present[item].sum()
        yield [
            [place if place <= count else None, labels[label]]
            + [float(f"{column[item, label]:.5g}") for column in columns]
            for place, label in enumerate(order if everything else order[:count], 1)
        ]
