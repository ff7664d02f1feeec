"""`privml compare`."""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.cli import privileged_table as table
from privml_cli.cli.results import Details, print_result

if TYPE_CHECKING:
    from privml_cli.workflows.compare import Comparison

log = logging.getLogger(__name__)
MEANINGS = {
    "helped": "The model with PI beats both the plain model and itself with shuffled PI.",
    "gain not due to PI": "The model with PI beats the plain one, but not itself with shuffled PI.",
    "no evidence": "The model with PI is not clearly better or worse than the plain one.",
    "no gain": "Any gain over the plain model is too small to matter.",
    "not tested": "The splits allow no test.",
    "hurt": "The model with PI is worse than the plain one.",
}
UNUSED = "In no split did the PI show enough beyond the features for the model to use it."


def register(app: typer.Typer) -> None:
    example = "Example: privml compare patients.csv --target outcome --privileged biopsy,grade"
    app.command(epilog=example)(compare)


def compare(
    file: table.TableFile,
    target: table.Target,
    privileged: table.Privileged,
    group: table.Group = None,
    time: table.Time = None,
    ignore: options.Ignore = None,
    task: table.TaskName = "auto",
    metric: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="The score, such as mae or auc. Default: rmse; for classes, Brier skill.",
        ),
    ] = None,
    repeats: Annotated[
        int | None,
        typer.Option(min=3, max=1000, help="Splits. Default: 3 to 15, as the table needs."),
    ] = None,
    out: Annotated[
        Path | None, options.out_option("The learning curve. Default: FILE's name.curve.png.")
    ] = None,
    curve: Annotated[bool, typer.Option(help="Draw the learning curve.")] = True,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    details: Details = False,
    as_json: options.Json = False,
) -> None:
    """Find out whether your privileged columns help.

    The model of `privml train` is tested with them, without them and with them shuffled, beside a
    constant and an oracle that sees them at test time. It gets one verdict: helped, gain not due
    to PI, no gain, no evidence or hurt.
    """
    from privml_cli.workflows.compare import TrialFailed, compare_table

    out = out or Path(f"{file.stem}.curve.png")
    options.check_picture(out, file)
    roles = table.roles(target, privileged, group, time, ignore, task)
    try:
        found = compare_table(file, roles, metric=metric, repeats=repeats, seed=seed, jobs=jobs)
        if not as_json:
            _print(found, details)
        is_drawn = curve and _draw(found, out)
        if as_json:
            summary = _summary(found) | {"figure": str(out) if is_drawn else None}
            options.emit_json(found.result.model_dump(mode="json") | summary, None)
    except TrialFailed as failure:
        log.error("A fit failed on %s", failure)
        raise typer.Exit(1) from None


def _print(found: "Comparison", details: bool) -> None:
    """Each line appears as soon as it is known."""
    from privml_cli.report.numbers import number, with_interval

    metric, test = found.result.metrics[found.judged.metric], found.judged.comparison("plain")
    unit = f"points of {metric.label}" if metric.percent else f"in {metric.label}"
    verdict = f"Verdict: {found.verdict}. {MEANINGS[found.verdict]}"
    if not found.is_used:
        verdict = f"Verdict: {found.verdict}. {UNUSED}"
    elif found.verdict == "no evidence" and test and test.interval:
        most = max(*(metric.sign * end for end in test.interval), 0)
        verdict += f" The data leave room for a gain of {most:.{metric.digits}f} {unit}."
    typer.echo(f"{verdict}\n")
    print_result(found.result, details)
    without, with_priv = (max(share, 0) for share in found.explained.values())
    typer.echo(f"\nThe features explain {without:.0%} of the target; with the PI, {with_priv:.0%}.")
    if group := found.forgotten_group:
        typer.echo(str(group))
    if (few := found.quarter) and (test := few.privileged.comparison("plain")):
        plain, ours = (number(c.mean or 0, metric.digits) for c in (few.plain, few.privileged))
        typer.echo(
            f"With a quarter of the labels ({few.labels:,}), {metric.label} would be {plain} "
            f"without PI, and {ours} with PI on all rows: "
            f"{with_interval(test.difference, test.interval, metric.digits)}."
        )


def _summary(found: "Comparison") -> dict[str, Any]:
    few, group = found.quarter, found.forgotten_group
    return {
        "verdict": found.verdict,
        "choices": found.choices,
        "explained": found.explained,
        "forgotten_group": group and asdict(group),
        "quarter": few and {
            "labels": few.labels,
            "plain": few.plain.model_dump(mode="json"),
            "privileged": few.privileged.model_dump(mode="json"),
        },
    }  # fmt: skip


def _draw(found: "Comparison", out: Path) -> bool:
    if image := found.curve():
        options.save(image, out)
    else:
        log.warning("There is no learning curve, as half of the labels would be too few.")
    return bool(image)
