"""A user's items, and the table that gives a class to a few of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, abridge
from privml_cli.features import correlogram
from privml_cli.inputs.column import Column
from privml_cli.inputs.items import ID_COLUMNS, Items, read_items
from privml_cli.inputs.joining import item_rows, without_label
from privml_cli.inputs.table import Table, read_table

LABEL_COLUMNS = ("label", "class", "category", "target", "y")
MAX_CLASSES = 1000
#: The time of the exact neighbour search grows with the square of this.
MAX_ITEMS = 500_000
MAX_MAGNITUDE = 1e30


@dataclass(frozen=True)
class Collection:
    items: Items
    classes: list[str]
    codes: np.ndarray  #: each item's place in `classes`, or −1


def read_collection(
    source: Path,
    label_file: Path,
    features: str,
    device: str,
    id_name: str | None,
    target: str | None,
    ignore: Sequence[str],
) -> Collection:
    """An empty cell means no label. The label file may be `source` itself."""
    table = read_table(label_file)
    labels = _label_column(table, target)
    extractor = correlogram.ColourCorrelogram() if features == correlogram.NAME else None
    read = partial(read_items, source, features, device, id_name, extractor=extractor)
    own = [labels.name] if label_file.samefile(source) else []
    items = without_label(read, [*ignore, *own], labels.name)
    if len(items.X) > MAX_ITEMS:
        raise InputError(f"{source} has over {MAX_ITEMS:,} items, the limit. Split it.")
    if np.abs(items.X).max() > MAX_MAGNITUDE:
        raise InputError(f"{source} has a number beyond ±{MAX_MAGNITUDE:g}. Scale or remove it.")
    return _collection(items, labels, item_rows(table, items, id_name, [labels.name]))


def _label_column(table: Table, name: str | None) -> Column:
    """The column of that name; else one called `label` or the like; else the second of two."""
    if name is not None:
        return table.column(name)
    usual = [table.column(name) for name in LABEL_COLUMNS if name in table]
    others = [table.column(name) for name in table.names if name.lower() not in ID_COLUMNS]
    if len(found := usual or (others[-1:] if len(table.names) == 2 else [])) != 1:
        raise InputError(
            f"{table.path}: which of {abridge(table.names)} holds the classes? "
            "Name it with --target, or keep just the columns `id` and `label`."
        )
    return found[0]


def _collection(items: Items, labels: Column, rows: np.ndarray) -> Collection:
    """`rows` has the item of each label, or −1 for a photo that cannot be read."""
    classes = labels.categories
    if len(classes) > MAX_CLASSES:
        raise InputError(f"{labels.place()} has over {MAX_CLASSES:,} classes, the limit.")
    named, codes = labels.codes(classes), np.full(len(items.ids), -1)
    for line in np.flatnonzero(~labels.missing & (rows >= 0)).tolist():
        if (before := codes[rows[line]]) not in (-1, named[line]):
            raise InputError(
                f"{labels.place(line)}: '{items.ids[rows[line]]}' is '{labels.text[line]}' here "
                f"and '{classes[before]}' above. Keep one."
            )
        codes[rows[line]] = named[line]
    if len(np.unique(codes[codes >= 0])) < 2:
        raise InputError(f"{labels.place()}: label items of at least two classes.")
    return Collection(items, classes, codes)
