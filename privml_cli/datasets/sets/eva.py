"""EVA (Kang et al.): 4,070 of AVA's photos, rated anew with a score and four attributes."""

import shutil
import tempfile
from pathlib import Path

import numpy as np

from privml_cli.datasets.examples import with_examples
from privml_cli.datasets.releases import named_cells, whole_numbers
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.features.photos import by_stem
from privml_cli.inputs.column import Column
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.rows import open_rows
from privml_cli.storage.archives import unpack
from privml_cli.storage.changes import known_checksum
from privml_cli.storage.files import cache_folder, files_under
from privml_cli.storage.memo import digest

#: The release's name of each attribute, and ours.
ATTRIBUTES = {
    "visual": "light and colour",
    "composition": "composition and depth",
    "quality": "quality",
    "semantic": "semantics",
}
SCORES, LEVELS = range(11), range(1, 5)


def load(source: Source, votes: bool) -> Dataset:
    """Mean ratings, in 0..1. With `votes`, the counts of each score take the attributes' place."""
    columns = _votes(source.find("votes_filtered.csv"))
    ids, photo = np.unique(whole_numbers(columns["image_id"]).astype(str), return_inverse=True)

    def counts(name: str, grades: range) -> np.ndarray:
        place = photo * len(grades) + whole_numbers(columns[name], grades) - grades[0]
        return np.bincount(place, minlength=len(ids) * len(grades)).reshape(len(ids), -1)

    def mean(name: str, grades: range) -> np.ndarray:
        return counts(name, grades) @ np.linspace(0, 1, len(grades)) / np.bincount(photo)

    attributes = np.column_stack([mean(name, LEVELS) for name in ATTRIBUTES])
    data = Dataset(
        y=mean("score", SCORES),
        X_priv=counts("score", SCORES).astype(float) if votes else attributes,
        ids=ids,
        target_names=("score",),
        priv_names=tuple((f"votes for {n}" for n in SCORES) if votes else ATTRIBUTES.values()),
    )
    if source.features is None:
        return data
    photos = by_stem(source.files) or by_stem(_unpacked(source.all("EVA_together.zip.0*")))
    return with_examples(source.with_features(data, [photos.get(name) for name in ids]), photos)


def _votes(path: Path) -> dict[str, Column]:
    """The release has `=` between cells, so a spreadsheet holds each row in one cell or in many."""
    names = ["image_id", "score", *ATTRIBUTES]
    rows = open_rows(path)
    split = ((line, "=".join(cells).split("=")) for line, cells in rows.lines)
    lines, cells = map(np.array, zip(*named_cells(path, split, names), strict=True))
    return {
        name: Column(name, column, lines, path, rows.separator)
        for name, column in zip(names, cells.T.astype(np.dtypes.StringDType()), strict=True)
    }


def _unpacked(parts: list[Path]) -> list[Path]:
    """The files of the zip archive that was cut into `parts`. They are kept in the cache."""
    folder = cache_folder() / "unpacked" / digest([known_checksum(part) for part in parts])
    if parts and not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as name:
            whole, content = Path(name, parts[0].stem), Path(name, "content")
            with whole.open("wb") as archive:
                for part in parts:
                    with part.open("rb") as piece:
                        shutil.copyfileobj(piece, archive)
            content.mkdir()
            try:
                unpack(whole, content)
            except InputError:
                raise InputError(
                    f"The {len(parts)} parts of {parts[0].with_suffix('')} do not make a whole "
                    "archive. Add all of them, or its unpacked photos."
                ) from None
            if not folder.exists():  # another run may have been faster
                content.rename(folder)
    return files_under(folder)
