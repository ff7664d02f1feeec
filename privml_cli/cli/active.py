"""`privml active`: the chapter's tables, and choosing what to label next."""

import logging
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privml_cli.cli import labelling, options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError

if TYPE_CHECKING:
    import numpy as np


log = logging.getLogger(__name__)
EXAMPLE = "Example: privml active select photos/ -k 20 --labelled round1.csv --sheet round2.csv"


class Method(StrEnum):
    """Each member is named after its estimator."""

    MarginTED = "margin-ted"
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
    source: options.Input,
    k: Annotated[int, typer.Option("-k", min=1, help="How many items to pick.")] = 20,
    labelled: Annotated[
        list[Path] | None,
        options.file_option(
            "A table of id and label, or a list of the items that have one. Repeatable."
        ),
    ] = None,
    method: Annotated[
        Method, typer.Option(help="The selector. Only the default reads labels.")
    ] = Method.MarginTED,
    sheet: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.csv",
            dir_okay=False,
            help="Also write a new sheet to fill in: the picks, then the labels so far.",
        ),
    ] = None,
    html: labelling.Html = None,
    picture: Annotated[Path | None, options.picture_option("where the picks lie")] = None,
    target: labelling.Target = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    scale: Annotated[
        Scale | None,
        typer.Option(
            help="Give all columns one range, or all rows one length. "
            "Default: length for photos, else range."
        ),
    ] = None,
    features: options.Features = "dinov2-small",
    device: options.Device = "cpu",
    seed: options.Seed = 0,
    out: options.OutFile = None,
    as_json: options.Json = False,
) -> None:
    """Print the items to label next, the most useful first."""
    from privml_cli.workflows.select import select_items

    options.check_out(out, source, *labelled or [])
    labelling.check_sheet(sheet, out)
    labelling.check_page(html, source)
    options.check_picture(picture, source)
    if picture and picture.resolve().is_relative_to(source.resolve()):
        raise InputError(f"{picture} would become one of the photos. Put it outside {source}.")
    reading = options.item_options(id_column, ignore, features, device)
    picked = select_items(
        source, k, labelled or [], target=target, selector=method.name, scale=scale,
        options=reading, seed=seed,
    )  # fmt: skip
    options.emit_records(picked.records(), as_json, out)
    if sheet:
        options.emit_records(picked.sheet(), False, sheet)
    if html:
        facts: dict[int, dict[str, str]] = {row: {} for row in picked.rows}
        labelling.write_page(html, picked.pool.items, facts, "the most useful to label first")
    if picture:
        _draw(picture, picked.X, picked.pool.is_listed.nonzero()[0], picked.rows)


def _draw(path: Path, X: "np.ndarray", known: "np.ndarray", picks: "np.ndarray") -> None:
    from privml_cli.report.drawing import render
    from privml_cli.report.pool_map import draw_pool

    options.save(render(lambda figure: draw_pool(figure, X, known, picks)), path)
