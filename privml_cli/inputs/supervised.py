"""A user's table, with the part that each column plays, as a `Dataset`."""

import logging
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.feature_columns import description, feature_schema
from privml_cli.inputs.kinds import Date
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Source, Table, read_table
from privml_cli.inputs.targets import read_targets, target_names
from privml_cli.spec.model import Roles

log = logging.getLogger(__name__)
PARTS = {"train": "train", "val": "validation", "validation": "validation", "test": "test"}
#: What the parts go by in a file of arrays.
ARRAYS = {"privileged": "X_priv", "group": "groups", "split": "split", "time": "time"}
#: Rows that stand in the order of this many different dates are split by them.
TIMES_IN_ORDER = 10


@dataclass(frozen=True)
class Examples:
    """`schema` made the features, and a model stores it. `table` has the same rows as `data`."""

    data: Dataset
    schema: Schema
    table: Table
    time_name: str | None = None


def read_supervised(
    source: Source,
    roles: Roles,
    categories: Literal["indicators", "codes"] = "indicators",
    has_features: bool = True,
) -> Examples:
    """Every column that has no part in `roles` is a feature. Missing cells stay NaN.

    Without `has_features` there are none, as they will come from photos or songs.
    """
    table, codes = read_table(source), categories == "codes"
    roles = _spelled_out(roles, table)
    secret = [*roles.target, *roles.privileged]
    taken = [*secret, *roles.ignore, *filter(None, [roles.group, roles.split])]
    if twice := [name for name in taken if taken.count(name) > 1] + [
        n for n in secret if n == roles.time
    ]:
        raise InputError(f"{table.path}: column '{twice[0]}' is given two parts. Choose one.")
    if table.matrix is not None and table.matrix.ndim > 2:  # images
        schema, X = Schema({}), table.matrix
    else:
        schema = (
            feature_schema(table, taken, secret, codes, roles.time) if has_features else Schema({})
        )
        X = schema.matrix(table)
    privileged = Schema.learn(table, roles.privileged, codes)
    targets = read_targets([table.column(name) for name in roles.target], roles.task)
    time_name = roles.time or (None if roles.split else _ordering_date(table, schema))
    note = description(
        table,
        replace(schema, left_out=schema.left_out | privileged.left_out),
        targets.reading,
        f"privileged: {privileged.summary()}" if privileged.columns else "",
        f"later rows test earlier ones, by {time_name}" if time_name else "",
    )
    log.info("%s", note)
    data = Dataset(
        X=X,
        y=targets.y,
        X_priv=privileged.matrix(table.without_matrix())
        if privileged.columns
        else targets.importance,
        groups=table.column(roles.group).complete().folded if roles.group else None,
        split=_split(table.column(roles.split)) if roles.split else None,
        time=_time(table, time_name) if time_name else None,
        feature_names=schema.names,
        target_names=tuple(targets.names),
        priv_names=privileged.names,
        classes=tuple(targets.classes),
        categorical=schema.categorical,
        priv_categorical=privileged.categorical,
        notes=(note,),
    )
    return Examples(data, schema, table, time_name)


def _spelled_out(roles: Roles, table: Table) -> Roles:
    """With each column under its own name, and the arrays that the roles leave unsaid."""
    given = roles.model_dump(include=set(Roles.model_fields))
    for role, array in ARRAYS.items():
        if not given[role] and array.lower() in table.arrays:
            given[role] = [array] if role == "privileged" else array
    names = {
        role: table.column(given[role]).name for role in ("group", "split", "time") if given[role]
    }
    lists = {role: table.like(given[role]) for role in ("privileged", "ignore")}
    return Roles(**given | names | lists | {"target": target_names(table, roles.target)})


def _ordering_date(table: Table, schema: Schema) -> str | None:
    for name, kind in schema.columns.items():
        if isinstance(kind, Date):
            days = kind.read(table.column(name)).series[0]
            steps = np.diff(days[~np.isnan(days)])
            if np.count_nonzero(steps) >= TIMES_IN_ORDER - 1 and (
                steps.min() >= 0 or steps.max() <= 0
            ):
                return name
    return None


def _time(table: Table, name: str) -> np.ndarray:
    schema = Schema.learn(table, [name], time=name)
    if not schema.columns:
        raise InputError(f"{table.column(name).place()} is empty, so it cannot be the time.")
    return schema.matrix(table.without_matrix())[:, 0]


def _split(column: Column) -> np.ndarray:
    if (wrong := ~np.isin(column.folded, list(PARTS))).any():
        raise column.refusal(wrong, "is no part. Write train, validation or test.")
    return np.array([PARTS[part] for part in column.folded])
