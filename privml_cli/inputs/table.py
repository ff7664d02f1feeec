"""The one table reader: from a file of any format, a data frame or arrays to named columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import reduce
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse

from privml_cli.errors import InputError, abridge, suggest
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats import frames
from privml_cli.inputs.formats.arff import Relation, read_arff
from privml_cli.inputs.formats.arrays import read_arrays
from privml_cli.inputs.formats.grid import check_size
from privml_cli.inputs.formats.matlab import read_matlab
from privml_cli.inputs.formats.mulan import read_label_names
from privml_cli.inputs.formats.rows import read_grid
from privml_cli.inputs.header import Placement, find_placement

#: A path, a data frame, a series, an array, a mapping of arrays, or a `Table`.
Source = Any
TYPED_SUFFIXES = {".npy", ".npz", ".mat", ".parquet", ".pq", ".arff"}
#: What arrays of features and of targets go by, apart from `X` and `y`.
FEATURE_ARRAYS = ("x", "fea", "features", "data")
TARGET_ARRAYS = ("y", "gnd", "labels", "label", "target", "targets")


@dataclass(frozen=True)
class Table:
    """Named columns. Names are matched whatever their letter case and spacing.

    A file of arrays has its features in `matrix`. Each array also gives columns, `X1`, `X2` and so
    on, which `arrays` lists under the array's name.
    """

    path: Path
    columns: dict[str, Column]
    matrix: np.ndarray | None = None
    arrays: dict[str, list[str]] = field(default_factory=dict)
    layout: Placement | Relation | None = None  #: what it takes to write the file again
    unnamed: frozenset[str] = frozenset()  #: the columns whose names were made up

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns.values()]

    def __len__(self) -> int:
        return len(self.matrix if self.matrix is not None else next(iter(self.columns.values())))

    def __contains__(self, name: str) -> bool:
        return fold(name) in self.columns

    def has_target(self, name: str) -> bool:
        """Whether `column(name)` would find one, perhaps as an array's other name."""
        return name in self or (
            len(self.arrays.get(fold(name), ())) == 1 and self.arrays[fold(name)][0] in self
        )

    def column(self, name: str) -> Column:
        if name in self:
            return self.columns[fold(name)]
        if len(own := self.arrays.get(fold(name), [])) == 1:
            return self.column(own[0])
        if len(self.columns) == 1 and fold(name) in fold(self.names[0]).replace('"', "").split():
            raise InputError(
                f"{self.path} has one column, '{self.names[0]:.60}'. Spaces do not separate cells, "
                "as a cell may hold them. Save the table with commas or tabs."
            )
        raise InputError(f"{self.path} has no column '{name}'. {suggest(name, self.names)}")

    def like(self, patterns: Iterable[str]) -> list[str]:
        """The columns that names, patterns such as `y_*` or Mulan's XML files stand for."""
        chosen: list[str] = []
        for pattern in patterns:
            if pattern in self:
                chosen.append(self.column(pattern).name)
            elif pattern.lower().endswith(".xml"):
                chosen += (self.column(name).name for name in read_label_names(Path(pattern)))
            else:
                fitting = (c.name for k, c in self.columns.items() if fnmatchcase(k, fold(pattern)))
                chosen += (
                    self.arrays.get(fold(pattern)) or list(fitting) or [self.column(pattern).name]
                )
        return list(dict.fromkeys(chosen))

    def without(self, names: Iterable[str]) -> "Table":
        """The table less any column of those names."""
        keys = set(map(fold, names))
        return replace(self, columns={k: c for k, c in self.columns.items() if k not in keys})

    def without_matrix(self) -> "Table":
        """The table with its arrays as named columns, and no more."""
        return replace(self, matrix=None)

    def followed_by(self, other: "Table") -> "Table":
        """The rows of both. A column that `other` lacks, a privileged one, is empty there."""
        if isinstance(self.layout, Relation) and isinstance(other.layout, Relation):
            return of_relation(self.layout.followed_by(other.layout))
        columns = {}
        for key, column in self.columns.items():
            rest = (
                other.columns[key].strings
                if key in other.columns
                else pa.chunked_array([pa.nulls(len(other), pa.string())])
            )
            cells = pa.chunked_array([*column.strings.chunks, *rest.chunks], pa.string())
            lines = np.append(column.lines, next(iter(other.columns.values())).lines)
            columns[key] = replace(
                column, written=cells, lines=lines, path=Path(f"{self.path} and {other.path.name}")
            )
        matrix = (
            None
            if self.matrix is None or other.matrix is None
            else np.concatenate([self.matrix, other.matrix])
        )
        return replace(self, columns=columns, matrix=matrix, layout=None)

    def is_same_as(self, other: "Table") -> bool:
        if self.path.is_file() and other.path.is_file():
            return self.path.samefile(other.path)
        return self.columns is other.columns

    @property
    def is_empty(self) -> np.ndarray:
        """Which rows have nothing written in them."""
        if isinstance(self.layout, Placement):
            return self.layout.is_empty
        return np.zeros(len(self), bool)

    def without_empty_rows(self) -> "Table":
        if not (isinstance(self.layout, Placement) and self.is_empty.any()):
            return self
        rows = np.flatnonzero(~self.is_empty)
        placement = replace(self.layout, rows=self.layout.rows[rows], is_empty=self.is_empty[rows])
        columns = {key: column.take(rows) for key, column in self.columns.items()}
        return replace(self, columns=columns, layout=placement)


