"""What `complete` and `bags` share: their options, and the way from a file to its labels."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.inputs.formats.arff import Relation
    from privml_cli.inputs.gaps import LabelFile

log = logging.getLogger(__name__)
Labels = Annotated[
    str | None,
    typer.Option(
        metavar="COL,COL",
        help="The label columns: names, patterns such as 'y_*', or a Mulan XML file. "
        "Default for ARFF: the XML file beside it.",
    ),
]
Scores = Annotated[bool, typer.Option("--scores", help="Add the score of each label filled in.")]


def refuse_over(count: int, limit: int, what: str, remedy: str) -> None:
    if count > limit:
        raise InputError(f"{count:,} {what} are more than the limit of {limit:,}. {remedy}.")


def fill(
    given: "LabelFile",
    candidates: Sequence[tuple[str, Any]],
    with_scores: bool,
    seed: int,
) -> "Relation":
    import numpy as np

    from privml_cli.workflows.filling import fill_in

    choice = fill_in(given.X, given.labels.Y, candidates, seed)
    log.info(
        "Filled in %s labels by %s, on %s features. It got %.1f%% of %s known labels wrong when "
        "they were hidden; each label's commoner value gets %.1f%% wrong.",
        f"{np.isnan(given.labels.Y).sum():,}", choice.method, choice.scale, 100 * choice.error,
        f"{choice.tested:,}", 100 * choice.naive_error,
    )  # fmt: skip
    if choice.error >= choice.naive_error:
        log.warning("That is no better than guessing, so do not rely on these labels.")
    return given.filled(choice.labelling, with_scores)


def is_arff(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".arff"


def emit_rows(rows: "Relation", as_json: bool, out: Path | None) -> None:
    from privml_cli.inputs.formats.arff import to_arff
    from privml_cli.report.delimited import to_csv

    if is_arff(out):
        options.emit(to_arff(rows), out)
    elif as_json:
        records = [dict(zip(rows.names, row, strict=True)) for row in rows.cells.tolist()]
        options.emit_json(records, out)
    else:
        options.emit(to_csv(rows.names, rows.cells.tolist()), out)
