"""AVA (Murray et al.): 255,000 contest photos with votes from 1 to 10, and styles on some."""

from pathlib import Path

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.features.photos import by_stem
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.text import read_text

STYLES = (
    "complementary colours", "duotones", "HDR", "image grain", "light on white", "long exposure",
    "macro", "motion blur", "negative image", "rule of thirds", "shallow depth of field",
    "silhouettes", "soft focus", "vanishing point",
)  # fmt: skip
GRADES = 10
#: Every twelfth training photo, or about 20,000, is for validation.
VALIDATION_STEP = 12


def load(source: Source, votes: bool) -> Dataset:
    """The score is the mean vote, in 0..1. With `votes`, their counts take the styles' place."""
    path = source.find("AVA.txt")
    rows = _integers(path, 15)
    ids, counts = rows[:, 1], rows[:, 2 : 2 + GRADES].astype(float)
    if len(unrated := ids[counts.sum(axis=1) <= 0]):
        raise InputError(f"{path}: photo {unrated[0]} has no votes. Download the file again.")
    is_test = np.isin(ids, _integers(source.find("generic_test.jpgl"), 1))
    split = np.where(is_test, "test", "train").astype("U10")
    split[np.flatnonzero(~is_test)[VALIDATION_STEP - 1 :: VALIDATION_STEP]] = "validation"
    data = Dataset(
        y=counts @ np.linspace(0, 1, GRADES) / counts.sum(axis=1),
        X_priv=counts if votes else _styles(source, ids),
        ids=ids.astype(str),
        split=split,
        target_names=("score",),
        priv_names=tuple(f"votes for {n + 1}" for n in range(GRADES)) if votes else STYLES,
        notes=("The test photos are those of generic_test.jpgl; papers' splits differ. A style "
               "that an annotated photo does not list counts as absent.",),
    )  # fmt: skip
    photos = by_stem(source.files)
    return source.with_features(data, [photos.get(name) for name in data.ids])


def _styles(source: Source, ids: np.ndarray) -> np.ndarray:
    """One list names a single style for each of its photos, and the other flags several."""
    single, several = source.find("train.lab"), source.find("test.multilab")
    flags = {
        single: _integers(single, 1) == np.arange(1, len(STYLES) + 1),
        several: _integers(several, len(STYLES)),
    }
    known: dict[int, np.ndarray] = {}
    for path, rows in flags.items():
        listed = _integers(listing := source.find(f"{path.stem}.jpgl"), 1)[:, 0].tolist()
        if len(listed) != len(rows):
            raise InputError(f"{path} needs a line for each of {listing}'s. Download both again.")
        known |= zip(listed, rows, strict=True)
    unknown = np.full(len(STYLES), np.nan)
    return np.array([known.get(photo, unknown) for photo in ids.tolist()], float)


def _integers(path: Path, width: int) -> np.ndarray:
    """A headerless file with `width` whole numbers on each line."""
    lines = read_text(path).splitlines()
    for number, line in enumerate(lines, 1):
        if (cells := line.split()) and (len(cells) != width or not "".join(cells).isdecimal()):
            raise InputError(f"{path}:{number}: expected {width} whole numbers. Download it again.")
    if not any(map(str.strip, lines)):
        raise InputError(f"{path} is empty. Download it again.")
    return np.loadtxt(lines, int, ndmin=2)
