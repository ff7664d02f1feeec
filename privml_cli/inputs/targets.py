"""What a table's target columns hold: a quantity, classes, several of either, ranks or tags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.errors import InputError, abridge
from privml_cli.inputs.categories import classes_of
from privml_cli.inputs.column import Column
from privml_cli.inputs.dates import holds_dates
from privml_cli.inputs.formats.arff import Relation
from privml_cli.inputs.formats.mulan import label_list_beside
from privml_cli.inputs.id_columns import holds_codes, is_whole
from privml_cli.inputs.kinds import holds_quantities
from privml_cli.inputs.rankings import importance, lists_labels, ranks_of
from privml_cli.inputs.table import Table
from privml_cli.inputs.yes_no import read_yes_no

#: A quantity with no more whole values than this may be meant as classes.
FEW_VALUES = 20
#: `65 kg` and `1:20:05`. What follows the number is the unit.
_MEASURE = re.compile(r"[-+]?\d[\d.,]*(?::\d\d){0,2} ?(\D*)")


@dataclass(frozen=True)
class Targets:
    y: np.ndarray
    names: list[str]
    reading: str  #: how they were read, in words
    classes: Sequence[str] = ()
    importance: np.ndarray | None = None  #: of tags, by their order


def target_names(table: Table, wanted: Sequence[str]) -> list[str]:
    """By default `y`; of an ARFF file, the labels of the XML file beside it or else its last."""
    if wanted or not isinstance(table.layout, Relation):
        return table.like(wanted or ["y"])
    if xml := label_list_beside(table.path):
        return table.like([str(xml)])
    return table.like(["y"]) if "y" in table else table.names[-1:]


def read_targets(columns: Sequence[Column], task: str = "auto") -> Targets:
    """Text, codes or just two distinct numbers mean classes, unless `task` says otherwise."""
    if is_guess := task == "auto":
        task = _task_of(columns)
    if task == "classification" and len(columns) == 1:
        return _classes(columns[0])
    if task == "regression":
        return _quantities(columns, is_guess)
    if task in {"ranks", "places"} or lists_labels(columns):
        labels, ranks = ranks_of(columns, "places" if task == "places" else "auto")
        if task in {"ranks", "places"}:
            return Targets(ranks, labels, f"target: ranks of {abridge(labels)}")
        reading = f"target: the tags {abridge(labels)}, with their order as privileged information"
        return Targets((ranks > 0) * 1.0, labels, reading, importance=importance(ranks))
    names = [column.name for column in columns]
    return Targets(read_yes_no(columns).Y, names, f"target: the labels {abridge(names)}")


def _task_of(columns: Sequence[Column]) -> str:
    if len(columns) > 1:
        if all(column.is_numeric for column in columns):
            return "regression"
        return "ranks" if lists_labels(columns) else "labels"
    (column,) = columns
    if holds_codes(column) or column.declared == "nominal":
        return "classification"
    if holds_quantities(column):
        values = np.unique(column.numbers[~column.missing])
        return "regression" if len(values) > 2 else "classification"
    if lists_labels(columns):
        return "ranks"
    if _holds_measures(column):
        raise column.refusal(
            ~column.missing,
            "is neither a plain number nor like a class. Write numbers alone, or add --task "
            "classification.",
        )
    return "classification"


def _holds_measures(column: Column) -> bool:
    """Whether it has many different dates, durations, or amounts of one unit."""
    texts = np.unique(column.text[~column.missing]).tolist()
    if len(texts) <= FEW_VALUES:
        return False
    units = {found[1] if (found := _MEASURE.fullmatch(text)) else None for text in texts}
    return (len(units) == 1 and None not in units) or holds_dates(column)


def _classes(column: Column) -> Targets:
    found = classes_of(column)
    if len(found.names) < 2:
        raise InputError(f"{column.place()}: the target needs at least two different values.")
    y = np.where(found.codes < 0, np.nan, found.codes)
    reading = f"target: {column.name}, with {len(found.names):,} classes ({abridge(found.names)})"
    return Targets(y, [column.name], reading + _unlabelled(y), found.names)


def _quantities(columns: Sequence[Column], is_guess: bool) -> Targets:
    names = [column.name for column in columns]
    y = np.column_stack([column.numbers for column in columns])
    if len(columns) > 1:
        return Targets(y, names, f"targets: {abridge(names)}")
    if (values := len(np.unique(y[~np.isnan(y)]))) < 2:
        raise InputError(f"{columns[0].place()}: the target needs at least two different values.")
    reading = f"target: {names[0]}, a quantity{_unlabelled(y)}"
    if is_guess and values <= FEW_VALUES and is_whole(columns[0]):
        reading += f" (if its {values} whole numbers are classes, add --task classification)"
    return Targets(y[:, 0], names, reading)


def _unlabelled(y: np.ndarray) -> str:
    return f", which {count:,} rows lack" if (count := np.isnan(y).sum()) else ""