def read_table(
    source: Source, separator: str | None = None, *, repeats: bool = False, empty_rows: bool = False
) -> Table:
    """Read a table with a header. Titles above it and empty columns are passed over.

    Rows of empty cells stay only with `empty_rows`. With `repeats`, a name may head several
    columns, and the later ones get their position added.
    """
    if isinstance(source, Table):
        table = source
    elif is_path(source):
        table = _of_file(Path(source), separator, repeats)
    elif hasattr(source, "columns") or hasattr(source, "to_frame"):
        table = _of_typed(Path("the data frame"), frames.frame_columns(source))
    else:
        arrays = source if isinstance(source, Mapping) else {"X": source}
        table = _of_arrays(Path("the array"), arrays)
    return table if empty_rows else table.without_empty_rows()


def stacked(sources: Sequence[Source]) -> Source:
    """One source as it is, or the rows of several tables in turn."""
    return sources[0] if len(sources) == 1 else reduce(Table.followed_by, map(read_table, sources))


def is_path(source: Source) -> bool:
    return isinstance(source, str | PathLike)


def is_typed(source: Source) -> bool:
    """Whether the source surely has named columns, as a text file or a sheet may not."""
    return not is_path(source) or Path(source).suffix.lower() in TYPED_SUFFIXES


def is_same(a: Source, b: Source) -> bool:
    return Path(a).samefile(b) if is_path(a) and is_path(b) else a is b


def of_relation(relation: Relation) -> Table:
    """The attributes, less the one that holds the bags."""
    columns = [
        Column(
            a.name,
            pa.chunked_array([cells], pa.string()),
            relation.lines,
            relation.path,
            ",",
            a.type,
        )
        for position, (a, cells) in enumerate(
            zip(relation.attributes, relation.cells.T, strict=True)
        )
        if position != relation.bag
    ]
    return replace(of_columns(relation.path, columns), layout=relation)


