"""`privml train`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from privml_cli.cli import options
from privml_cli.cli import privileged_table as table

if TYPE_CHECKING:
    from privml_cli.protocols.vsvr.contest import Contender
    from privml_cli.workflows.assessment import Measured
    from privml_cli.workflows.train import TrainedEnsemble

SHOWN_COLUMNS, LEAST_IMPORTANCE = 5, 0.005
ROUTES = {"teacher": "through a teacher", "correction": "to take noise out of the labels"}


def register(app: typer.Typer) -> None:
    example = "privml train patients.csv --target outcome --privileged biopsy,grade -o m.privml"
    app.command(epilog=f"Example: {example}")(train)


def train(
    file: Annotated[
        Path,
        typer.Argument(metavar="FILE", help="A table, or the name of one in `privml data list`."),
    ],
    target: Annotated[
        str | None,
        typer.Option(metavar="COL", help="The column to predict. Its cells may be empty."),
    ] = None,
    privileged: Annotated[
        list[str] | None, options.columns_option("Columns that exist only in training.")
    ] = None,
    out: options.OutModel = Path("model.privml"),
    group: table.Group = None,
    time: table.Time = None,
    ignore: options.Ignore = None,
    task: table.TaskName = "auto",
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Fit the best model that a table allows, using privileged columns where they pay.

    It stacks linear, kernel and tree learners, and says how it does on held-out rows. Rows with
    privileged columns and no target train it too. Apply it with `privml predict`.
    """
    from privml_cli.workflows.train import train_table

    options.refuse_to_overwrite(out, file)
    trained = train_table(
        file, table.roles(target, privileged, group, time, ignore, task), seed=seed
    )
    options.save_model(trained.model, out)
    if as_json:
        options.emit_json(_summary(trained), None)
    else:
        typer.echo("\n".join([*_scores(trained), "", *_remarks(trained)]))


def _summary(trained: "TrainedEnsemble") -> dict[str, Any]:
    estimator, group = trained.model.estimator, trained.forgotten_group
    return asdict(trained.assessment) | {
        "priv_weight": estimator.priv_weight_,
        "priv_route": estimator.priv_route_,
        "forgotten_group": group and asdict(group),
    }


def _scores(trained: "TrainedEnsemble") -> list[str]:
    from tabulate import tabulate

    names: dict[Contender, str] = {
        "privileged": "This model",
        "plain": "Without PI",
        "constant": "A constant",
    }
    if not trained.has_priv:
        del names["plain"]
    scores, rows = trained.assessment.scores, f"{trained.assessment.rows:,}"
    cells = [[label, *map(_shown, scores[name].values())] for name, label in names.items()]
    held = f"the latest {rows} rows, by {trained.time}" if trained.time else f"{rows} held-out rows"
    return [
        f"Tested on {held}, with 95% intervals; then fitted on all {trained.labelled:,}.",
        "",
        tabulate(cells, ["", *scores["constant"]], "simple", disable_numparse=True),
    ]


def _shown(score: "Measured") -> str:
    from privml_cli.report.numbers import digits_for, number

    if not score.interval:
        return f"{score.value:.4g}"
    digits = digits_for(max(score.interval[1] - score.interval[0], abs(score.value) / 100), 2)
    value, low, high = (number(each, digits) for each in (score.value, *score.interval))
    return f"{value} [{low}, {high}]"


def _remarks(trained: "TrainedEnsemble") -> list[str]:
    found, estimator, lines = trained.assessment, trained.model.estimator, []
    if not found.beats_constant:
        lines.append("On the tested rows, this model did no better than a constant.")
    if trained.forgotten_group:
        lines.append(str(trained.forgotten_group))
    if estimator.priv_weight_:
        lines.append(
            f"The PI was used, {ROUTES[estimator.priv_route_]}, with weight "
            f"{estimator.priv_weight_:.2f}. `privml compare` tests whether that helps."
        )
    elif trained.has_priv:
        lines.append("The PI was not used: it showed too little beyond the features.")
    leading = [
        f"{name} ({share:.0%})"
        for name, share in list(found.importances.items())[:SHOWN_COLUMNS]
        if share > LEAST_IMPORTANCE
    ]
    lines.append(
        f"Features that matter most, by the skill lost if shuffled: {', '.join(leading) or 'none'}."
    )
    if found.coverage is not None and found.widening is not None:
        line = f"The 90% intervals held {found.coverage:.0%} of the tested rows"
        is_widened = trained.time and found.widening > 1
        lines.append(
            line + (f", so they are now {found.widening:.2f} times as wide." if is_widened else ".")
        )
    return lines
