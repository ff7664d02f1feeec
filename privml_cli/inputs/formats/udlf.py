"""The text files of the Unsupervised Distance Learning Framework (UDLF). None has a header."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.formats.arrays import read_arrays
from privml_cli.inputs.formats.text import read_text

#: Ranked lists become a matrix of ranks, which takes 1.6 GB at this size.
MAX_RANKED_ITEMS = 20_000
#: How much of each ranked list is kept where features come with it.
MAX_NEIGHBOURS = 500
Line = tuple[int, str]


@dataclass(frozen=True)
class Descriptor:
    """A row for each item: its features, or its distance to each item."""

    values: np.ndarray
    is_ranks: bool = False  #: the distances are places in the item's ranked list


def read_list(path: Path) -> list[str]:
    """A name on each line, in the order of the other files' rows."""
    names: dict[str, None] = {}
    for number, name in _lines(path):
        if name in names:
            raise InputError(f"{path}:{number}: '{name}' is listed twice. Remove one.")
        names[name] = None
    return list(names)


def read_ground_truth(path: Path) -> tuple[list[str], list[str]]:
    """Names and classes from a file of classes that is also the list, as WSEF's is."""
    pairs = [_name_and_class(path, line) for line in _lines(path)]
    return [name for name, _ in pairs], [label for _, label in pairs]


def read_classes(path: Path, names: list[str]) -> list[str]:
    """The class of each of `names`, from lines of `name:class`."""
    classes: dict[str, str] = {}
    for line in _lines(path):
        name, label = _name_and_class(path, line)
        if classes.setdefault(name, label) != label:
            raise InputError(f"{path}:{line[0]}: '{name}' has a second class. Keep one.")
    if absent := [name for name in names if name not in classes]:
        raise InputError(f"{path} gives no class for '{absent[0]}'. Add a line for it.")
    return [classes[name] for name in names]


def read_descriptor(path: Path, names: list[str]) -> Descriptor:
    """A matrix, as text or `.npy`; or ranked lists, known by starting with their own items."""
    if path.suffix.lower() == ".npy":
        return Descriptor(_checked(path, _stored_matrix(path), names))
    lines = _line_for_each(path, names)
    if tokens := _tokens_of_ranked_lists(path, lines, names):
        return Descriptor(_ranks(path, lines, tokens), is_ranks=True)
    return Descriptor(_checked(path, _matrix(path, lines), names))


def read_features(path: Path, names: list[str]) -> np.ndarray:
    """WSEF's `.npz`, whose array `features` has a row for each item."""
    values = read_arrays(path, required=["features"])["features"]
    if values.dtype.kind not in "biuf":
        raise InputError(f"{path}: `features` must hold numbers.")
    return _checked(path, values.astype(np.promote_types(values.dtype, np.float32)), names)


def read_neighbours(path: Path, names: list[str]) -> np.ndarray:
    """The start of each ranked list without the item itself, as far as all the lists go."""
    lines = _line_for_each(path, names)
    if (tokens := _tokens_of_ranked_lists(path, lines, names)) is None:
        raise InputError(f"{path} holds no ranked lists: each line must start with its own item.")
    lists = enumerate(_ranked_lists(path, lines, tokens, MAX_NEIGHBOURS + 1))
    others = [[item for item in items if item != own] for own, items in lists]
    depth = min(MAX_NEIGHBOURS, *map(len, others))
    return np.array([items[:depth] for items in others], np.int32)


def _name_and_class(path: Path, line: Line) -> tuple[str, str]:
    number, text = line
    name, _, label = (part.strip() for part in text.rpartition(":"))
    if not (name and label):
        raise InputError(f"{path}:{number}: write name:class, not '{text:.60}'.")
    return name, label


def _line_for_each(path: Path, names: list[str]) -> list[Line]:
    if len(lines := _lines(path)) != len(names):
        raise InputError(f"{path} has {len(lines)} lines, but the list has {len(names)} items.")
    return lines


def _tokens_of_ranked_lists(path: Path, lines: list[Line], names: list[str]) -> list[str] | None:
    """What stands for each item, its name or its number; None if the lines are a matrix."""
    firsts = np.array([line.split(maxsplit=1)[0] for _, line in lines])
    for tokens in (names, [str(row) for row in range(len(names))]):
        if np.mean(firsts == tokens) > 0.5:  # an item's duplicate may come before it
            return tokens
    if np.mean(firsts == np.arange(1, len(names) + 1).astype(str)) > 0.5:
        raise InputError(f"{path} seems to count items from 1. Count them from 0, or name them.")
    return None


def _lines(path: Path) -> list[Line]:
    numbered = enumerate(map(str.strip, read_text(path).splitlines()), 1)
    if lines := [(number, line) for number, line in numbered if line]:
        return lines
    raise InputError(f"{path} is empty.")


def _matrix(path: Path, lines: list[Line]) -> np.ndarray:
    values = np.empty((len(lines), len(lines[0][1].split())), np.float32)
    for row, (number, line) in zip(values, lines, strict=True):
        if len(cells := line.split()) != len(row):
            raise InputError(
                f"{path}:{number}: {len(cells)} numbers; the first line has {len(row)}."
            )
        try:
            row[:] = cells
        except ValueError as error:
            raise InputError(
                f"{path}:{number}: {error!s:.80}. Use decimal points, and spaces between."
            ) from None
    return values


def _stored_matrix(path: Path) -> np.ndarray:
    try:
        return np.array(np.load(path, mmap_mode="r", allow_pickle=False), np.float32)
    except (ValueError, EOFError) as error:
        raise InputError(f"{path} cannot be read ({error}). Save it with numpy.save.") from None


def _checked(path: Path, values: np.ndarray, names: list[str]) -> np.ndarray:
    if values.ndim != 2 or len(values) != len(names):
        raise InputError(f"{path} must have a row for each of the list's {len(names)} items.")
    if len(faulty := np.flatnonzero(~np.isfinite(values).all(axis=1))):
        raise InputError(f"{path}: the row of '{names[faulty[0]]}' has NaN or infinity. Mend it.")
    if len(values) == values.shape[1] and values.diagonal().mean() > values.mean():
        raise InputError(f"{path} seems to hold similarities. Turn them into distances.")
    return values


def _ranks(path: Path, lines: list[Line], tokens: list[str]) -> np.ndarray:
    """Each item's place in each list. The items that a list lacks share the place after its end."""
    if len(lines) > MAX_RANKED_ITEMS:
        raise InputError(f"{path} has over {MAX_RANKED_ITEMS:,} lists, the limit. Give features.")
    ranks = np.empty((len(lines), len(lines)), np.float32)
    for row, items in zip(ranks, _ranked_lists(path, lines, tokens, len(lines) + 1), strict=True):
        row[:] = len(items)
        row[items] = np.arange(len(items))
    return ranks


def _ranked_lists(
    path: Path, lines: list[Line], tokens: list[str], depth: int
) -> Iterator[list[int]]:
    item_of = {token: item for item, token in enumerate(tokens)}
    for number, line in lines:
        try:
            items = [item_of[token] for token in line.split(maxsplit=depth)[:depth]]
        except KeyError as error:
            raise InputError(f"{path}:{number}: {error} is not an item of the list.") from None
        if len(set(items)) < len(items):
            raise InputError(f"{path}:{number}: an item comes twice in this ranked list.")
        yield items
