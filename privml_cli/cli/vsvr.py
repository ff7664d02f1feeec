"""`privml vsvr`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from privml_cli.cli import options
from privml_cli.cli import privileged_table as table
from privml_cli.cli.predict import predict
from privml_cli.cli.tables import chapter_app

CHAPTER = "vsvr"


def register(app: typer.Typer) -> None:
    group = chapter_app(app, CHAPTER, "vsvr.forms")
    example = "privml vsvr train patients.csv --target outcome --privileged biopsy -o m.privml"
    group.command(epilog=f"Example: {example}")(train)
    group.command(epilog="Example: privml vsvr predict m.privml new-patients.csv")(predict)


def train(
    file: table.TableFile,
    target: table.Target,
    privileged: table.Privileged,
    out: options.OutModel = Path("vsvr.privml"),
    method: Annotated[
        Literal["best", "support-vectors", "ridge", "distillation", "weighting"],
        typer.Option(
            help="support-vectors is V-SVR+, or SVM+ for classes, and ridge is KRR+. "
            "best chooses by cross-validation."
        ),
    ] = "best",
    ordinal: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COL,COL",
            help="For V-SVR+, the privileged columns that hold grades. Default: those with up to "
            "ten whole numbers.",
        ),
    ] = None,
    group: table.Group = None,
    time: table.Time = None,
    ignore: options.Ignore = None,
    task: table.TaskName = "auto",
    seed: options.Seed = 0,
) -> None:
    """Tune and fit a model that learns from privileged columns and predicts without them."""
    from privml_cli.workflows.train_kernel import train_kernel

    options.refuse_to_overwrite(out, file)
    roles = table.roles(target, privileged, group, time, ignore, task)
    trained = train_kernel(file, roles, method=method, ordinal=options.names(ordinal), seed=seed)
    options.save_trained(trained, out)
