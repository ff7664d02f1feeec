"""`privml predict`. Each chapter's `predict` or `score` is this command."""

import logging
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.errors import InputError, abridge

if TYPE_CHECKING:
    from privml_cli.workflows.model import Model
    from privml_cli.workflows.predictions import Predictions

log = logging.getLogger(__name__)
#: The task whose models an option is for.
TASK_OF = {"--all": "ranking", "--scores": "tags", "--html": "ratings", "--plot": "emotions"}


def register(app: typer.Typer) -> None:
    app.command(epilog="Example: privml predict model.privml new-rows.csv -o answers.csv")(predict)


def predict(
    model_file: Annotated[Path, options.file_argument("MODEL", "A file that `train` wrote.")],
    inputs: Annotated[
        list[Path],
        typer.Argument(metavar="INPUT", exists=True, help="A table, or photos or songs."),
    ],
    out: options.OutFile = None,
    id_column: Annotated[
        str | None, typer.Option("--id", metavar="COL", help="A column to copy beside the answers.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="For ranks: list absent labels too.")
    ] = False,
    scores: Annotated[
        bool, typer.Option("--scores", help="For tags: add every tag's score.")
    ] = False,
    html: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE.html",
            dir_okay=False,
            help="For rated photos: also write a contact sheet.",
        ),
    ] = None,
    plot: Annotated[Path | None, options.picture_option("songs by valence and arousal")] = None,
    device: options.Device = "cpu",
    as_json: options.Json = False,
) -> None:
    """Apply a model: one answer for each row, photo or song. No privileged column is read.

    If the table has the target, the answers are scored against it.
    """
    from privml_cli.workflows.model import load_model

    for target in (out, html):
        options.check_out(target, model_file, *inputs)
    options.check_picture(plot, model_file)
    model = load_model(model_file)
    for option, is_given in zip(TASK_OF, (everything, scores, html, plot), strict=True):
        if is_given and model.task != TASK_OF[option]:
            raise InputError(
                f"{option} is for {TASK_OF[option]}, and {model_file} has {model.task}."
            )
    if html and (not inputs[0].is_dir() or (out and out.resolve() == html.resolve())):
        raise InputError("--html needs a folder of photos, and a file name of its own.")
    axes = _plane_axes(model) if plot else []
    found = _shown(
        model, model.predict(*inputs, id_column=id_column, device=device), everything, scores
    )
    if as_json:
        options.emit_json(_by_photo(found) if model.task == "ratings" else found.records(), out)
    else:
        options.emit_records(
            [line for record in found.records() for line in _lines(record, model)], False, out
        )
    for score in found.scores:
        log.info("%s.", score)
    if html:
        options.emit(_contact_sheet(found, inputs[0].resolve().name), html)
    if plot:
        options.save(_plane(model, found, axes), plot)


def _shown(model: "Model", found: "Predictions", everything: bool, scores: bool) -> "Predictions":
    """Rated photos come best first. Absent labels and tags' scores are shown if asked for."""
    if model.task == "ratings" and found.files:
        return found.take((-found[model.targets[0]]).argsort(kind="stable").tolist())
    if model.task == "tags" and not scores:
        return replace(found, columns={"tags": found.columns["tags"]})
    if model.task == "ranking" and not everything:
        present = [[label for label in own if label["place"]] for own in found.columns["labels"]]
        return replace(found, columns={"labels": present})
    return found


def _lines(record: dict[str, Any], model: "Model") -> Iterator[dict[str, Any]]:
    """A record as lines of a CSV file: one for each ranked label, or else just one."""
    if model.task == "ranking":
        measures = (
            ["significance", "uncertainty"]
            if model.estimator.method == "gmlr"
            else ["significance"]
        )
        name, note = {"item": record["item"]}, {k: v for k, v in record.items() if k == "note"}
        labels = record["labels"] or [dict.fromkeys(["place", "label", *measures])]
        yield from (name | label | note for label in labels)
    elif model.task == "tags":
        scores = {
            f"{tag} score" if tag in record else tag: score
            for tag, score in (record.pop("scores", None) or {}).items()
        }
        yield record | {"tags": "; ".join(record["tags"] or [])} | scores
    else:
        yield record


def _by_photo(found: "Predictions") -> dict[str, Any]:
    if len(set(found.ids)) < len(found):
        raise InputError("Two rows have the same name, which JSON cannot hold. Leave --json out.")
    records = found.records()[: len(found)]
    return {
        "scores": {record.pop("photo"): record for record in records},
        "unreadable": list(found.unreadable),
    }


def _contact_sheet(found: "Predictions", title: str) -> str:
    from privml_cli.features.photos import thumbnail
    from privml_cli.report.contact_sheet import contact_sheet

    files, listed = dict(zip(found.ids, found.files, strict=True)), _by_photo(found)
    return contact_sheet(
        title, listed["scores"], listed["unreadable"], lambda name: thumbnail(files[name])
    )


def _plane_axes(model: "Model") -> list[str]:
    """The targets that are valence and arousal, such as `Valence` or `valence_mean`."""
    axes = [t for word in ("valence", "arousal") for t in model.targets if word in t.lower()]
    if len(axes) != 2:
        raise InputError(
            f"--plot needs valence and arousal; the model has {abridge(model.targets)}."
        )
    return axes


def _plane(model: "Model", found: "Predictions", axes: list[str]) -> bytes:
    from privml_cli.report.figures.styles import songs_png

    paths = [file.absolute().with_suffix("") for file in found.files]
    common = os.path.commonpath([path.parent for path in paths])
    names = [path.relative_to(common).as_posix() for path in paths]
    centre = [model.estimator["means"][name] for name in axes]
    return songs_png([found[name] for name in axes], names, centre)
