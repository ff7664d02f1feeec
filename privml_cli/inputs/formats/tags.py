"""Tag lists: a line for each photo, with its name and then its tags, the most important first."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.categories import name_key
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.formats.rows import Line, open_rows
from privml_cli.inputs.numerals import MISSING
from privml_cli.storage.formulas import unguarded

PHOTO_HEADING = re.compile(
    r"(id|item|name|file|photo|image|picture|path)([ _]?(id|name|path))?|[a-z]+[ _]id"
)
TAG_HEADING = re.compile(r"(tag|label|object|keyword|class(?:es)?)s?[ _]?\d*")
#: Beside one of these, the first column names the photos, whatever its heading.
TAG_LISTS = {"tags", "labels", "objects", "keywords", "tag1", "tag 1", "tag_1"}
RANK_HEADINGS = {"rank", "order", "position", "importance"}
HEADER_WITHIN = 10
MAX_CELLS = 50_000_000


@dataclass(frozen=True)
class TagLists:
    """A photo may have several lines; its tags then follow on in the order of the lines."""

    photos: Column
    lists: list[list[str]]

    @cached_property
    def tags(self) -> list[str]:
        """The distinct tags in alphabetical order, each in the spelling that it has first."""
        spellings = {name_key(tag): tag for tags in self.lists[::-1] for tag in tags[::-1]}
        return [spellings[key] for key in sorted(spellings)]

    def importance(self, rows: np.ndarray, count: int) -> np.ndarray:
        """1 / log2(1 + a tag's position), for `count` photos and each of `tags`; NaN if untagged.

        `rows` gives each line's photo, or −1 to leave the line out.
        """
        if count * len(self.tags) > MAX_CELLS:
            raise InputError(
                f"{self.photos.path}: {count:,} photos times {len(self.tags):,} different tags is "
                f"over {MAX_CELLS:,}, the limit. Drop the rare tags."
            )
        columns = {name_key(tag): column for column, tag in enumerate(self.tags)}
        ordered: dict[int, dict[int, None]] = {}
        for row, tags in zip(rows.tolist(), self.lists, strict=True):
            ordered.setdefault(row, {}).update(
                dict.fromkeys(columns[name_key(tag)] for tag in tags)
            )
        ordered.pop(-1, None)
        importance = np.full((count, len(self.tags)), np.nan)
        for row, places in ordered.items():
            importance[row, list(places)] = 1 / np.log2(np.arange(len(places)) + 2)
        return importance


def read_tags(path: Path) -> TagLists:
    """The header is optional. Tags stand in cells of their own, or in one cell between , ; or |."""
    opened = open_rows(path)
    lines, separator = opened.lines, opened.separator
    rows = [(line, cells) for line, cells in lines if re.search(r"\w", "".join(cells))]
    if all(len(cells) == 1 for _, cells in rows):
        rows = [(line, cells[0].split()) for line, cells in rows]
    rows = _under_header(path, rows)
    lists = [[tag for cell in cells[1:] for tag in split_list(cell)] for _, cells in rows]
    _refuse_other_layouts(path, lists)
    names = np.array([cells[0] for _, cells in rows], np.dtypes.StringDType())
    numbers = np.array([line for line, _ in rows])
    return TagLists(Column("photo", names, numbers, path, separator, is_guarded=True), lists)


def split_list(cell: str) -> list[str]:
    """The words or phrases that one cell lists."""
    parts = (
        " ".join(part.split()).removesuffix(".") for part in re.split(r"[,;|\t\n]", unguarded(cell))
    )
    return [part for part in parts if fold(part) not in MISSING]


def _under_header(path: Path, rows: list[Line]) -> list[Line]:
    """The rows below the header, if there is one, with the photo first and then only tags."""
    for start, (line, cells) in enumerate(rows[:HEADER_WITHIN]):
        names = [fold(cell) for cell in cells]
        photos = [i for i, name in enumerate(names) if PHOTO_HEADING.fullmatch(name)]
        tags = [i for i, name in enumerate(names) if TAG_HEADING.fullmatch(name)]
        # Tags too may be called "picture" or "label", but then a photo's name comes first.
        starts_as_header = 0 in photos + tags or (tags and not re.search(r"[.\d]", names[0]))
        if starts_as_header and not photos and 0 not in tags and TAG_LISTS.intersection(names):
            photos = [0]
        if not (photos and starts_as_header):
            continue
        if ranks := RANK_HEADINGS.intersection(names):
            raise InputError(
                f"{path}:{line}: column '{min(ranks)}' is not read. Sort each photo's tags, the "
                "most important first, and delete the column."
            )
        tags.sort(key=lambda i: int(re.sub(r"\D", "", names[i]) or 0))
        wanted = [photos[0], *(tags or range(photos[0] + 1, len(names)))]
        body = ((n, row + [""] * (len(names) - len(row))) for n, row in rows[start + 1 :])
        return [
            (n, [row[i] for i in wanted] + row[len(names) :]) for n, row in body if row != cells
        ]
    return rows


def _refuse_other_layouts(path: Path, lists: list[list[str]]) -> None:
    tags = {name_key(tag) for tags in lists for tag in tags}
    if not tags or (tags <= {"0", "1", "true", "false", "x"} and max(map(len, lists)) > 1):
        raise InputError(f"{path} lists no tags. Write lines such as: beach.jpg,dog,person,ball")
    if max(map(len, lists)) == 1:
        for tag in sorted(tags):
            if " " in tag and any(" ".join(tag.split()[:-1]) == other for other in tags):
                raise InputError(f"{path}: '{tag}' may be several tags. Put commas between tags.")
