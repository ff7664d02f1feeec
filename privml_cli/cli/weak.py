"""`privml weak`: the chapter's tables, and labels for a whole collection from a few."""

import logging
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError

if TYPE_CHECKING:
    import numpy as np

    from privml_cli.algorithms.expansion.assignment import Assignment

log = logging.getLogger(__name__)
EXAMPLE = "Example: privml weak expand photos/ --labels few.csv -o all.csv"


class Method(StrEnum):
    """Each member is named after its estimator."""

    SelfTrainingCommittee = "committee"
    OPFClassifier = "ws-opf"
    NeighbourVote = "ws-knn"
    QuadraticSVM = "ws-svm"


class Measure(StrEnum):
    INTERSECTION = "intersection"
    JACCARD = "jaccard"
    JACCARD_K = "jaccard_k"
    KENDALL = "kendall"
    RBO = "rbo"
    SPEARMAN = "spearman"


def register(app: typer.Typer) -> None:
    chapter_app(app, "weak", "weak.table1").command(epilog=EXAMPLE)(expand)


def expand(
    source: options.Input,
    labels: Annotated[
        Path,
        options.file_option("A table of id and label for a few items. It may be INPUT itself."),
    ],
    method: Annotated[
        Method, typer.Option(help="privml's own, or the paper's expansion with a classifier.")
    ] = Method.SelfTrainingCommittee,
    measure: Annotated[
        Measure | None, typer.Option(help="For ws-*. Default: chosen from the labels.")
    ] = None,
    threshold: Annotated[
        float | None,
        typer.Option(min=0.001, max=1, help="For ws-*. Default: chosen from the labels."),
    ] = None,
    k: Annotated[
        int | None,
        typer.Option("-k", min=2, max=1000, help="For ws-*: the lists' length. Default: up to 50."),
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="COL", help="The column of FILE with the classes.")
    ] = None,
    id_column: options.IdColumn = None,
    ignore: options.Ignore = None,
    features: Annotated[
        str, typer.Option(help="For photos: dinov2-small, resnet-50, resnet18, or acc (colours).")
    ] = "dinov2-small",
    device: options.Device = "cpu",
    seed: options.Seed = 0,
    out: options.OutFile = None,
    as_json: options.Json = False,
) -> None:
    """Label every item from a few, each with a confidence and the source of its label."""
    from privml_cli.inputs.given_classes import read_collection

    options.check_out(out, source, labels)
    asked = {"measure": measure and measure.value, "threshold": threshold, "k": k}
    chosen = {name: value for name, value in asked.items() if value is not None}
    _check_options(method, chosen)
    given = read_collection(
        source, labels, features, device, id_column, target, options.names(ignore)
    )
    found = _label(method, given.items.X, given.codes, seed, chosen)
    records = [
        {"id": name, "label": given.classes[code], "confidence": round(sure, 4), "source": how}
        for name, code, sure, how in zip(
            given.items.ids.tolist(), found.codes, found.confidence.tolist(), found.source.tolist(),
            strict=True,
        )
    ]  # fmt: skip
    counts = Counter(found.source.tolist())
    log.info("%d given, %d expanded, %d predicted.", *map(counts.__getitem__, found.SOURCES))
    options.emit_records(records, as_json, out)


def _check_options(method: Method, chosen: dict[str, Any]) -> None:
    if chosen and method == Method.SelfTrainingCommittee:
        raise InputError(f"The committee takes no {min(chosen)}. Add --method ws-opf, or omit it.")
    if "threshold" in chosen and "measure" not in chosen:
        raise InputError("Each measure has its own scale, so --threshold needs --measure.")
    if not chosen.get("threshold", 1) > 0:
        raise InputError("--threshold must be a number above 0, up to 1.")


def _label(
    method: Method, X: "np.ndarray", codes: "np.ndarray", seed: int, chosen: dict[str, Any]
) -> "Assignment":
    from privml_cli import algorithms
    from privml_cli.algorithms.expansion.assignment import by_committee, by_expansion

    if method == Method.SelfTrainingCommittee:
        return by_committee(X, codes, seed)
    found = by_expansion(X, codes, getattr(algorithms, method.name)(), **chosen)
    log.info("Expanded by %s.", found.choices)
    return found
