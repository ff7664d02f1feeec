"""`privml regularized complete`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.regularized.filling import Labels, Scores, emit_rows, fill, is_arff, refuse_over

EXAMPLE = "Example: privml regularized complete songs.csv --labels happy,loud -o filled.csv"
MAX_ROWS = 500_000
#: Above this many rows, `auto` leaves the support vector machines out: they would take longest.
SVM_ROWS = 5000


class Method(StrEnum):
    AUTO = "auto"
    LRML = "lrml"
    SLRM = "slrm"
    ML_KNN = "ml-knn"
    BINARY_RELEVANCE = "binary-relevance"


def complete(
    file: Annotated[Path, options.file_argument("FILE", "A table or ARFF file, a row an item.")],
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
    as_json: options.Json = False,
) -> None:
    """Fill in the missing labels of a multi-label table.

    A label is 1 or 0 (or yes or no), and empty or ? where it is not known. LRML and SLRM are
    reconstructions from their abstracts.
    """
    if is_arff(file) and is_arff(out) and not as_json:
        options.refuse_to_overwrite(out, file)
    else:
        options.check_out(out, file)
    from privml_cli.algorithms import LRML, SLRM, BinaryRelevance, MLkNN
    from privml_cli.algorithms.multilabel.binary_relevance import MAX_ROWS as MAX_SVM_ROWS
    from privml_cli.inputs.gaps import read_label_file

    given = read_label_file(file, options.names(labels), options.names(ignore))
    rows = len(given.X)
    refuse_over(rows, MAX_ROWS, "rows", "Split the file")
    if method == Method.BINARY_RELEVANCE:
        refuse_over(rows, MAX_SVM_ROWS, "rows", "Choose another --method")
    models = {
        Method.LRML: [LRML(centre=True), LRML(centre=True, rank_weight=0.3)],
        Method.SLRM: [SLRM()],
        Method.ML_KNN: [MLkNN()],
        Method.BINARY_RELEVANCE: [BinaryRelevance(), BinaryRelevance(C=10)],
    }
    usual = [name for name in models if name != Method.BINARY_RELEVANCE or rows <= SVM_ROWS]
    wanted = usual if method == Method.AUTO else [method]
    candidates = [(name, model) for name in wanted for model in models[name]]
    emit_rows(fill(given, candidates, scores, seed), as_json, out)
