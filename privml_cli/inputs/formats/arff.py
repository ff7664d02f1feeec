"""Weka's ARFF files, dense, sparse or with bags, and Mulan's XML lists of labels."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import length_hint
from pathlib import Path
from xml.etree import ElementTree

import arff
import numpy as np

from privml_cli.errors import InputError, suggest
from privml_cli.inputs.formats.body import MAX_CELLS
from privml_cli.inputs.formats.text import read_text

Line = tuple[int, str]
_WORD = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,'"{}%]+)"""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+({_WORD})\s*(?:(\{{\s*{_WORD}(?:\s*,\s*{_WORD})*\s*\}})|(?<=\s)(\w+))", re.I
)
#: liac-arff knows neither dates nor bags, and it truncates integers.
_TYPES = dict.fromkeys(["numeric", "real", "integer"], "numeric") | dict.fromkeys(
    ["string", "date", "relational"], "string"
)
_CAUSES = {
    arff.BadDataFormat: "this row does not have one value for each attribute",
    arff.BadNominalValue: "a value is not among those that its attribute declares",
    arff.BadNumericalValue: "a numeric attribute holds something else",
    arff.BadAttributeName: "two attributes have this name",
}


@dataclass(frozen=True)
class Relation:
    """`cells` holds numbers and texts, and None where missing. `lines` says where each row is.

    A type is "NUMERIC", "STRING" or a list of values. If an attribute is relational, `instances`
    holds the rows of all its bags, `sizes` says how many each has, and `bag` is its position.
    """

    path: Path
    types: dict[str, str | list[str]]
    cells: np.ndarray
    lines: np.ndarray
    instances: "Relation | None" = None
    sizes: Sequence[int] = ()
    bag: int = -1

    @property
    def names(self) -> list[str]:
        return list(self.types)

    def positions(self, names: Sequence[str]) -> list[int]:
        known = {name: position for position, name in enumerate(self.types)}
        for name in names:
            if name not in known:
                raise InputError(f"{self.path} has no attribute '{name}'. {suggest(name, known)}")
        return [known[name] for name in names]

    def matrix(self, names: Sequence[str]) -> np.ndarray:
        """A column a number and one a nominal value, but one for a pair. Texts are left out."""
        blocks = [np.empty((len(self.cells), 0))]
        for name, column in zip(names, self.cells.T[self.positions(names)], strict=True):
            if isinstance(values := self.types[name], list):
                shown = np.array(values[1:] if len(values) == 2 else values, object)
                missing = np.equal(column, np.array(None))[:, None]
                blocks.append(np.where(missing, np.nan, column[:, None] == shown))
            elif values == "NUMERIC":
                blocks.append(column.astype(float)[:, None])
        X = np.hstack(blocks)
        if len(rows := np.flatnonzero(np.isinf(X).any(axis=1))):
            raise InputError(f"{self.path}:{self.lines[rows[0]]}: a number is infinite. Write ?.")
        return X

    def bags(self, names: Sequence[str] | None = None) -> np.ndarray:
        """An object array with the matrix of each row's instances."""
        assert self.instances is not None
        X = self.instances.matrix(self.instances.names if names is None else names)
        return np.fromiter(np.split(X, np.cumsum(self.sizes)[:-1]), object)


def read_arff(path: Path) -> Relation:
    text = enumerate(re.split(r"\r\n?|\n", read_text(path)), 1)
    lines = [(number, s) for number, line in text if (s := line.strip()) and s[0] != "%"]
    start = next((i for i, (_, line) in enumerate(lines) if line.lower().startswith("@data")), None)
    if start is None:
        raise InputError(f"{path} is not an ARFF file: it has no @data line.")
    outer, inner, bag = _declarations(path, lines[:start])
    relation = _decode(path, outer, lines[start + 1 :])
    if bag < 0:
        return relation
    bags = [
        [(number, row) for row in (cell or "").split("\n") if row.strip()]
        for number, cell in zip(relation.lines, relation.cells[:, bag], strict=True)
    ]
    if [] in bags:
        raise InputError(f"{path}:{relation.lines[bags.index([])]}: the bag is empty. Remove it.")
    instances = _decode(path, inner, [row for rows in bags for row in rows])
    return replace(relation, instances=instances, sizes=list(map(len, bags)), bag=bag)


def read_label_names(path: Path) -> list[str]:
    """The labels that a Mulan XML file lists, at any depth of its hierarchy."""
    try:
        labels = ElementTree.parse(path).iterfind(".//{*}label[@name]")
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not XML ({error}). Give Mulan's list of labels.") from None
    if not (names := [label.attrib["name"] for label in labels]):
        raise InputError(f"{path} has no <label name=...>. Give Mulan's list of labels.")
    return names


def to_arff(relation: Relation) -> str:
    """The text of a dense file, for a relation without bags."""
    content = {"attributes": list(relation.types.items()), "data": relation.cells.tolist()}
    return arff.dumps(content | {"relation": relation.path.stem})


def _declarations(path: Path, header: list[Line]) -> tuple[list[Line], list[Line], int]:
    """The attributes as liac-arff takes them: the rows', the instances', and the bag's position."""
    outer: list[Line] = []
    inner: list[Line] = []
    current, bag = outer, -1
    for number, line in header:
        if line.lower().startswith("@end"):
            current = outer
        elif line.lower().startswith("@attribute"):
            name, values, kind = m.groups("") if (m := _ATTRIBUTE.match(line)) else ("", "", "")
            if not (values or kind.lower() in _TYPES):
                raise InputError(
                    f"{path}:{number}: write @attribute NAME TYPE, where TYPE is numeric, string "
                    "or {a,b}, and quote any name that holds a space."
                )
            current.append((number, f"@attribute {name} {values or _TYPES[kind.lower()]}"))
            if kind.lower() == "relational":
                if bag >= 0:
                    raise InputError(f"{path}:{number}: only one attribute may be relational.")
                current, bag = inner, len(outer) - 1
    return outer, inner, bag


def _decode(path: Path, header: list[Line], rows: list[Line]) -> Relation:
    if not (header and rows):
        raise InputError(f"{path} needs @attribute lines, and rows under @data.")
    if len(header) * len(rows) > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells, zeros included. Use fewer.")
    numbers, lines = zip((1, "@relation r"), *header, (1, "@data"), *rows, strict=True)
    try:
        decoded = arff.load(unread := iter(lines))
    except (arff.ArffException, ValueError, csv.Error) as error:
        line = numbers[-1 - length_hint(unread)]
        cause = _CAUSES.get(type(error), "the values cannot be told apart; check the quotes")
        raise InputError(f"{path}:{line}: {cause}. Mend the line.") from None
    cells = np.array(decoded["data"], object)
    return Relation(path, dict(decoded["attributes"]), cells, np.array(numbers[-len(rows) :]))
