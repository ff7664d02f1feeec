"""Reads YAML the way people mean it, and remembers the line of every value.

PyYAML alone reads `1e-3` as text, `no` as false and `5.10` as 5.1, and lets a repeated key win.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from privml_cli.errors import InputError

MAX_BYTES = 2**20
MAX_VALUES = 100_000
MAX_DEPTH = 50
INTEGER = re.compile(r"[-+]?(0|[1-9][0-9_]*)")
DECIMAL = re.compile(r"[-+]?([0-9]+\.[0-9]*|\.[0-9]+|[0-9]+(?=[eE]))([eE][-+]?[0-9]+)?")
INFINITY = re.compile(r"[-+]?\.?inf")
WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}

Location = tuple[str | int, ...]


class Number(float):
    """A decimal that keeps its spelling, for when it turns out to be a name such as `5.10`."""

    def __new__(cls, text: str) -> "Number":
        number = super().__new__(cls, text.replace(".inf", "inf"))
        number.text = text
        return number

    def __getnewargs__(self) -> tuple[Any]:
        return (self.text,)

    text: str


@dataclass
class Document:
    """Plain values, and for each the place (`file:line`) where it was written."""

    data: Any = None
    places: dict[Location, str] = field(default_factory=dict)


def read_document(path: Path) -> Document:
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is larger than {MAX_BYTES >> 20} MB, the limit for a spec.")
    # Text pasted from a web page has no-break spaces, which YAML does not take for spaces.
    return parse_document(path.read_bytes().replace("\xa0".encode(), b" "), str(path))


def parse_document(text: str | bytes, name: str) -> Document:
    try:
        root = yaml.compose(text, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{name}:{line}: {error.problem}. Indent with spaces, and quote text that holds ': '."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
    document = Document()
    document.data = _build(root, (), name, document.places) if root else None
    return document


def _build(node: yaml.Node, at: Location, name: str, places: dict[Location, str]) -> Any:
    place = places.setdefault(at, f"{name}:{node.start_mark.line + 1}")
    if len(places) > MAX_VALUES or len(at) > MAX_DEPTH:
        raise InputError(f"{place}: the document expands past {MAX_VALUES:,} values or nests "
                         f"past {MAX_DEPTH} levels. Use fewer aliases.")  # fmt: skip
    if isinstance(node, yaml.ScalarNode):
        return node.value if node.style else _scalar(node.value)
    if isinstance(node, yaml.SequenceNode):
        return [_build(item, (*at, i), name, places) for i, item in enumerate(node.value)]
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        place = f"{name}:{key.start_mark.line + 1}"
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(f"{place}: a key must be plain text.")
        if key.value in mapping:
            raise InputError(f"{place}: '{key.value}' is given twice. Remove or rename one.")
        places[*at, key.value] = place
        mapping[key.value] = _build(value, (*at, key.value), name, places)
    merged = mapping.pop("<<", [])
    for inherited in merged if isinstance(merged, list) else [merged]:
        if not isinstance(inherited, dict):
            raise InputError(f"{places[*at, '<<']}: '<<' takes a mapping or a list of mappings.")
        mapping = inherited | mapping
    return mapping


def _scalar(text: str) -> Any:
    if text.lower() in WORDS:
        return WORDS[text.lower()]
    if INTEGER.fullmatch(text):
        return int(text.replace("_", ""))
    return Number(text) if DECIMAL.fullmatch(text) or INFINITY.fullmatch(text) else text