def _of_file(path: Path, separator: str | None, repeats: bool) -> Table:
    match path.suffix.lower():
        case ".npy" | ".npz":
            return _of_arrays(path, read_arrays(path))
        case ".mat":
            return _of_arrays(path, read_matlab(path))
        case ".parquet" | ".pq":
            return _of_typed(path, frames.read_parquet(path))
        case ".arff":
            return of_relation(read_arff(path))
    placement = find_placement(path, read_grid(path, separator))
    body = placement.grid.take(placement.rows)
    pairs = zip(placement.names, body.cells.itercolumns(), strict=False)
    columns = [
        Column(name, cells, body.lines, path, body.separator, is_guarded=True)
        for name, cells in pairs
    ]
    return replace(of_columns(path, columns, repeats), layout=placement)


def _of_typed(path: Path, named: Sequence[frames.Named]) -> Table:
    if not (named and (rows := len(named[0][1]))):
        raise InputError(f"{path} is empty. Give a table with some rows.")
    lines = np.arange(1, rows + 1)
    columns = [
        Column(
            name, cells, lines, path, "", "nominal" if pa.types.is_dictionary(cells.type) else ""
        )
        for name, cells in named
    ]
    return of_columns(path, columns)


def of_columns(path: Path, columns: Sequence[Column], repeats: bool = False) -> Table:
    named: dict[str, Column] = {}
    unnamed = set()
    for position, column in enumerate(columns, 1):
        name = column.name
        if fold(name) in {"", "unnamed: 0"}:  # the second is what pandas makes of the first
            if column.missing.all():
                continue
            unnamed.add(name := name or f"column {position}")
        elif repeats and fold(name) in named:
            name = f"{name} (column {position})"
        if fold(name) in named:
            raise InputError(f"{path}: two columns are named '{name}'. Rename one.")
        named[fold(name)] = column if name == column.name else replace(column, name=name)
    return Table(path, named, unnamed=frozenset(unnamed))


def _of_arrays(path: Path, stored: Mapping[str, Any]) -> Table:
    """The features decide the number of rows. Arrays of another length are passed over."""
    arrays = {name: _dense(path, value) for name, value in stored.items()}
    known = {fold(name): name for name in arrays}
    only = list(arrays) if len(arrays) == 1 else []
    features = next(iter([known[n] for n in FEATURE_ARRAYS if n in known] or only), None)
    if features is None or not arrays[features].size or not arrays[features].ndim:
        raise InputError(
            f"{path} has no array 'X' with a row an item. It holds: {abridge(arrays)}."
        )
    X = arrays[features]
    lines, groups = np.arange(1, len(X) + 1), {}
    for name, array in arrays.items():
        if array.ndim == 2 and len(array) != len(X):  # MATLAB's labels often lie on their side
            array = array.T
        if array.shape[:1] == (len(X),) and array.ndim <= 2 and array.dtype.kind in "biufUSTMO":
            cells = array.reshape(len(X), -1).T
            names = [name] if len(cells) == 1 else [f"{name}{n + 1}" for n in range(len(cells))]
            groups[fold(name)] = [
                Column(n, c, lines, path) for n, c in zip(names, cells, strict=True)
            ]
    table = of_columns(path, [column for group in groups.values() for column in group])
    listed = {key: [column.name for column in group] for key, group in groups.items()}
    listed["x"] = listed.get(fold(features), [])
    if target := next((name for name in TARGET_ARRAYS if name in listed), None):
        listed["y"] = listed[target]
    is_matrix = X.ndim > 1 and X.dtype.kind in "biuf"
    return replace(table, matrix=X if is_matrix else None, arrays=listed)


def _dense(path: Path, value: Any) -> np.ndarray:
    if sparse.issparse(value):
        check_size(path, *value.shape)
        return value.toarray()
    array = np.asarray(value)
    if array.dtype == object:  # MATLAB wraps each text of a cell array in an array of its own
        cells = [c.item() if isinstance(c, np.ndarray) and c.size == 1 else c for c in array.flat]
        is_plain = all(cell is None or np.isscalar(cell) for cell in cells)
        texts = ["" if cell is None else str(cell) for cell in cells if is_plain]
        return np.reshape(texts, array.shape) if is_plain else np.empty(0)
    return array
