"""`privml active`: the chapter's tables, and choosing what to label next."""

import json
import logging
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privml_cli.cli.options import (
    Device,
    Features,
    IdColumn,
    Ignore,
    Input,
    Json,
    OutFile,
    Seed,
    emit,
    names,
    refuse_to_overwrite,
)
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError

if TYPE_CHECKING:
    import numpy as np

    from privml_cli.datasets.items import Items

log = logging.getLogger(__name__)
EXAMPLE = "Example: privml active select photos/ -k 20 --labelled done.csv --picture map.png"


class Method(StrEnum):
    """Each member is named after its estimator."""

    GraphTED = "graph-ted"
    MODM = "modm"
    LapRDD = "laprdd"
    TED = "ted"
    LOD = "lod"
    MAED = "maed"
    LapGOD = "lapgod"
    CLapRID = "claprid"
    HOD = "hod"
    AOptimal = "a-optimal"
    DOptimal = "d-optimal"
    EOptimal = "e-optimal"
    GOptimal = "g-optimal"
    RandomSelector = "random"


class Scale(StrEnum):
    RANGE = "range"
    LENGTH = "length"
    NONE = "none"


def register(app: typer.Typer) -> None:
    chapter_app(app, "active", "active.retrieval").command(epilog=EXAMPLE)(select)


def select(
    source: Input,
    k: Annotated[int, typer.Option("-k", min=1, help="How many items to pick.")] = 20,
    labelled: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            exists=True,
            dir_okay=False,
            help="Items that have a label: one a line, or a table with an id column. Repeatable.",
        ),
    ] = None,
    method: Annotated[Method, typer.Option(help="The selector.")] = Method.GraphTED,
    picture: Annotated[
        Path | None,
        typer.Option(metavar="FILE.png", dir_okay=False, help="Draw where the picks lie."),
    ] = None,
    id_column: IdColumn = None,
    ignore: Ignore = None,
    scale: Annotated[
        Scale | None,
        typer.Option(
            help="Give all columns one range, or all rows one length. "
            "Default: length for photos, else range."
        ),
    ] = None,
    features: Features = "dinov2-small",
    device: Device = "cpu",
    seed: Seed = 0,
    out: OutFile = None,
    as_json: Json = False,
) -> None:
    """Print the items to label next, the most useful first."""
    from privml_cli.datasets.labelled import read_labelled, read_pool
    from privml_cli.report.delimited import records_to_csv

    refuse_to_overwrite(out, source, *labelled or [])
    if picture and (picture.suffix.lower() != ".png" or picture == out):
        raise InputError("The picture is a PNG file of its own. Name it like map.png.")
    if picture and picture.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{picture} would become one of the photos. Put it outside {source}.")
    items = read_pool(source, features, device, id_column, names(ignore))
    known = read_labelled(labelled or [], items, id_column)
    X = _scaled(items, scale)
    picks = _picks(method, X, k, known, seed)
    records = [{"rank": rank, "id": str(name)} for rank, name in enumerate(items.ids[picks], 1)]
    emit(json.dumps(records) + "\n" if as_json else records_to_csv(records), out)
    if picture:
        _draw(picture, X, known, picks)


def _scaled(items: "Items", scale: Scale | None) -> "np.ndarray":
    from sklearn.preprocessing import minmax_scale, normalize

    scale = scale or (Scale.LENGTH if items.photos else Scale.RANGE)
    if scale == Scale.NONE:
        return items.X
    return normalize(items.X) if scale == Scale.LENGTH else minmax_scale(items.X)


def _picks(method: Method, X: "np.ndarray", k: int, known: "np.ndarray", seed: int) -> "np.ndarray":
    from privml_cli import algorithms
    from privml_cli.algorithms.active.selector import TooFewItems

    selector = getattr(algorithms, method.name)(random_state=seed).fit(X)
    if copies := len(X) - selector.n_items_:
        log.info("%d of %d items have the features of another, and count once.", copies, len(X))
    try:
        return selector.select(k, known)
    except TooFewItems as error:
        remedy = f"Pass -k {error.left} or less." if error.left else "Nothing is left to label."
        raise InputError(f"{error} {remedy}") from None


def _draw(path: Path, X: "np.ndarray", known: "np.ndarray", picks: "np.ndarray") -> None:
    from privml_cli.report.drawing import render
    from privml_cli.report.pool_map import draw_pool
    from privml_cli.storage.files import write

    write(path, render(lambda figure: draw_pool(figure, X, known, picks)))
    log.info("Wrote %s", path)
