"""A user's items, and the files that give a class to a few of them."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, abridge
from privml_cli.inputs.categories import classes_of
from privml_cli.inputs.column import Column
from privml_cli.inputs.formats import workbooks
from privml_cli.inputs.formats.delimited import SEPARATORS
from privml_cli.inputs.formats.text import read_text
from privml_cli.inputs.id_columns import ID_HEADINGS, has_id_heading
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, Items, are_photos, read_items
from privml_cli.inputs.joining import NO_ITEM, item_rows
from privml_cli.inputs.table import Source, Table, is_same, is_typed, read_table

log = logging.getLogger(__name__)
LABEL_HEADINGS = ("label", "class", "category", "target", "y")
MAX_CLASSES = 1000
UNLABELLED = -1
#: What the column `source` of `weak expand` says of a label that no person gave.
AUTOMATIC = ("expanded", "predicted")


@dataclass(frozen=True)
class Collection:
    items: Items
    classes: list[str]
    codes: np.ndarray  #: each item's place in `classes`, or −1
    typed: np.ndarray  #: each item's label as it was typed
    is_listed: np.ndarray  #: which items have a label, though the files may not say which
    named: list[np.ndarray]  #: for each table of classes, the items that it has a row for
    target: str  #: the heading of the first table's classes


def read_collection(
    source: Source,
    label_sources: Sequence[Source],
    options: ItemOptions = USUAL_OPTIONS,
    target: str | None = None,
) -> Collection:
    """Every one of `label_sources` is a table of classes, and may be `source` itself."""
    tables = [read_table(labels, empty_rows=True) for labels in label_sources]
    columns = [_label_column(table, target) for table in tables]
    own = [
        table
        for table, labels in zip(tables, label_sources, strict=True)
        if is_same(labels, source)
    ]
    items = read_items(own[0] if own else source, options, tables, [c.name for c in columns])
    found = [
        (column, _rows(table, column, items, options))
        for table, column in zip(tables, columns, strict=True)
    ]
    return _collection(items, found, [])


def read_pool(
    source: Source,
    label_sources: Sequence[Source],
    options: ItemOptions = USUAL_OPTIONS,
    target: str | None = None,
) -> Collection:
    """As `read_collection`, but a file may also just list items: one a line, or in a column."""
    heading = target or LABEL_HEADINGS[0]
    pool = source if are_photos(source) else read_table(source, empty_rows=True)
    tables = [
        pool if is_same(labels, source) else _table_unless_list(labels) for labels in label_sources
    ]
    joined = [table for table in tables if table is not None]
    columns = {
        id(t): _label_column(t, target)
        for t in joined
        if t is pool or heading in t or "class" in t or _is_sheet(t)
    }
    items = read_items(pool, options, joined, [heading, *(c.name for c in columns.values())])
    found, listed = [], []
    for labels, table in zip(label_sources, tables, strict=True):
        if table is not None and (column := columns.get(id(table))) is not None:
            found.append((column, _rows(table, column, items, options)))
        else:
            listed.append(_listed(labels, items, options.id_column))
    return _collection(items, found, listed)


def _rows(table: Table, labels: Column, items: Items, options: ItemOptions) -> np.ndarray:
    """The item of each row. privml's own guesses would otherwise come back as certain."""
    rows = item_rows(table, items, options.id_column, [labels.name])
    if "source" in table and "confidence" in table:
        is_automatic = np.isin(table.column("source").text, AUTOMATIC)
        if is_automatic.any():
            rows[is_automatic] = NO_ITEM
            log.warning(
                "%d labels of %s are automatic, and do not count. Write `given` in the column "
                "`source` for those that you have checked.", is_automatic.sum(), table.path.name,
            )  # fmt: skip
    return rows


