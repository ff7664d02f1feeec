"""Weka's ARFF files, dense, sparse or with bags."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import length_hint
from pathlib import Path

import arff
import numpy as np

from privml_cli.errors import InputError, suggest
from privml_cli.inputs.formats.grid import MAX_CELLS
from privml_cli.inputs.formats.text import read_text

Line = tuple[int, str]
_WORD = r"""(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,'"{}%]+)"""
_ATTRIBUTE = re.compile(
    rf"@attribute\s+({_WORD})\s*(?:(\{{\s*{_WORD}(?:\s*,\s*{_WORD})*\s*\}})|(?<=\s)(\w+))", re.I
)
_TYPES = dict.fromkeys(["numeric", "real", "integer"], "numeric") | dict.fromkeys(
    ["string", "date", "relational"], "string"
)
_CAUSES = {
    arff.BadDataFormat: "this row does not have one value for each attribute",
    arff.BadNominalValue: "a value is not among those that its attribute declares",
}


@dataclass(frozen=True)
class Attribute:
    name: str
    type: str  #: numeric, string or nominal
    values: str  #: a nominal one's, as they are declared


@dataclass(frozen=True)
class Relation:
    """`cells` holds texts as they are written, and None where missing. `lines` has each row's.

    If an attribute is relational, `instances` holds the rows of all its bags, `sizes` says how
    many each has, and `bag` is its position.
    """

    path: Path
    attributes: list[Attribute]
    cells: np.ndarray
    lines: np.ndarray
    header: Sequence[str] = ()  #: the file's lines before `@data`
    instances: "Relation | None" = None
    sizes: Sequence[int] = ()
    bag: int = -1

    @property
    def names(self) -> list[str]:
        return [attribute.name for attribute in self.attributes]

    def positions(self, names: Sequence[str]) -> list[int]:
        known = {name: position for position, name in enumerate(self.names)}
        for name in names:
            if name not in known:
                raise InputError(f"{self.path} has no attribute '{name}'. {suggest(name, known)}")
        return [known[name] for name in names]

    def matrix(self, names: Sequence[str]) -> np.ndarray:
        """The attributes of a release in which all values are numbers, the nominal ones too."""
        cells = self.cells[:, self.positions(names)]
        try:
            return cells.astype(float)
        except ValueError as error:
            raise InputError(f"{self.path}: {error}. Add the release's own file again.") from None

    def followed_by(self, other: "Relation") -> "Relation":
        """The rows of both, as of a pair of files for training and testing."""
        if self.names != other.names:
            raise InputError(f"{self.path} and {other.path} do not have the same attributes.")
        instances = (
            self.instances and other.instances and self.instances.followed_by(other.instances)
        )
        return replace(
            self,
            cells=np.vstack([self.cells, other.cells]),
            lines=np.append(self.lines, other.lines),
            instances=instances,
            sizes=[*self.sizes, *other.sizes],
        )

    def bags(self) -> np.ndarray:
        """Each bag's matrix, for a release as `matrix` takes it."""
        assert self.instances is not None
        return self.in_bags(self.instances.matrix(self.instances.names))

    def in_bags(self, rows: np.ndarray) -> np.ndarray:
        """From a row for each instance to an object array with each bag's matrix."""
        return np.fromiter(np.split(rows, np.cumsum(self.sizes)[:-1]), object)


def read_arff(path: Path) -> Relation:
    written = re.split(r"\r\n?|\n", read_text(path))
    lines = [(n, s) for n, line in enumerate(written, 1) if (s := line.strip()) and s[0] != "%"]
    start = next((i for i, (_, line) in enumerate(lines) if line.lower().startswith("@data")), None)
    if start is None:
        raise InputError(f"{path} is not an ARFF file: it has no @data line.")
    outer, inner, bag = _declarations(path, lines[:start])
    header = written[: lines[start][0] - 1]
    relation = replace(_decode(path, outer, lines[start + 1 :]), header=header)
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


def to_arff(relation: Relation, rows: Iterable[Sequence[str | None]], added: Sequence[str]) -> str:
    """The relation's own header, with the numeric attributes `added`, over `rows` written dense."""
    more = [f"@attribute {arff.encode_string(name)} numeric" for name in added]
    data = (",".join(map(_encoded, row)) for row in rows)
    return "\n".join([*relation.header, *more, "@data", *data, ""])


def _encoded(cell: str | None) -> str:
    if cell is None:
        return "?"
    return (
        f"'{cell}'"
        if cell in {"", "?"} or re.fullmatch(r"\w*[{}][\w{}]*", cell)
        else arff.encode_string(cell)
    )


def _declarations(path: Path, header: list[Line]) -> tuple[list[Attribute], list[Attribute], int]:
    """The rows' attributes, the instances', and the bag's position."""
    outer: dict[str, Attribute] = {}
    inner: dict[str, Attribute] = {}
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
            if name[0] in "'\"":
                name = re.sub(r"\\(['\"\\%])", r"\1", name[1:-1])
            if name in current:
                raise InputError(f"{path}:{number}: two attributes have this name. Rename one.")
            current[name] = Attribute(name, _TYPES.get(kind.lower(), "nominal"), values)
            if kind.lower() == "relational":
                if bag >= 0:
                    raise InputError(f"{path}:{number}: only one attribute may be relational.")
                current, bag = inner, len(outer) - 1
    return list(outer.values()), list(inner.values()), bag


def _decode(path: Path, attributes: list[Attribute], rows: list[Line]) -> Relation:
    """liac-arff gets plain names, as it misreads escapes, and no numbers, which it would round."""
    if not (attributes and rows):
        raise InputError(f"{path} needs @attribute lines, and rows under @data.")
    if len(attributes) * len(rows) > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} cells, zeros included. Use fewer.")
    declared = [f"@attribute a{n} {a.values or 'string'}" for n, a in enumerate(attributes)]
    numbers, lines = zip(*rows, strict=True)
    try:
        decoded = arff.load(unread := iter(["@relation r", *declared, "@data", *lines]))
    except (arff.ArffException, ValueError, csv.Error) as error:
        line = numbers[max(len(numbers) - 1 - length_hint(unread), 0)]
        cause = _CAUSES.get(type(error), "the values cannot be told apart; check the quotes")
        raise InputError(f"{path}:{line}: {cause}. Mend the line.") from None
    return Relation(path, attributes, np.array(decoded["data"], object), np.array(numbers))
