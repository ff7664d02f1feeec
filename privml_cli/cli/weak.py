"""`privml weak`: the chapter's tables, and labels for a whole collection from a few."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError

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
        list[Path],
        options.file_option(
            "A table of id and label for a few items, or INPUT itself. Repeatable."
        ),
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
    from privml_cli.workflows.expand import expand_labels

    options.check_out(out, source, *labels)
    asked = {"measure": measure and measure.value, "threshold": threshold, "k": k}
    chosen = {name: value for name, value in asked.items() if value is not None}
    _check_options(method, chosen)
    classifier = None if method == Method.SelfTrainingCommittee else method.name
    reading = options.item_options(id_column, ignore, features, device)
    expanded = expand_labels(
        source, labels, target=target, classifier=classifier, options=reading, seed=seed, **chosen
    )
    options.emit_records(expanded.records(), as_json, out)


def _check_options(method: Method, chosen: dict[str, Any]) -> None:
    if chosen and method == Method.SelfTrainingCommittee:
        raise InputError(f"The committee takes no {min(chosen)}. Add --method ws-opf, or omit it.")
    if "threshold" in chosen and "measure" not in chosen:
        raise InputError("Each measure has its own scale, so --threshold needs --measure.")
    if not chosen.get("threshold", 1) > 0:
        raise InputError("--threshold must be a number above 0, up to 1.")
