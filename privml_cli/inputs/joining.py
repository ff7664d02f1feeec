"""Joins a user's table of labels, ratings or ranks to the items that its rows are about.

Every chapter's commands come through here, so they take the same files and say the same of them.
"""

import logging
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, abridge, suggest
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.items import ID_COLUMNS, Items
from privml_cli.inputs.table import Table

log = logging.getLogger(__name__)
#: The cells by which a column is tried as that of the items' names.
SAMPLE = 50


def columns_like(patterns: Sequence[str], columns: Sequence[str], path: Path) -> list[str]:
    """The `columns` that names, or patterns such as `y_*`, stand for; each once."""
    chosen: list[str] = []
    for pattern in patterns:
        found = (
            [name for name in columns if name == pattern]
            or [name for name in columns if fold(name) == fold(pattern)]
            or [name for name in columns if fnmatchcase(fold(name), fold(pattern))]
        )
        if not found:
            raise InputError(f"{path} has no column '{pattern}'. {suggest(pattern, columns)}")
        chosen += found
    return list(dict.fromkeys(chosen))


def among_features(items: Items, columns: Sequence[str]) -> list[str]:
    """The columns of the items' table that have the name of one of `columns`."""
    names = set(map(fold, columns))
    return [name for name in items.recipe.get("columns", ()) if fold(name) in names]


def without_label(
    read: Callable[[Sequence[str]], Items], ignore: Sequence[str], label: str, hint: str = ""
) -> Items:
    """The items of `read(ignore)`. If their table has the column `label`, it is ignored too."""
    items = read(ignore)
    if not among_features(items, [label]):
        return items
    log.info("Column '%s' of %s holds labels and is no feature.%s", label, items.origin, hint)
    return read([*ignore, label])


def item_rows(
    table: Table,
    items: Items,
    id_name: str | None,
    labels: Sequence[str],
    headings: Sequence[str] = (),
    if_repeated: str = "",
) -> np.ndarray:
    """The item that each row of `table` is about; −1 for a file that cannot be read.

    `labels` are the columns that name no item, and `headings` those most likely to. If an item may
    have only one row, `if_repeated` says what to do about a second.
    """
    in_order = np.arange(len(table))
    if table.path.samefile(items.origin):
        return in_order
    if (names := _id_column(table, items, id_name, labels, headings)) is None:
        if np.array_equal(items.ids, (in_order + 1).astype(str)):
            return in_order
        raise InputError(
            f"{table.path} does not name the items. Add a column `id` that says which item of "
            f"{items.origin} each row is about, or choose one with --id."
        )
    rows = items.locate(names)
    first = np.unique(rows, return_index=True)[1]
    if if_repeated and len(again := np.setdiff1d(in_order[rows >= 0], first)):
        raise InputError(
            f"{names.place(again[0])}: '{names.text[again[0]]}' has a second row. {if_repeated}"
        )
    return rows


def note_left_out(items: Items, rows: np.ndarray, path: Path) -> None:
    """Say what training does without: items that `rows` lacks, and rows of unreadable files."""
    if len(rest := np.delete(items.ids, rows[rows >= 0])):
        log.info("%d items have no row in %s and are left out: %s.", len(rest), path, abridge(rest))
    if unreadable := np.count_nonzero(rows < 0):
        log.warning("%d rows of %s are left out, as their files cannot be read.", unreadable, path)


def id_candidates(
    table: Table, name: str | None, labels: Sequence[str], headings: Sequence[str]
) -> list[Column]:
    """The columns that may name the items: those of the usual headings, then the others."""
    if name and name in table:
        return [table.column(name)]
    taken = set(map(table.column, labels))
    columns = [*_headed(table, headings), *table.columns.values()]
    return [column for column in columns if column not in taken]


def _headed(table: Table, headings: Sequence[str]) -> list[Column]:
    return [table.column(heading) for heading in (*headings, *ID_COLUMNS) if heading in table]


def _id_column(
    table: Table, items: Items, name: str | None, labels: Sequence[str], headings: Sequence[str]
) -> Column | None:
    """The column `name`; else the likeliest that names items; else just the likeliest."""
    # `name` may be meant for the items' own table instead.
    if name and (name in table or "columns" not in items.recipe):
        return table.column(name)
    candidates, usual = id_candidates(table, None, labels, headings), _headed(table, headings)
    if not candidates:
        return None
    if (likeliest := candidates[0]) not in usual:
        _check_header(likeliest, items, has_labels=bool(labels))
    # Numbers may name items by chance, so only text can overrule the likeliest column.
    fitting = [
        column
        for column in candidates
        if _names_items(column, items) and (column is likeliest or not column.is_numeric)
    ]
    return min(fitting, key=lambda c: (c not in usual, c.is_numeric), default=likeliest)


def _names_items(column: Column, items: Items) -> bool:
    cells = column.text[:SAMPLE].tolist()
    return 2 * sum(map(items.has, cells)) > len(cells)


def _check_header(first: Column, items: Items, has_labels: bool) -> None:
    """With no column of labels to show that it is a header, a line may be a mistyped item."""
    if items.has(first.name):
        cause = "the table has no header"
    elif not has_labels:
        cause = f"'{first.name}' is neither an item of {items.origin} nor the name of an id column"
    else:
        return
    raise InputError(f"{first.path}: {cause}. Head the items' column `id`, or name it with --id.")
