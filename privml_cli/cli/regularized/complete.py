"""`privml regularized complete`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.regularized.filled import Labels, Scores, emit_table

EXAMPLE = "Example: privml regularized complete songs.csv --labels happy,loud -o filled.csv"


class Method(StrEnum):
    AUTO = "auto"
    LRML = "lrml"
    SLRM = "slrm"
    ML_KNN = "ml-knn"
    BINARY_RELEVANCE = "binary-relevance"


def complete(
    files: Annotated[
        list[Path],
        options.file_argument(
            "FILE", "A table with a row an item, or several, as a train and test pair."
        ),
    ],
    labels: Labels = None,
    ignore: options.Ignore = None,
    method: Annotated[
        Method, typer.Option(help="auto: the one that best recovers hidden labels.")
    ] = Method.AUTO,
    scores: Scores = False,
    seed: options.Seed = 0,
    out: Annotated[
        Path | None, options.out_option("A CSV file to write, or ARFF for ARFF.")
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Also save a model for `privml predict`."
        ),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Fill in the missing labels of a multi-label table.

    A label is 1 or 0 (or yes or no), and empty or ? where it is not known. LRML and SLRM are
    reconstructions from their abstracts.
    """
    from privml_cli.workflows.complete_labels import complete_labels

    if out and not as_json and {path.suffix.lower() for path in [*files, out]} == {".arff"}:
        options.refuse_to_overwrite(out, *files)
    else:
        options.check_out(out, *files)
    options.refuse_to_overwrite(model, *files, out)
    completed = complete_labels(
        *files,
        labels=options.names(labels),
        ignore=options.names(ignore),
        method=method.value,
        seed=seed,
    )
    emit_table(completed.table(scores), as_json, out)
    if model:
        options.save_model(completed.model(), model)
