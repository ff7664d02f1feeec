"""A pool of items to label, and the files that list those with a label already."""

import logging
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from privml_cli.inputs.column import Column
from privml_cli.inputs.formats.rows import SPREADSHEETS
from privml_cli.inputs.formats.text import read_text
from privml_cli.inputs.items import Items, read_items
from privml_cli.inputs.joining import item_rows, without_label
from privml_cli.inputs.table import read_table

log = logging.getLogger(__name__)
LABEL_COLUMN = "label"


def read_pool(
    path: Path, features: str, device: str, id_column: str | None, ignore: Sequence[str]
) -> Items:
    """The items, without a column `label` among their features."""
    read = partial(read_items, path, features, device, id_column)
    return without_label(read, ignore, LABEL_COLUMN, f" To go on from it, add --labelled {path}.")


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
    if LABEL_COLUMN not in table and not path.samefile(items.origin):
        return item_rows(table, items, id_column, [])
    is_given = ~table.column(LABEL_COLUMN).missing
    return item_rows(table, items, id_column, [LABEL_COLUMN])[is_given]
