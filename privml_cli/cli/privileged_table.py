"""The options that give a table's columns their parts."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from privml_cli.cli.options import columns_option, file_argument, names
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.spec.model import Roles

TableFile = Annotated[
    Path, file_argument("FILE", "A table: CSV, xlsx, Parquet, ARFF, MATLAB or .npz.")
]
Target = Annotated[
    str, typer.Option(metavar="COL", help="The column to predict. Its cells may be empty.")
]
Privileged = Annotated[list[str], columns_option("The columns that exist only in training.")]
Time = Annotated[
    str | None, typer.Option(metavar="COL", help="Later rows in this column test earlier ones.")
]
Group = Annotated[
    str | None,
    typer.Option(metavar="COL", help="Rows that agree in this column stay on one side of a split."),
]
TaskName = Annotated[
    Literal["auto", "regression", "classification"],
    typer.Option(help="auto: text, or just two different numbers, means classes."),
]


def roles(
    target: str | None,
    privileged: list[str] | None,
    group: str | None,
    time: str | None,
    ignore: list[str] | None,
    task: str,
) -> "Roles":
    from privml_cli.spec.model import Roles

    if privileged and not names(privileged):
        raise InputError("--privileged names no column. Give those that exist only in training.")
    parts = {
        "target": [target] if target else [],
        "privileged": names(privileged),
        "ignore": names(ignore),
    }
    return Roles.model_validate(parts | {"group": group, "time": time, "task": task})
