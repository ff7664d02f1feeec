"""What `complete` and `bags` share: their options, and the way from a file to its labels."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli.options import emit, refuse_to_overwrite
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.datasets.label_file import LabelFile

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


def check_out(out: Path | None, file: Path, can_be_arff: bool) -> None:
    refuse_to_overwrite(out, file)
    suffix = out.suffix.lower() if out else ""
    if suffix in {".xml", ".mat", ".xlsx"} or (suffix == ".arff" and not can_be_arff):
        raise InputError(f"The answer is CSV, which {out} does not suggest. End the name in .csv.")


def refuse_over(count: int, limit: int, what: str, remedy: str) -> None:
    if count > limit:
        raise InputError(f"{count:,} {what} are more than the limit of {limit:,}. {remedy}.")


def fill(
    given: "LabelFile",
    candidates: Sequence[tuple[str, Any]],
    with_scores: bool,
    seed: int,
    out: Path | None,
) -> None:
    import numpy as np

    from privml_cli.datasets.readers.weka import to_arff
    from privml_cli.protocols.label_choice import fill_in
    from privml_cli.report.delimited import to_csv

    choice = fill_in(given.X, given.labels.Y, candidates, seed)
    log.info(
        "Filled in %s labels by %s, on %s features. It got %.1f%% of %s known labels wrong when "
        "they were hidden; each label's commoner value gets %.1f%% wrong.",
        f"{np.isnan(given.labels.Y).sum():,}", choice.method, choice.scale, 100 * choice.error,
        f"{choice.tested:,}", 100 * choice.naive_error,
    )  # fmt: skip
    if choice.error >= choice.naive_error:
        log.warning("That is no better than guessing, so do not rely on these labels.")
    rows = given.filled(choice.labelling, with_scores)
    as_arff = out is not None and out.suffix.lower() == ".arff"
    emit(to_arff(rows) if as_arff else to_csv(rows.names, rows.cells.tolist()), out)
