"""`privml regularized bags`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.regularized.filled import Labels, Scores, emit_table

EXAMPLE = "Example: privml regularized bags regions.csv --bag photo --labels sea,sand -o photos.csv"


class Method(StrEnum):
    AUTO = "auto"
    SPARSE_MIML = "sparse-miml"
    MARKOV_MIML = "markov-miml"
    OF_MIML = "of-miml"
    MIML_KNN = "miml-knn"
    MIMLSVM = "mimlsvm"


def bags(
    files: Annotated[
        list[Path],
        options.file_argument(
            "FILE", "A table with a row an instance, a relational ARFF file or a MATLAB file."
        ),
    ],
    labels: Labels = None,
    bag: Annotated[
        str, typer.Option(metavar="COL", help="The column that names the bags.")
    ] = "bag",
    ignore: options.Ignore = None,
    method: Annotated[
        Method, typer.Option(help="auto: the one that best recovers hidden bags' labels.")
    ] = Method.AUTO,
    scores: Scores = False,
    seed: options.Seed = 0,
    out: options.OutFile = None,
    as_json: options.Json = False,
) -> None:
    """Label bags of instances from the bags whose labels are known.

    The answer has a row a bag. Sparse-MIML, Markov-MIML and OF-MIML are reconstructions from their
    abstracts.
    """
    from privml_cli.workflows.label_bags import label_bags

    options.check_out(out, *files)
    labelled = label_bags(
        *files,
        labels=options.names(labels),
        bag=bag,
        ignore=options.names(ignore),
        method=method.value,
        seed=seed,
    )
    emit_table(labelled.table(scores), as_json, out)
