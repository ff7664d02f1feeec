"""A user's items: the rows of a table, photos or songs, each with its name and its features."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

import numpy as np

from privml_cli.features import photos
from privml_cli.inputs.categories import name_key
from privml_cli.inputs.column import Column
from privml_cli.inputs.dates import holds_dates
from privml_cli.inputs.feature_columns import description, feature_schema
from privml_cli.inputs.id_columns import naming_column
from privml_cli.inputs.media import Media, MediaFiles, read_media
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Source, Table, is_path, read_table

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ItemOptions:
    """How to read items: a table's column of names and those to ignore, or the photos' backbone."""

    id_column: str | None = None
    ignore: Sequence[str] = ()
    features: str = "dinov2-small"
    device: str = "cpu"


USUAL_OPTIONS = ItemOptions()


@dataclass(frozen=True)
class Items:
    """`recipe` says how X was made. Stored in a model, it makes the same X from new items."""

    origin: Path
    ids: np.ndarray
    X: np.ndarray
    recipe: Schema | Media
    files: Sequence[Path] = ()  #: each item's photo or song
    unreadable: Sequence[str] = ()
    table: Table | None = None
    id_name: str | None = None  #: the table's column of names; without one, rows count from 1
    is_named: bool = True

    @classmethod
    def of_media(cls, found: MediaFiles) -> "Items":
        return cls(
            found.folder, found.ids, found.X, found.recipe, found.files, list(found.unreadable)
        )

    def has(self, name: str) -> bool:
        """Whether `name` stands for an item, as the first cell of a file with no header does."""
        return bool(self._rows_named(name))

    def locate(self, column: Column, may_lack: bool = False) -> np.ndarray:
        """The item that each cell names; −1 for an unreadable file, or one that may lack."""
        found = [self._rows_named(text) for text in column.complete().distinct.texts]
        counts = np.array(list(map(len, found)))[column.distinct.of_row]
        if (wrong := counts > 1).any():
            raise column.refusal(wrong, f"fits several items of {self.origin}. Give its path.")
        if (counts == 0).all() or ((counts == 0).any() and not may_lack):
            problem = f"is not an item of {self.origin}. Items are named like '{self.ids[0]}'."
            raise column.refusal(counts == 0, problem)
        return np.array([min(rows, default=-1) for rows in found])[column.distinct.of_row]

    def _rows_named(self, name: str) -> set[int]:
        if self.files:
            name = name.replace("\\", "/").removeprefix("./")
        return (
            {self._rows[name]} if name in self._rows else self._aliases.get(name_key(name), set())
        )

    @cached_property
    def _rows(self) -> Mapping[str, int]:
        rows = {name: row for row, name in enumerate(self.ids.tolist())}
        return rows | dict.fromkeys(self.unreadable, -1)

    @cached_property
    def _aliases(self) -> Mapping[str, set[int]]:
        """A file may go by its path in the folder or by its own name, with no extension too."""
        aliases: dict[str, set[int]] = {}
        for name, row in self._rows.items():
            forms = [name]
            if self.files:
                path = PurePosixPath(name)
                forms += [
                    path.name,
                    path.stem,
                    str(path.with_suffix("")),
                    f"{self.origin.name}/{name}",
                ]
            for form in forms:
                aliases.setdefault(name_key(form), set()).add(row)
        return aliases


def are_photos(source: Source) -> bool:
    return is_path(source) and (
        Path(source).is_dir() or Path(source).suffix.lower() in photos.SUFFIXES
    )


def read_items(
    source: Source,
    options: ItemOptions = USUAL_OPTIONS,
    others: Sequence[Table] = (),
    withheld: Sequence[str] = (),
) -> Items:
    """Photos, or the rows of a table, whose categories become indicators and its gaps means.

    `others` are the tables that will be joined to the items. `withheld` names the targets and the
    privileged information, which are no features in whichever file they stand.
    """
    if are_photos(source):
        return Items.of_media(read_media([Path(source)], Media(options.features), options.device))
    table = read_table(source, empty_rows=True)
    names = _names(table, options.id_column, others, withheld)
    is_own = any(table.is_same_as(other) for other in others)
    if names is not None:  # a row with no name and no cell is no item
        table = table.without_empty_rows()
        names = _checked(table.column(names.name))
    taken = table.like(options.ignore)
    if is_own:
        taken += [name for name in withheld if name in table]
    if names is not None and (options.id_column or not holds_dates(names)):
        taken.append(names.name)
    schema = feature_schema(table, taken, withheld)
    X = schema.matrix(table)
    log.info(
        "%s",
        description(table, schema, f"names: {names.name if names is not None else 'row numbers'}"),
    )
    return Items(
        table.path,
        row_names(table, names),
        X,
        schema.filling(X),
        table=table,
        id_name=None if names is None else names.name,
        is_named=names is not None,
    )


def row_names(table: Table, names: Column | None) -> np.ndarray:
    return np.arange(1, len(table) + 1).astype(str) if names is None else names.text


def _names(
    table: Table, name: str | None, others: Sequence[Table], withheld: Sequence[str]
) -> Column | None:
    """`name` may be meant for a table of `others` instead."""
    if name is not None and name not in table and any(name in other for other in others):
        name = None
    joined = [other for other in others if not other.is_same_as(table)]
    return naming_column(table if name else table.without(withheld), name, joined)


def _checked(names: Column) -> Column:
    is_first = np.zeros(len(names), bool)
    is_first[np.unique(names.complete().distinct.of_row, return_index=True)[1]] = True
    if not is_first.all():
        raise names.refusal(~is_first, "names two rows. Give each a name of its own.")
    return names
