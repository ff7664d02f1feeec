"""How a table's columns become a matrix. It is learned once, and stored in the model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, get_args

import numpy as np

from privml_cli.algorithms.shared.privileged import moments
from privml_cli.errors import InputError, abridge
from privml_cli.inputs.column import Column
from privml_cli.inputs.id_columns import naming_column
from privml_cli.inputs.kinds import Category, Cells, Kind, Number, kind_of, number_kind
from privml_cli.inputs.table import Table

#: A larger matrix is kept in single precision, and one past the limit is refused.
LARGE_MATRIX, MAX_MATRIX = 50_000_000, 2_000_000_000
PLURALS = {"number": "numbers", "date": "dates", "yes/no": "yes/no", "category": "categories"}


@dataclass(frozen=True)
class Schema:
    """A category becomes an indicator for each of its values, or with `codes` one column of them.

    Missing cells become NaN, or their column's entry in `means` if there are any.
    """

    columns: dict[str, Kind]
    codes: bool = False
    means: np.ndarray | None = None
    by_position: bool = False  #: the columns came from an array, and so have no true names
    left_out: dict[str, str] = field(default_factory=dict)  #: columns, and why

    @classmethod
    def learn(
        cls, table: Table, names: Sequence[str], codes: bool = False, time: str | None = None
    ) -> "Schema":
        """Columns that are empty, or that count or name the rows, say nothing and are left out."""
        in_arrays = {name for group in table.arrays.values() for name in group}
        kinds: dict[str, Kind | str] = {}
        for column in map(table.column, names):
            if column.name not in in_arrays or not column.is_typed:
                kinds[column.name] = kind_of(column, column.name == time)
            else:
                kinds[column.name] = Number() if column.missing.all() else number_kind(column)
        return cls(
            {name: kind for name, kind in kinds.items() if not isinstance(kind, str)},
            codes,
            left_out={name: why for name, why in kinds.items() if isinstance(why, str)},
        )

    @classmethod
    def of_matrix(cls, X: np.ndarray) -> "Schema":
        lows, highs = (np.nan_to_num(f.reduce(X), nan=0).tolist() for f in (np.fmin, np.fmax))
        kinds = (Number(low, high, ".") for low, high in zip(lows, highs, strict=True))
        return cls({f"X{n}": kind for n, kind in enumerate(kinds, 1)}, by_position=True)

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each column of the matrix."""
        return tuple(f"{name}{part}" for name, part in self._parts())

    @property
    def sources(self) -> tuple[str, ...]:
        """For each column of the matrix, the table's column that it comes from."""
        return tuple(name for name, _ in self._parts())

    @property
    def categorical(self) -> tuple[int, ...]:
        """The columns of the matrix that hold codes."""
        is_coded = (self.codes and isinstance(self.columns[n], Category) for n in self.sources)
        return tuple(position for position, coded in enumerate(is_coded) if coded)

    def summary(self) -> str:
        """As in `2 numbers, 1 category (town)`."""
        counts = Counter(kind.word for kind in self.columns.values())
        parts = []
        for word, count in counts.items():
            names = abridge((n for n, kind in self.columns.items() if kind.word == word), 3)
            listed = "" if word == "number" else f" ({names})"
            parts.append(f"{count:,} {word if count == 1 else PLURALS[word]}{listed}")
        return ", ".join(parts)

    def as_applied(self) -> "Schema":
        """Without what the training table left out, which says nothing of another."""
        return replace(self, left_out={})

    def filling(self, X: np.ndarray) -> "Schema":
        """The schema that fills gaps with the means of X. The gaps of X itself are filled."""
        has_gaps = np.isnan(means := X.mean(axis=0, dtype=float))
        means[has_gaps] = moments(X[:, has_gaps])[0]
        return replace(self, means=means)._fill(X)

    def matrix(self, table: Table, others: Sequence[str] = ()) -> np.ndarray:
        """A row for each of the table's. `others` are columns that are surely no features."""
        if (
            table.matrix is not None
            and self.columns
            and self._fits_in_order(table.matrix.shape[1:])
        ):
            X = table.matrix.astype(np.promote_types(table.matrix.dtype, np.float32))
            if np.isinf(X).any():
                raise InputError(f"{table.path}: the features must be finite numbers, or NaN.")
        else:
            X = self._assembled(table, others)
        self._fill(X)
        return X

    def remarks(self, table: Table, others: Sequence[str] = ()) -> dict[int, list[str]]:
        """By row, why its answer deserves less trust."""
        found: dict[int, list[str]] = {}
        is_unknown = np.ones(len(table), bool)
        for column, cells in self._read(table, others):
            is_unknown &= np.isnan(cells.series[0]) & ~cells.doubtful
            for row in np.flatnonzero(cells.doubtful).tolist():
                found.setdefault(row, []).append(
                    f"{column.name} '{column.text[row]}' {cells.remark}"
                )
        return found | {
            row: ["every feature is missing"] for row in np.flatnonzero(is_unknown).tolist()
        }

    def stored(self) -> dict[str, Any]:
        columns = {name: (kind.word, asdict(kind)) for name, kind in self.columns.items()}
        return vars(self) | {"columns": columns}

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Schema":
        kinds = {kind.word: kind for kind in get_args(Kind)}
        columns = {
            name: kinds[word](**fields) for name, (word, fields) in stored["columns"].items()
        }
        return replace(cls(**stored), columns=columns)

    def _parts(self) -> Iterator[tuple[str, str]]:
        for name, kind in self.columns.items():
            if isinstance(kind, Category) and not self.codes:
                yield from ((name, f"={kind.levels[code]}") for code in _indicated(kind))
            else:
                yield from ((name, part) for part in kind.parts())

    def _assembled(self, table: Table, others: Sequence[str]) -> np.ndarray:
        shape = (len(table), len(self.sources))
        if (size := shape[0] * shape[1]) > MAX_MATRIX:
            raise InputError(
                f"{table.path} makes {shape[0]:,} rows of {shape[1]:,} features, and the limit is "
                f"{MAX_MATRIX:,} values. Leave out a column that has many categories."
            )
        X, start = np.zeros(shape, np.float32 if size > LARGE_MATRIX else np.float64), 0
        for kind, (_, cells) in zip(self.columns.values(), self._read(table, others), strict=True):
            if isinstance(kind, Category) and not self.codes:
                shown, codes = _indicated(kind), cells.series[0]
                rows = np.flatnonzero(codes >= shown[0])
                X[rows, start + codes[rows].astype(int) - shown[0]] = 1
                X[np.isnan(codes), start : start + len(shown)] = np.nan
                start += len(shown)
            else:
                X[:, start : start + len(cells.series)] = np.transpose(cells.series)
                start += len(cells.series)
        return X

    def _read(self, table: Table, others: Sequence[str]) -> Iterator[tuple[Column, Cells]]:
        for name, kind in zip(self._names_in(table, others), self.columns.values(), strict=True):
            yield table.column(name), kind.read(table.column(name))

    def _names_in(self, table: Table, others: Sequence[str]) -> Sequence[str]:
        """If either side is an array, the columns go by their order."""
        if table.matrix is not None and self.columns:
            names = table.arrays["x"]
            if self._fits_in_order((len(names),)):
                return names
        elif self.by_position and not all(name in table for name in self.columns):
            ids = naming_column(table)
            taken = {table.column(name) for name in others if name in table} | {ids}
            names = [column.name for column in table.columns.values() if column not in taken]
            if len(names) == len(self.columns):
                return names
        else:
            return list(self.columns)
        if all(name in table for name in self.columns) and not self.by_position:
            return list(self.columns)
        raise InputError(
            f"The model was trained on {len(self.columns)} features ({self.summary()}), and "
            f"{table.path} has {len(names)}."
        )

    def _fits_in_order(self, shape: tuple[int, ...]) -> bool:
        are_numbers = all(isinstance(kind, Number) for kind in self.columns.values())
        return are_numbers and shape == (len(self.columns),)

    def _fill(self, X: np.ndarray) -> "Schema":
        if self.means is not None:
            np.copyto(X, self.means, casting="same_kind", where=np.isnan(X))
        return self


def _indicated(kind: Category) -> range:
    """The codes that get an indicator. Two categories need only one."""
    return range(1, 2) if len(kind.levels) == 2 else range(len(kind.levels))
