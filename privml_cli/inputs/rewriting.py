"""A user's table with some cells filled in and some columns added, and no other change."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.formats.arff import Relation, to_arff
from privml_cli.inputs.header import Placement
from privml_cli.inputs.table import Table
from privml_cli.storage.formulas import guarded


@dataclass(frozen=True)
class Rewritten:
    """By column, a value for each row of `table`. In `filled`, None leaves a cell as it is."""

    table: Table
    filled: Mapping[str, np.ndarray]
    added: Mapping[str, np.ndarray]

    def __post_init__(self) -> None:
        if taken := [name for name in self.added if name in self.table]:
            raise InputError(f"{self.table.path} already has a column '{taken[0]}'. Remove it.")

    def records(self) -> list[dict[str, Any]]:
        names = [*self.table.names, *self.added]
        return [dict(zip(names, row, strict=True)) for row in self._rows()]

    def text(self, suffix: str = "") -> str:
        """For a file of that suffix. A text table keeps its separator and its titles."""
        layout, suffix = self.table.layout, suffix.lower()
        if isinstance(layout, Relation) and suffix == ".arff":
            rows = ([None if c is None else str(c) for c in row] for row in self._rows())
            return to_arff(layout, rows, list(self.added))
        own = layout.grid.separator if isinstance(layout, Placement) else ""
        separator = "\t" if suffix == ".tsv" else own or ","
        if suffix == ".csv" and separator == "\t":
            separator = ","
        writer = csv.writer(buffer := io.StringIO(), delimiter=separator, lineterminator="\n")
        if isinstance(layout, Placement) and own:
            writer.writerows(self._whole_file(layout))
        else:
            lines = [[*self.table.names, *self.added], *self._rows()]
            writer.writerows(
                [guarded(c) if isinstance(c, str) else c for c in row] for row in lines
            )
        return buffer.getvalue()

    def _rows(self) -> Iterator[tuple[Any, ...]]:
        columns = []
        for column in self.table.columns.values():
            cells = np.array(column.strings.to_pylist(), object)
            if (new := self.filled.get(column.name)) is not None:
                cells = np.where(np.equal(new, np.array(None)), cells, new)
            columns.append(cells)
        return zip(*columns, *self.added.values(), strict=True)

    def _whole_file(self, placement: Placement) -> Iterator[list[Any]]:
        places = {placement.names.index(name): cells for name, cells in self.filled.items()}
        numbers = dict(zip(placement.rows.tolist(), range(len(placement.rows)), strict=True))
        width = len(placement.names)
        for position, (_, written) in enumerate(placement.grid.written()):
            cells: list[Any] = written
            if position == placement.header_row:
                cells += map(guarded, self.added)
            elif (row := numbers.get(position)) is not None:
                cells += [""] * (width - len(cells))
                for place, new in places.items():
                    cells[place] = cells[place] if new[row] is None else new[row]
                cells[width:width] = [new[row] for new in self.added.values()]
            yield cells
