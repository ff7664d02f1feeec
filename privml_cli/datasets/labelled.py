"""A pool of items to label, and the files that list those with a label already."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from privml_cli.datasets.items import ID_COLUMNS, Items, read_items
from privml_cli.datasets.readers.column import Column, fold
from privml_cli.datasets.readers.table import SPREADSHEETS, Table, read_table
from privml_cli.datasets.readers.text import read_text
from privml_cli.errors import InputError

log = logging.getLogger(__name__)
LABEL_COLUMN = "label"


def read_pool(
    path: Path, features: str, device: str, id_column: str | None, ignore: Sequence[str]
) -> Items:
    """The items, without a column `label` among their features."""
    items = read_items(path, features, device, id_column, ignore)
    if LABEL_COLUMN not in map(fold, items.recipe.get("columns", ())):
        return items
    log.info("Column '%s' is no feature. To go on from it, add --labelled %s.", LABEL_COLUMN, path)
    return read_items(path, features, device, id_column, [*ignore, LABEL_COLUMN])


def read_labelled(paths: Sequence[Path], items: Items, id_column: str | None = None) -> np.ndarray:
    """The rows of `items` that the files name, one a line or in a column of a table.

    If a table has a column `label`, the rows in which it is empty do not count.
    """
    rows = {row for path in paths for row in _named(path, items, id_column).tolist()}
    rows.discard(-1)  # photos that cannot be read
    if paths:
        log.info("%d of %d items have a label.", len(rows), len(items.ids))
    return np.array(sorted(rows), np.intp)


def _named(path: Path, items: Items, id_column: str | None) -> np.ndarray:
    if path.suffix.lower() not in SPREADSHEETS:
        lines = {n: s for n, s in enumerate(read_text(path).splitlines(), 1) if s.strip()}
        if not lines:
            return np.empty(0, np.intp)
        if items.has(next(iter(lines.values())).strip()):
            names = np.array(list(lines.values()))
            return items.locate(Column("id", names, np.array(list(lines)), path, ""))
    table = read_table(path)
    if path.samefile(items.origin):
        return np.flatnonzero(~table.column(LABEL_COLUMN).missing)
    column = _id_column(table, items, id_column)
    rows = items.locate(column)
    return rows[~table.column(LABEL_COLUMN).missing] if LABEL_COLUMN in table else rows


def _id_column(table: Table, items: Items, name: str | None) -> Column:
    """Only a known name will do: any other first line may be a mistyped item, not a header."""
    for known in filter(None, [name, *ID_COLUMNS]):
        if known in table:
            return table.column(known)
    first = table.names[0]
    cause = f"'{first}' is neither an item of {items.origin} nor the name of an id column"
    if items.has(first):
        cause = "the table has no header"
    raise InputError(f"{table.path}: {cause}. Head the items' column `id`, or name it with --id.")