def _label_column(table: Table, name: str | None) -> Column:
    """The column of that name; else one called `label` or the like; else the last of one or two."""
    if name is not None and (name in table or not _is_sheet(table)):
        return table.column(name)
    if "y" in table.arrays:
        return table.column("y")
    usual = [table.column(name) for name in LABEL_HEADINGS if name in table]
    others = [
        c for key, c in table.columns.items() if key not in ID_HEADINGS and not has_id_heading(c)
    ]
    if "label" in table:  # beside it, `y` is likelier to be a coordinate
        usual = usual[:1]
    if len(found := usual or (others[-1:] if len(table.names) <= 2 else [])) != 1:
        raise InputError(
            f"{table.path}: which of {abridge(table.names)} holds the classes? "
            "Name it with --target, or keep just the columns `id` and `label`."
        )
    return found[0]


def _is_sheet(table: Table) -> bool:
    """privml's sheets head their classes `label`, whatever the user's other files do."""
    return [name for name in table.names if name != "guess"] == ["id", "label"]


def _table_unless_list(source: Source) -> Table | None:
    """None for text that has no separator, and so may have no header."""
    if (lines := _lines(source)) is not None and set(SEPARATORS).isdisjoint(
        "".join(lines.values())
    ):
        return None
    return read_table(source, empty_rows=True)


def _lines(source: Source) -> dict[int, str] | None:
    if is_typed(source) or Path(source).suffix.lower() in workbooks.SUFFIXES:
        return None
    return {n: s for n, s in enumerate(read_text(Path(source)).splitlines(), 1) if s.strip()}


def _listed(source: Source, items: Items, id_name: str | None) -> np.ndarray:
    if (lines := _lines(source)) is not None:
        text, numbers = np.array(list(lines.values()), str), np.array(list(lines))
        names = Column("id", text, numbers, Path(source), is_guarded=True)
        if not lines:
            return np.empty(0, int)
        if items.has(names.text[0]):
            return items.locate(names)
    return item_rows(read_table(source), items, id_name, [])


def _collection(
    items: Items, found: Sequence[tuple[Column, np.ndarray]], listed: Sequence[np.ndarray]
) -> Collection:
    """`found` pairs each column of labels with the item of each of its rows."""
    codes, typed = np.full(len(items.ids), UNLABELLED), np.full(len(items.ids), "", object)
    classes: list[str] = []
    if found:
        texts = np.concatenate([column.text[rows != NO_ITEM] for column, rows in found])
        together = Column(found[0][0].name, texts, np.arange(len(texts)), found[0][0].path)
        known = classes_of(together)
        if len(classes := known.names) > MAX_CLASSES:
            raise InputError(f"{together.place()} has over {MAX_CLASSES:,} classes, the limit.")
        code_of = dict(zip(texts.tolist(), known.codes.tolist(), strict=True))
        for column, rows in found:
            _assign(column, rows, code_of, codes, typed, items)
    is_listed = codes != UNLABELLED
    for rows in listed:
        is_listed[rows[rows != NO_ITEM]] = True
    if found or listed:
        named = f", of {len(classes)} classes ({abridge(classes)})" if classes else ""
        log.info("%d of %d items have a label%s.", is_listed.sum(), len(codes), named)
    with_row = [rows[rows != NO_ITEM] for _, rows in found]
    target = found[0][0].name if found else LABEL_HEADINGS[0]
    return Collection(items, classes, codes, typed, is_listed, with_row, target)


def _assign(
    column: Column,
    rows: np.ndarray,
    code_of: dict[str, int],
    codes: np.ndarray,
    typed: np.ndarray,
    items: Items,
) -> None:
    given = column.each(lambda text: code_of.get(text, UNLABELLED))
    for line in np.flatnonzero((given != UNLABELLED) & (rows != NO_ITEM)).tolist():
        item, text = rows[line], column.text[line]
        if codes[item] not in (UNLABELLED, given[line]):
            raise InputError(
                f"{column.place(line)}: '{items.ids[item]}' is '{text}' here and "
                f"'{typed[item]}' before. Keep one."
            )
        codes[item], typed[item] = given[line], text
