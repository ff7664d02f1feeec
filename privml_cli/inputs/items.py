"""A user's items, from a feature table or a photo folder, and the rows that a label file names."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from privml_cli.algorithms.shared.privileged import moments
from privml_cli.errors import InputError
from privml_cli.features.backbones import Backbone
from privml_cli.features.extraction import Extractor, extract
from privml_cli.features.photos import SUFFIXES, find_photos
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats.arrays import read_arrays
from privml_cli.inputs.schema import Encoding
from privml_cli.inputs.table import Table, read_table

log = logging.getLogger(__name__)
ID_COLUMNS = ("id", "item", "name", "file", "filename", "photo", "image", "path")


@dataclass(frozen=True)
class Items:
    """`recipe` says how X was made. Stored in a model, it makes the same X from new items."""

    origin: Path
    ids: np.ndarray
    X: np.ndarray
    recipe: dict[str, Any]
    photos: Sequence[Path] = ()
    unreadable: Sequence[str] = ()

    def has(self, name: str) -> bool:
        """Whether `name` stands for an item, as the first cell of a file with no header does."""
        return bool(self._rows_named(name))

    def locate(self, column: Column) -> np.ndarray:
        """The item that each cell names; -1 for a photo that could not be read."""
        found = []
        for line, cell in enumerate(column.complete().text.tolist()):
            if len(rows := self._rows_named(cell)) != 1:
                cause = "fits several items" if rows else "is not an item"
                raise InputError(
                    f"{column.place(line)}: '{cell}' {cause} of {self.origin}. "
                    f"Items are named like '{self.ids[0]}'."
                )
            found.append(min(rows))
        return np.array(found)

    def _rows_named(self, name: str) -> set[int]:
        if self.photos:
            name = name.replace("\\", "/").removeprefix("./")
        return {self._rows[name]} if name in self._rows else self._aliases.get(fold(name), set())

    @cached_property
    def _rows(self) -> dict[str, int]:
        rows = {name: row for row, name in enumerate(self.ids.tolist())}
        return rows | dict.fromkeys(self.unreadable, -1)

    @cached_property
    def _aliases(self) -> dict[str, set[int]]:
        """A photo may go by its path in the folder or by its file name, with no extension too."""
        aliases: dict[str, set[int]] = {}
        for name, row in self._rows.items():
            forms = [name]
            if self.photos:
                path = PurePosixPath(name)
                forms += [
                    path.name,
                    path.stem,
                    str(path.with_suffix("")),
                    f"{self.origin.name}/{name}",
                ]
            for form in forms:
                aliases.setdefault(fold(form), set()).add(row)
        return aliases


def read_items(
    path: Path,
    features: str = "dinov2-small",
    device: str = "cpu",
    id_column: str | None = None,
    ignore: Sequence[str] = (),
    recipe: dict[str, Any] | None = None,
    extractor: Extractor | None = None,
) -> Items:
    """Read photos, an `.npz` (`X`, perhaps `ids`) or a table. Unnamed rows count from 1.

    A table's categories become indicators, and its missing cells their column's mean. Photos
    go through `extractor`, by default the backbone that `features` or the recipe names.
    """
    if path.is_dir() or path.suffix.lower() in SUFFIXES:
        known: dict[str, Any] = {"features": features, "tuned": None} | (recipe or {})
        items = _photos(
            path, extractor or Backbone(known["features"], device, tuned=known["tuned"])
        )
    elif path.suffix.lower() == ".npz":
        items = _arrays(path)
    else:
        items = _table(read_table(path), id_column, ignore, recipe)
    if recipe and recipe["width"] != items.X.shape[1]:
        kind = "photos" if "features" in recipe else f"{recipe['width']} features"
        raise InputError(f"The model was trained on {kind}, which {path} does not hold.")
    return items


def id_column_of(table: Table, name: str | None = None) -> Column | None:
    """The column of that name; else one without repeats, called `id`, `file` or the like."""
    if name is not None:
        return table.column(name)
    usual = (table.column(name) for name in ID_COLUMNS if name in table)
    first = table.column(table.names[0])
    columns = [*usual, *([] if first.is_numeric else [first])]
    return next((c for c in columns if len(np.unique(c.text)) == len(table)), None)


def _photos(path: Path, extractor: Extractor) -> Items:
    folder, photos = (path, find_photos(path)) if path.is_dir() else (path.parent, [path])
    found = extract(photos, extractor)
    if not found.readable.any():
        raise InputError(f"None of the {len(photos)} photos in {path} can be read.")
    if found.unreadable:
        log.warning("%d of %d photos cannot be read.", len(found.unreadable), len(photos))
    ids = np.array([photo.relative_to(folder).as_posix() for photo in photos])
    return Items(
        folder,
        ids[found.readable],
        found.X.astype(np.float32) if found.X.ndim == 2 else found.X,
        {"features": extractor.identity["name"], "width": found.X.shape[1]},
        [photo for photo in photos if photo not in found.unreadable],
        ids[~found.readable].tolist(),
    )


def _arrays(path: Path) -> Items:
    arrays = read_arrays(path, required=["X"])
    X = arrays["X"]
    if X.ndim != 2 or X.dtype.kind not in "fiub" or not X.size or not np.isfinite(X).all():
        raise InputError(f"{path}: 'X' must be a matrix of finite numbers, with a row an item.")
    ids = arrays.get("ids", np.arange(1, len(X) + 1)).astype(str)
    if ids.shape != (len(X),) or len(np.unique(ids)) != len(X):
        raise InputError(f"{path}: 'ids' must give each row of 'X' a name of its own.")
    return Items(path, ids, X.astype(np.promote_types(X.dtype, np.float32)), {"width": X.shape[1]})


def _table(
    table: Table, id_column: str | None, ignore: Sequence[str], recipe: dict[str, Any] | None
) -> Items:
    names = id_column_of(table, id_column)
    ids = names.complete().text if names else np.arange(1, len(table) + 1).astype(str)
    _, first = np.unique(ids, return_index=True)
    if names and len(repeats := np.setdiff1d(np.arange(len(ids)), first)):
        raise InputError(f"{names.place(repeats[0])}: '{ids[repeats[0]]}' names two rows.")
    if recipe and "columns" in recipe:
        encoding = Encoding(recipe["columns"])
    else:
        left_out = {table.column(name).name for name in ignore} | {names and names.name}
        encoding = Encoding.learn(table, [name for name in table.names if name not in left_out])
    for note in encoding.notes:
        log.info("%s", note)
    if not encoding.columns:
        raise InputError(f"{table.path} has no column of features.")
    X = encoding.apply(table)
    means = recipe["means"] if recipe and "means" in recipe else moments(X)[0]
    np.copyto(X, means, where=np.isnan(X))
    return Items(
        table.path, ids, X, {"columns": encoding.columns, "means": means, "width": X.shape[1]}
    )
