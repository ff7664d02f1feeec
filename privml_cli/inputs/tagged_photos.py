"""A user's photos, joined to their tag lists."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.tags import TAG_HEADING, TagLists, read_tags, split_list
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, Items, read_items
from privml_cli.inputs.joining import item_rows, note_left_out
from privml_cli.inputs.table import Source, Table, is_same, is_typed, read_table

#: A column of the items' table by one of these names holds their tags, and is no feature.
TAG_COLUMNS = (
    "tag",
    "tags",
    "label",
    "labels",
    "object",
    "objects",
    "keywords",
    "class",
    "classes",
)


@dataclass(frozen=True)
class TaggedPhotos:
    items: Items
    data: Dataset  #: of the listed photos, with the tags' importance as PI


def read_tagged(source: Source, tags: Source, options: ItemOptions = USUAL_OPTIONS) -> TaggedPhotos:
    """A tag that a photo's list leaves out is absent from it. `tags` may be `source` itself."""
    if is_same(source, tags) or is_typed(tags):
        table = read_table(tags, empty_rows=True)
        wanted = table.without(table.like(options.ignore)) if is_same(source, tags) else table
        columns, lists = tag_columns(wanted), tags_in(wanted)
        items = read_items(
            table if is_same(source, tags) else source, options, [table], [*columns, *lists.tags]
        )
        rows = item_rows(table, items, options.id_column, columns)
    else:
        lists = read_tags(Path(tags))
        items = read_items(source, options, withheld=[*TAG_COLUMNS, *lists.tags])
        rows = items.locate(lists.photos)
    note_left_out(items, rows, lists.photos.path)
    importance = lists.importance(rows, len(items.ids))
    data = Dataset(items.X, 1.0 - np.isnan(importance), importance, target_names=tuple(lists.tags))
    return TaggedPhotos(items, data.take(np.unique(rows[rows >= 0])))


def tag_columns(table: Table) -> list[str]:
    return [name for name in table.names if TAG_HEADING.fullmatch(fold(name))]


def tags_in(table: Table) -> TagLists:
    if not (columns := list(map(table.column, tag_columns(table)))):
        raise InputError(f"{table.path} has no column of tags. Head it `tags`.")
    cells = zip(*(column.text.tolist() for column in columns), strict=True)
    return TagLists(
        columns[0], [[tag for cell in row for tag in split_list(cell)] for row in cells]
    )
