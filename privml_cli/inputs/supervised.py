"""A user's table or `.npz` file as a `Dataset`."""

from dataclasses import replace

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.arrays import read_arrays
from privml_cli.inputs.schema import Encoding
from privml_cli.inputs.table import Table
from privml_cli.spec.model import UserTable

PARTS = {"train": "train", "val": "validation", "validation": "validation", "test": "test"}


def from_table(table: Table, parts: UserTable) -> tuple[Dataset, Encoding]:
    """The data set, and the encoding of its features: every column that has no other part."""
    named = [*parts.target, *parts.privileged, *parts.ignore, parts.group, parts.split, parts.photo]
    used = [table.column(name).name for name in named if name is not None]
    if twice := [name for name in used if used.count(name) > 1]:
        raise InputError(f"{table.path}: column '{twice[0]}' is given two parts. Choose one.")
    ordinary = [] if parts.photo else [name for name in table.names if name not in used]
    encoding = Encoding.learn(table, ordinary)
    if not encoding.names and not parts.photo:
        raise InputError(f"{table.path}: no column is left to predict from.")
    privileged = Encoding.learn(table, parts.privileged)
    targets = [table.column(name) for name in parts.target]
    y, classes = _targets(targets, parts.task)
    data = Dataset(
        X=encoding.apply(table),
        y=y,
        X_priv=privileged.apply(table) if privileged.names else None,
        groups=table.column(parts.group).complete().folded if parts.group else None,
        split=_split(table.column(parts.split)) if parts.split else None,
        feature_names=encoding.names,
        target_names=tuple(column.name for column in targets),
        priv_names=privileged.names,
        classes=classes,
        notes=encoding.notes + privileged.notes,
    )
    return data, encoding


def _targets(columns: list[Column], task: str) -> tuple[np.ndarray, tuple[str, ...]]:
    """Text, or just two distinct numbers, means classes unless `task` says otherwise."""
    first = columns[0]
    if len(columns) > 1:
        return np.column_stack([column.numbers for column in columns]), ()
    if len(first.categories) < 2:
        raise InputError(f"{first.place()}: the target needs at least two different values.")
    if task == "auto":
        is_number = first.is_numeric and len(np.unique(first.numbers[~first.missing])) > 2
        task = "regression" if is_number else "classification"
    if task == "regression":
        return first.numbers, ()
    return first.codes(first.categories), tuple(first.categories)


def _split(column: Column) -> np.ndarray:
    for row, part in enumerate(column.folded):
        if part not in PARTS:
            raise InputError(f"{column.place(row)}: write train, validation or test, not '{part}'.")
    return np.array([PARTS[part] for part in column.folded])


def _from_arrays(parts: UserTable) -> Dataset:
    optional: dict[str, list] = {
        "X_priv": parts.privileged,
        "groups": [parts.group],
        "split": [parts.split],
    }
    chosen = {role: [key for key in keys if key] for role, keys in optional.items()}
    wanted = ["X", parts.target[0], *(key for keys in chosen.values() for key in keys)]
    arrays = read_arrays(parts.file, required=wanted)
    chosen = {role: keys or [role] for role, keys in chosen.items() if keys or role in arrays}
    X, y = arrays["X"], arrays[parts.target[0]]
    for key in [parts.target[0], *(key for keys in chosen.values() for key in keys)]:
        if arrays[key].shape[:1] != X.shape[:1]:
            raise InputError(f"{parts.file}: '{key}' and 'X' differ in their number of rows.")
    classes: tuple[str, ...] = ()
    few = y.dtype.kind != "f" and y.ndim == 1 and len(np.unique(y)) == 2
    if parts.task == "classification" or (parts.task == "auto" and (few or y.dtype.kind in "US")):
        names, y = np.unique(y, return_inverse=True)
        classes = tuple(map(str, names))
    found = {role: arrays[keys[0]] for role, keys in chosen.items()}
    if "X_priv" in chosen:
        found["X_priv"] = np.column_stack([arrays[key] for key in chosen["X_priv"]]).astype(float)
    return replace(Dataset(X=X, y=y, classes=classes), **found)  # type: ignore[arg-type]
