"""`privml regularized bags`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from privml_cli.cli import options
from privml_cli.cli.regularized.filling import Labels, Scores, emit_rows, fill, refuse_over

EXAMPLE = "Example: privml regularized bags regions.csv --bag photo --labels sea,sand -o photos.csv"
#: All methods but OF-MIML compare every two instances. `auto` tries them up to the first number.
FEW_INSTANCES, MAX_INSTANCES, MAX_BAGS = 30_000, 1_000_000, 30_000


class Method(StrEnum):
    AUTO = "auto"
    SPARSE_MIML = "sparse-miml"
    MARKOV_MIML = "markov-miml"
    OF_MIML = "of-miml"
    MIML_KNN = "miml-knn"
    MIMLSVM = "mimlsvm"


def bags(
    file: Annotated[
        Path,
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
    options.check_out(out, file)
    from privml_cli.algorithms import MIMLSVM, OFMIML, MarkovMIML, MIMLkNN, SparseMIML
    from privml_cli.inputs.gaps import read_bag_file

    given = read_bag_file(file, options.names(labels), bag, options.names(ignore))
    instances = sum(map(len, given.X))
    if method not in {Method.AUTO, Method.OF_MIML}:
        refuse_over(instances, MAX_INSTANCES, "instances", "Use --method of-miml")
        refuse_over(len(given.X), MAX_BAGS, "bags", "Use --method of-miml")
    models = {
        Method.SPARSE_MIML: SparseMIML(),
        Method.MARKOV_MIML: MarkovMIML(),
        Method.OF_MIML: OFMIML(random_state=seed % 2**32),
        Method.MIML_KNN: MIMLkNN(),
        Method.MIMLSVM: MIMLSVM(random_state=seed % 2**32),
    }
    usual = [Method.OF_MIML, Method.SPARSE_MIML, Method.MIML_KNN]
    wanted = usual[: None if instances <= FEW_INSTANCES else 1] if method == "auto" else [method]
    emit_rows(fill(given, [(name, models[name]) for name in wanted], scores, seed), as_json, out)
