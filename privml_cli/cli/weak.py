"""`privml weak`: the chapter's tables, and labels for a whole collection from a few."""

import logging
from enum import StrEnum
from math import ceil, floor
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import labelling, options
from privml_cli.cli.tables import chapter_app
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.algorithms.expansion.audit import Audit
    from privml_cli.workflows.expand import Expanded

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
        list[Path],
        options.file_option(
            "A table of id and label for a few items, or INPUT itself. Repeatable."
        ),
    ],
    audit: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="List only N random automatic labels, to check."),
    ] = None,
    checked: Annotated[
        list[Path] | None,
        options.file_option(
            "A filled-in audit. It gives the accuracy and adds labels. Repeatable."
        ),
    ] = None,
    html: labelling.Html = None,
    model: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", dir_okay=False, help="Also save a model for `privml predict`."
        ),
    ] = None,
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
    target: labelling.Target = None,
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

    inputs = source, *labels, *(checked or [])
    options.check_out(out, *inputs)
    options.refuse_to_overwrite(model, *inputs)
    if out and model and out.resolve() == model.resolve():
        raise InputError(f"{out} cannot hold both the labels and the model. Choose two names.")
    if audit:
        labelling.check_sheet(out)
    elif html:
        raise InputError("--html shows the photos of an audit. Add --audit 30.")
    labelling.check_page(html, source)
    asked = {"measure": measure and measure.value, "threshold": threshold, "k": k}
    chosen = {name: value for name, value in asked.items() if value is not None}
    _check_options(method, chosen)
    classifier = None if method == Method.SelfTrainingCommittee else method.name
    reading = options.item_options(id_column, ignore, features, device)
    expanded = expand_labels(
        source, labels, checked=checked or [], target=target, classifier=classifier,
        options=reading, seed=seed, **chosen,
    )  # fmt: skip
    if audit:
        _list_for_audit(expanded, audit, as_json, out, html)
    else:
        options.emit_records(expanded.records(), as_json, out)
    if model:
        options.save_model(expanded.model(), model)
    if expanded.audit:
        log.info("%s", _verdict(expanded.audit))
    elif not audit and len(expanded.automatic):
        log.info("To learn how many are right, and so whether to stop, run this with --audit 30.")


def _list_for_audit(
    expanded: "Expanded", count: int, as_json: bool, out: Path | None, html: Path | None
) -> None:
    records = expanded.audit_sheet(count)
    options.emit_records(records, as_json, out)
    if html:
        pairs = zip(expanded.drawn(count), records, strict=True)
        facts = {row: {"guess": record["guess"]} for row, record in pairs}
        labelling.write_page(html, expanded.given.items, facts, "drawn at random")
    log.info("Fill in each row's true `label`, then pass the sheet as --checked.")


def _verdict(audit: "Audit") -> str:
    """The interval is rounded outwards."""
    low, high = floor(100 * audit.interval[0]), ceil(100 * audit.interval[1])
    skipped = f" It allows for either answer on the {audit.skipped} that you left empty."
    otherwise = "Otherwise, a larger audit narrows the interval."
    if high < 100:
        otherwise = f"If you need over {high}%, label another round. {otherwise}"
    return (
        f"{audit.right} of {audit.checked} checked labels were right. Before those joined the "
        f"given ones, the automatic labels' accuracy was {audit.accuracy:.0%}, with the 95% "
        f"interval [{low}%, {high}%].{skipped if audit.skipped else ''}\n"
        f"Stop if {low}% is enough. {otherwise}"
    )


def _check_options(method: Method, chosen: dict[str, Any]) -> None:
    if chosen and method == Method.SelfTrainingCommittee:
        raise InputError(f"The committee takes no {min(chosen)}. Add --method ws-opf, or omit it.")
    if "threshold" in chosen and "measure" not in chosen:
        raise InputError("Each measure has its own scale, so --threshold needs --measure.")
    if not chosen.get("threshold", 1) > 0:
        raise InputError("--threshold must be a number above 0, up to 1.")
