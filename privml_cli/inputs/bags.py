"""A user's bags of instances, each with a yes or no for each of several labels."""

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.column import Column
from privml_cli.inputs.feature_columns import description, feature_schema
from privml_cli.inputs.formats.arff import Relation
from privml_cli.inputs.formats.matlab import read_matlab
from privml_cli.inputs.formats.matlab_bags import read_matlab_bags
from privml_cli.inputs.formats.mulan import label_list_beside
from privml_cli.inputs.formats.text import read_text
from privml_cli.inputs.gaps import label_names
from privml_cli.inputs.table import Source, Table, is_path, of_columns, of_relation, read_table
from privml_cli.inputs.yes_no import LabelMatrix, read_yes_no

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bags:
    origin: Path
    heading: str
    ids: np.ndarray
    X: np.ndarray  #: an object array, with each bag's matrix
    names: list[str]
    labels: LabelMatrix

    def table(self) -> Table:
        """A row a bag: its name and its labels, spelled as the file spells them."""
        Y, lines = self.labels.Y, np.arange(1, len(self.ids) + 1)
        words = self.labels.spellings[np.arange(len(self.names)), np.nan_to_num(Y).astype(int)]
        named = zip(
            [self.heading, *self.names],
            [self.ids, *np.where(np.isnan(Y), "", words).T],
            strict=True,
        )
        return of_columns(
            self.origin, [Column(name, cells, lines, self.origin) for name, cells in named]
        )


def read_bags(
    source: Source, labels: Sequence[str] = (), bag: str = "bag", ignore: Sequence[str] = ()
) -> Bags:
    """A relational ARFF file, a MATLAB file, or a table with a row an instance."""
    if is_path(source) and Path(source).suffix.lower() == ".mat":
        return _matlab_bags(Path(source), labels, bag)
    table = read_table(source)
    if isinstance(table.layout, Relation) and (table.layout.instances or bag not in table):
        return _arff_bags(table, table.layout, labels, ignore)
    return _table_bags(table, labels, bag, ignore)


def holds_bags(path: Path) -> bool:
    """Whether the file's format says so, as an ARFF or MATLAB file's may."""
    if path.suffix.lower() == ".arff":
        return bool(re.search(r"(?im)^\s*@attribute.*\srelational\s*$", read_text(path)))
    return path.suffix.lower() == ".mat" and "bags" in read_matlab(path)


def _matlab_bags(path: Path, labels: Sequence[str], bag: str) -> Bags:
    data = read_matlab_bags(path)
    numbers = np.arange(1, len(data) + 1)
    pairs = zip(data.target_names, data.y.T, strict=True)
    table = of_columns(path, [Column(name, y, numbers, path) for name, y in pairs])
    names = table.like(labels or ["*"])
    log.info("Read %d bags of %s, with %d labels.", len(data), path.name, len(names))
    return Bags(path, bag, numbers.astype(str), data.X, names, _labels(table, names))


def _arff_bags(
    table: Table, relation: Relation, labels: Sequence[str], ignore: Sequence[str]
) -> Bags:
    if relation.instances is None:
        raise InputError(f"{table.path} has no relational attribute, and so no bags.")
    if not (labels or label_list_beside(table.path)):
        labels = relation.names[relation.bag + 1 :]
    names, instances = label_names(table, labels), of_relation(relation.instances)
    X = relation.in_bags(_features(instances, instances.like(ignore), names))
    if relation.bag > 0 and relation.names[0] not in names:
        heading, ids = relation.names[0], table.column(relation.names[0]).text
    else:
        heading, ids = relation.names[relation.bag], np.arange(1, len(X) + 1).astype(str)
    return Bags(table.path, heading, ids, X, names, _labels(table, names))


def _table_bags(table: Table, labels: Sequence[str], bag: str, ignore: Sequence[str]) -> Bags:
    """A bag's rows need not be adjacent, and its labels may stand in any or all of them."""
    if bag not in table:
        raise InputError(f"{table.path} has no column '{bag}'. Name the bags' column with --bag.")
    ids = table.column(bag).complete()
    names = label_names(table.without([bag]), labels)
    known = _labels(table, names)
    _, first, index = np.unique(ids.folded, return_index=True, return_inverse=True)
    first, number = np.unique(first[index], return_inverse=True)
    Y = np.full((len(first), len(names)), np.nan)
    np.fmax.at(Y, number, known.Y)
    if len(clashes := np.argwhere(Y[number] > known.Y)):
        row, j = clashes[0]
        raise InputError(
            f"{table.column(names[j]).place(row)}: bag '{ids.text[row]}' has no here and yes in "
            "another row. Labels belong to whole bags: make them agree."
        )
    X = _features(table, [bag, *names, *table.like(ignore)], names)[
        np.argsort(number, kind="stable")
    ]
    bags = np.fromiter(np.split(X, np.cumsum(np.bincount(number))[:-1]), object)
    return Bags(table.path, ids.name, ids.text[first], bags, names, replace(known, Y=Y))


def _labels(table: Table, names: Sequence[str]) -> LabelMatrix:
    return read_yes_no([table.column(name) for name in names])


def _features(instances: Table, taken: Sequence[str], labels: Sequence[str]) -> np.ndarray:
    schema = feature_schema(instances, taken, labels)
    log.info("%s", description(instances, schema, "a row is an instance"))
    return schema.matrix(instances)
