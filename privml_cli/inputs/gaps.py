"""A user's partly labelled items or bags, and the same with the gaps filled in."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from privml_cli.algorithms.multilabel.base import Labelling, labelled_rows
from privml_cli.errors import InputError, abridge
from privml_cli.inputs.column import Column
from privml_cli.inputs.formats.arff import Relation, read_arff, read_label_names
from privml_cli.inputs.formats.matlab_bags import read_matlab_bags
from privml_cli.inputs.items import ID_COLUMNS, id_column_of
from privml_cli.inputs.joining import columns_like
from privml_cli.inputs.schema import Encoding
from privml_cli.inputs.table import Table, read_table
from privml_cli.inputs.yes_no import YesNo, read_yes_no

log = logging.getLogger(__name__)
MIN_LABELLED = 5


@dataclass(frozen=True)
class LabelFile:
    """`X` is a matrix or an object array of bags. `rows` is what is written back."""

    X: np.ndarray
    names: list[str]
    labels: YesNo
    rows: Relation

    def __post_init__(self) -> None:
        Y, path = self.labels.Y, self.rows.path
        if not self.X[0].shape[-1]:
            raise InputError(f"{path} has no features beside its labels. Add some.")
        if not np.isnan(Y).any():
            raise InputError(f"{path} has no missing label. Leave those to fill in empty, or ?.")
        if labelled_rows(Y).sum() < MIN_LABELLED:
            raise InputError(f"{path} needs known labels for at least {MIN_LABELLED} items.")
        partly = np.flatnonzero(labelled_rows(Y) & np.isnan(Y).any(axis=1))
        if self.X.dtype == object and len(partly):
            raise InputError(
                f"{path}: bag '{self.rows.cells[partly[0], 0]}' has only some of its labels. "
                "Give all of them, with 0 for no, or none."
            )

    def filled(self, found: Labelling, with_scores: bool) -> Relation:
        """Known labels stay as they are. Scores get columns of their own, empty beside those."""
        cells, types, unknown = (
            self.rows.cells.copy(),
            dict(self.rows.types),
            np.isnan(self.labels.Y),
        )
        for j, position in enumerate(self.rows.positions(self.names)):
            words = self.labels.spellings[j].astype(object)
            cells[unknown[:, j], position] = words[found.labels[unknown[:, j], j]]
            if isinstance(declared := types[self.names[j]], list):
                types[self.names[j]] = list(dict.fromkeys([*declared, *cells[:, position]]))
        if with_scores:
            added = [f"{name} score" for name in self.names]
            if taken := [name for name in added if name in types]:
                raise InputError(f"{self.rows.path} already has a column '{taken[0]}'. Remove it.")
            types |= dict.fromkeys(added, "NUMERIC")
            scores = found.scores.round(6).astype(object)
            cells = np.hstack([cells, np.where(unknown, scores, np.array(None))])
        return replace(self.rows, cells=cells, types=types)


def read_label_file(path: Path, labels: Sequence[str], ignore: Sequence[str] = ()) -> LabelFile:
    """A table or an ARFF file with a row an item. `labels` holds names, patterns or an XML file."""
    if path.suffix.lower() == ".arff":
        relation = read_arff(path)
        if relation.instances:
            raise InputError(f"{path} holds bags. Use `privml regularized bags`.")
        names = _label_names(relation.names, labels or _xml_beside(relation), path)
        X = relation.matrix(_features(relation, [*names, *ignore]))
        return LabelFile(X, names, _arff_labels(relation, names), relation)
    table = read_table(path)
    names = _label_names(table.names, labels, path)
    known = read_yes_no([table.column(name) for name in names])
    encoding = _encoding(table, [*names, *ignore])
    cells = [_portable(table.column(name), encoding) for name in table.names]
    return LabelFile(encoding.apply(table), names, known, _text_rows(path, table.names, cells))


def read_bag_file(
    path: Path, labels: Sequence[str], bag: str = "bag", ignore: Sequence[str] = ()
) -> LabelFile:
    """A relational ARFF file, a MATLAB file, or a table with a row an instance."""
    if path.suffix.lower() == ".arff":
        return _arff_bags(read_arff(path), labels, ignore)
    if path.suffix.lower() != ".mat":
        return _table_bags(read_table(path), labels, bag, ignore)
    data = read_matlab_bags(path)
    names = _label_names(data.target_names, labels or ["*"], path)
    Y = data.y[:, [data.target_names.index(name) for name in names]]
    known = YesNo(Y, np.tile(["0", "1"], (len(names), 1)))
    return _bag_file(path, data.X, bag, np.arange(1, len(Y) + 1), names, known)


def _arff_bags(relation: Relation, labels: Sequence[str], ignore: Sequence[str]) -> LabelFile:
    if relation.instances is None:
        raise InputError(f"{relation.path} has no relational attribute, and so no bags.")
    after_bag = relation.names[relation.bag + 1 :]
    names = _label_names(
        relation.names, labels or _xml_beside(relation) or after_bag, relation.path
    )
    X = relation.bags(_features(relation.instances, ignore))
    has_ids = relation.bag > 0 and relation.names[0] not in names
    ids = relation.cells[:, 0] if has_ids else np.arange(1, len(X) + 1)
    heading = relation.names[0 if has_ids else relation.bag]
    return _bag_file(relation.path, X, heading, ids, names, _arff_labels(relation, names))


def _table_bags(table: Table, labels: Sequence[str], bag: str, ignore: Sequence[str]) -> LabelFile:
    """A bag's rows need not be adjacent, and its labels may stand in any or all of them."""
    if bag not in table:
        raise InputError(f"{table.path} has no column '{bag}'. Name the bags' column with --bag.")
    ids = table.column(bag).complete()
    names = _label_names([name for name in table.names if name != ids.name], labels, table.path)
    known = read_yes_no([table.column(name) for name in names])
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
    X = _encoding(table, [bag, *names, *ignore]).apply(table)[np.argsort(number, kind="stable")]
    bags = np.fromiter(np.split(X, np.cumsum(np.bincount(number))[:-1]), object)
    return _bag_file(table.path, bags, ids.name, ids.text[first], names, replace(known, Y=Y))


