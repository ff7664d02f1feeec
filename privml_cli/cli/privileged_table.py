"""A user's table with privileged columns, as `compare` and `vsvr train` take it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from privml_cli.cli.options import file_argument, names
from privml_cli.errors import InputError

if TYPE_CHECKING:
    from privml_cli.inputs.dataset import Dataset
    from privml_cli.inputs.schema import Encoding
    from privml_cli.spec.model import UserTable

MAX_CLASSES = 100

TableFile = Annotated[Path, file_argument("FILE", "A CSV, TSV or xlsx table.")]
Target = Annotated[
    str, typer.Option(metavar="COL", help="The column to predict. Its cells may be empty.")
]
Privileged = Annotated[
    str, typer.Option(metavar="COL,COL", help="The columns that exist only in training.")
]
Group = Annotated[
    str | None,
    typer.Option(metavar="COL", help="Rows that agree in this column stay on one side of a split."),
]
TaskName = Annotated[
    Literal["auto", "regression", "classification"],
    typer.Option(help="auto: text, or just two different numbers, means classes."),
]


def column_parts(
    file: Path, target: str, privileged: str, group: str | None, ignore: str | None, task: str
) -> "UserTable":
    from privml_cli.spec.model import UserTable

    if not names(privileged):
        raise InputError("--privileged names no column. Give those that exist only in training.")
    roles = {"target": target, "privileged": names(privileged), "ignore": names(ignore)}
    return UserTable.model_validate({"file": file.absolute(), "group": group, "task": task} | roles)


def read_privileged(parts: "UserTable", fewest: int) -> tuple["Dataset", "Encoding"]:
    """The data and its features' encoding. At least `fewest` rows must have a target and PI."""
    import numpy as np

    from privml_cli.inputs.supervised import from_table
    from privml_cli.inputs.table import read_table

    data, encoding = from_table(read_table(parts.file), parts)
    if data.X_priv is None:
        raise InputError(f"{parts.file}: no privileged column is left. {' '.join(data.notes)}")
    if (complete := np.sum(data.labelled & ~np.isnan(data.X_priv).all(axis=1))) < fewest:
        raise InputError(
            f"{parts.file}: {complete} rows have both a target and privileged information. "
            f"At least {fewest} are needed."
        )
    if len(data.classes) > MAX_CLASSES:
        raise InputError(
            f"{parts.file}: column '{parts.target[0]}' has {len(data.classes):,} classes, and the "
            f"limit is {MAX_CLASSES}. If it holds numbers, add --task regression."
        )
    return data, encoding


def task_of(data: "Dataset") -> str:
    return "classification" if data.classes else "regression"


def method_names(data: "Dataset") -> dict[str, str]:
    """What each method of `PrivilegedSearch` is called."""
    return {
        "ridge": "KRR+",
        "support-vectors": "SVM+" if data.classes else "V-SVR+",
        "distillation": "distillation",
        "weighting": "PI-derived weights",
    }
