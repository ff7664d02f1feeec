"""The one join: from a table of labels, ratings or ranks to the items that its rows are about."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, abridge
from privml_cli.inputs.column import Column
from privml_cli.inputs.id_columns import ID_HEADINGS, has_id_heading, naming_column
from privml_cli.inputs.items import Items
from privml_cli.inputs.table import Table

log = logging.getLogger(__name__)
#: The cells by which a column is tried as that of the items' names.
SAMPLE = 50
#: The item of a row that is about none.
NO_ITEM = -1


def item_rows(
    table: Table,
    items: Items,
    id_name: str | None,
    labels: Sequence[str],
    headings: Sequence[str] = (),
    if_repeated: str = "",
    may_lack: bool = False,
) -> np.ndarray:
    """The item that each row of `table` is about; −1 for an empty row or an unreadable file.

    Rows are joined by name, or by position if neither side has names. `labels` are the columns
    that name no item, and `headings` those most likely to. If an item may have only one row,
    `if_repeated` says what to do about a second. With `may_lack`, a row may be about a file that
    the folder does not hold.
    """
    rows, is_filled = np.full(len(table), NO_ITEM), ~table.is_empty
    if items.table is not None and table.is_same_as(items.table):
        rows[is_filled if len(table) > len(items.ids) else slice(None)] = np.arange(len(items.ids))
        return rows
    if (names := _id_column(table, items, id_name, labels, headings)) is None:
        return _by_position(table, items)
    names = names.take(np.flatnonzero(is_filled))
    rows[is_filled] = found = items.locate(names, may_lack and bool(items.files))
    is_again = found >= 0
    is_again[np.unique(found, return_index=True)[1]] = False
    if if_repeated and is_again.any():
        raise names.refusal(is_again, f"has a second row. {if_repeated}")
    what = "" if items.is_named else ", as row numbers"
    log.info("Joined %s by its column %s%s.", table.path.name, names.name, what)
    if lacking := np.count_nonzero(found == NO_ITEM):
        absent = abridge(dict.fromkeys(names.text[found == NO_ITEM].tolist()), 3)
        log.warning(
            "%d of its rows are left out, as they have no readable file: %s.", lacking, absent
        )
    return rows


def note_left_out(items: Items, rows: np.ndarray, path: Path) -> None:
    """Say which items training does without, as `rows` lacks them."""
    if len(rest := np.delete(items.ids, rows[rows >= 0])):
        log.info("%d items have no row in %s and are left out: %s.", len(rest), path, abridge(rest))


def mean_by_item(rows: np.ndarray, values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The items that have a value, and the mean of each column over their rows; NaN for none."""
    known = ~np.isnan(values)
    used = (rows >= 0) & known.any(axis=1)
    items, item = np.unique(rows[used], return_inverse=True)
    sums, counts = np.zeros((2, len(items), values.shape[1]))
    np.add.at(sums, item, np.nan_to_num(values[used]))
    np.add.at(counts, item, known[used])
    if len(items) < used.sum():
        log.info("An item that is rated in several rows gets the mean of its ratings.")
    return items, sums / np.where(counts, counts, np.nan)


def id_candidates(
    table: Table, name: str | None, labels: Sequence[str], headings: Sequence[str]
) -> list[Column]:
    """The columns that may name the items: those of the usual headings, then the others."""
    if name and name in table:
        return [table.column(name)]
    taken = set(map(table.column, labels))
    columns = dict.fromkeys([*_headed(table, headings), *table.columns.values()])
    return [column for column in columns if column not in taken]


def _headed(table: Table, headings: Sequence[str]) -> list[Column]:
    usual = [table.column(heading) for heading in (*headings, *ID_HEADINGS) if heading in table]
    return usual + list(filter(has_id_heading, table.columns.values()))


def _id_column(
    table: Table, items: Items, name: str | None, labels: Sequence[str], headings: Sequence[str]
) -> Column | None:
    """The column `name`, or that of the items' own heading; else the likeliest that names items."""
    if name and (name in table or name != items.id_name):
        return table.column(name)
    if items.id_name and items.id_name in table:
        return table.column(items.id_name)
    candidates, usual = id_candidates(table, None, labels, headings), _headed(table, headings)
    if not items.is_named:  # names can then only be the numbers of rows
        headed = (column for column in candidates if column in usual)
        return next(headed, None) or naming_column(table.without(labels))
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


def _by_position(table: Table, items: Items) -> np.ndarray:
    """A table of one column cannot show the empty rows at its end, so it must be full length."""
    in_order = np.arange(len(table))
    if not np.array_equal(items.ids.astype(object), (in_order + 1).astype(str)):
        raise InputError(
            f"{table.path} does not name the items. Add a column `id` that says which item of "
            f"{items.origin} each row is about, or choose one with --id."
        )
    log.info("Joined %s by position, as it names no items.", table.path.name)
    return in_order


def _names_items(column: Column, items: Items) -> bool:
    cells = column.distinct.texts[:SAMPLE]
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
