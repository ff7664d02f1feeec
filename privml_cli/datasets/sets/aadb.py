"""AADB (Kong et al.): 10,000 Flickr photos with a score and eleven attributes."""

from pathlib import Path

import numpy as np

from privml_cli.datasets.examples import with_examples
from privml_cli.datasets.releases import REMEDY, on_scale
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.features.photos import by_stem
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.text import read_text
from privml_cli.inputs.table import read_table

SPLITS = {"train": "Train", "validation": "Validation", "test": "TestNew"}
#: The release's spelling of each attribute, and ours.
ATTRIBUTES = {
    "BalacingElements": "balancing elements",
    "ColorHarmony": "colour harmony",
    "Content": "content",
    "DoF": "depth of field",
    "Light": "light",
    "MotionBlur": "motion blur",
    "Object": "object",
    "Repetition": "repetition",
    "RuleOfThirds": "rule of thirds",
    "Symmetry": "symmetry",
    "VividColor": "vivid colour",
}
UNSIGNED = ("Repetition", "Symmetry")


def load(source: Source) -> Dataset:
    """The official split, less the validation photos that are test photos too. All in 0..1."""
    parts = {part: _ratings(source, name) for part, name in SPLITS.items()}
    shared = parts["validation"].keys() & parts["test"].keys()
    parts["validation"] = {k: v for k, v in parts["validation"].items() if k not in shared}
    ids = np.array([name for ratings in parts.values() for name in ratings])
    values = np.array([row for ratings in parts.values() for row in ratings.values()])
    is_signed = np.array([name not in UNSIGNED for name in ATTRIBUTES])
    data = Dataset(
        y=values[:, 0],
        X_priv=np.where(is_signed, values[:, 1:] / 2 + 0.5, values[:, 1:]),
        ids=ids,
        split=np.repeat(list(parts), [len(ratings) for ratings in parts.values()]),
        target_names=("score",),
        priv_names=tuple(ATTRIBUTES.values()),
        notes=(f"Validation photos that are also test photos ({len(shared)}) are dropped.",),
    )
    if source.features is None:
        return data
    photos = by_stem(source.files)
    data = source.with_features(data, [photos.get(Path(name).stem) for name in ids])
    return with_examples(data, photos)


def _ratings(source: Source, split: str) -> dict[str, list[float]]:
    """Each photo's score and attributes, from the official lists or from Malu's CSV of them."""
    names = ["score", *ATTRIBUTES]
    if not source.all(f"imgList{split}Regression_score.txt"):
        table = read_table(source.find(f"imgList{split}Regression_.csv"))
        rows = np.column_stack([on_scale(table.column(name), -1, 1) for name in names]).tolist()
        return dict(zip(table.column("ImageFile").text.tolist(), rows, strict=True))
    lists = [_list(source.find(f"imgList{split}Regression_{name}.txt")) for name in names]
    return {photo: [values.get(photo, np.nan) for values in lists] for photo in lists[0]}


def _list(path: Path) -> dict[str, float]:
    values = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        try:
            if line.strip():
                photo, value = line.split()
                values[photo] = float(value)
                if abs(values[photo]) > 1:
                    raise ValueError
        except ValueError:
            raise InputError(
                f"{path}:{number}: expected a photo's name and a number from -1 to 1. {REMEDY}"
            ) from None
    if not values:
        raise InputError(f"{path} is empty. {REMEDY}")
    return values