def _bag_file(
    path: Path, X: np.ndarray, heading: str, ids: np.ndarray, names: list[str], known: YesNo
) -> LabelFile:
    words = known.spellings[np.arange(len(names)), np.nan_to_num(known.Y).astype(int)]
    return LabelFile(X, names, known, _text_rows(path, [heading, *names], [ids, *words.T]))


def _text_rows(path: Path, header: Sequence[str], columns: Sequence[np.ndarray]) -> Relation:
    cells = np.column_stack([column.astype(object) for column in columns])
    return Relation(path, dict.fromkeys(header, "STRING"), cells, np.arange(len(cells)))


def _label_names(columns: Sequence[str], wanted: Sequence[str], path: Path) -> list[str]:
    if not wanted:
        raise InputError(f"Say which columns of {path} are labels: --labels a,b or --labels 'y_*'.")
    names: list[str] = []
    for pattern in wanted:
        if pattern.lower().endswith(".xml") and pattern not in columns:
            names += _label_names(columns, read_label_names(Path(pattern)), path)
        else:
            names += columns_like([pattern], columns, path)
    return list(dict.fromkeys(names))


def _xml_beside(relation: Relation) -> list[str]:
    """Mulan's list for `scene-train.arff` is `scene.xml`: the longest name that begins its own."""
    path = relation.path
    found = [xml for xml in path.parent.glob("*.xml") if path.stem.startswith(xml.stem)]
    return [str(max(found, key=lambda xml: len(xml.stem)))] if found else []


def _arff_labels(relation: Relation, names: list[str]) -> YesNo:
    columns = relation.cells.T[relation.positions(names)]
    texts = np.where(np.equal(columns, np.array(None)), "", columns).astype(np.dtypes.StringDType())
    return read_yes_no(
        [
            Column(n, t, relation.lines, relation.path, ",")
            for n, t in zip(names, texts, strict=True)
        ]
    )


def _features(relation: Relation, others: Sequence[str]) -> list[str]:
    """The remaining attributes, less texts and those that only name the rows."""
    taken = set(relation.positions(others))
    features: list[str] = []
    left_out: list[str] = []
    for position, (name, kind) in enumerate(relation.types.items()):
        may_be_id = name.lower() in ID_COLUMNS or (isinstance(kind, list) and len(kind) > 2)
        is_id = may_be_id and len(set(relation.cells[:, position])) == len(relation.cells)
        if position not in taken:
            (left_out if is_id or kind == "STRING" else features).append(name)
    if left_out:
        log.info("Not used as features: %s.", abridge(left_out))
    return features


def _encoding(table: Table, others: Sequence[str]) -> Encoding:
    ids = id_column_of(table)
    taken = {table.column(name).name for name in others} | {ids and ids.name}
    encoding = Encoding.learn(table, [name for name in table.names if name not in taken])
    for note in encoding.notes:
        log.info("%s", note)
    return encoding


def _portable(column: Column, encoding: Encoding) -> np.ndarray:
    """The cells for a comma-separated file, in which a decimal comma would change its meaning."""
    if column.separator in {",", ""} or encoding.columns.get(column.name, []) is not None:
        return column.cells
    return np.where(column.missing, "", np.strings.mod("%.15g", column.numbers))
