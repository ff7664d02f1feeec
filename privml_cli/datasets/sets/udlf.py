"""A collection in the files of UDLF or of WSEF, in the layout of either's release.

UDLF has a list, its classes, and a matrix or ranked lists. WSEF has `groundtruth.txt`, and for each
descriptor `features/NAME.npz` and the ranked lists `rks/NAME.txt`.
"""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, abridge
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats import udlf
from privml_cli.storage.files import data_folder

LISTS = ("list*.txt", "*lists.txt", "lists/*.txt")
CLASSES = ("classes*.txt", "*classes.txt", "classes/*.txt")
TRUTH = "groundtruth.txt"
RANKS_ONLY = "Only ranked lists were given, so the classifiers see ranks in place of distances."


def load(source: Source, endings: list[str]) -> Dataset:
    """The descriptor's files have one of `endings`. Features or a matrix go before ranked lists."""
    stem = Path(endings[0]).stem
    if features := _of_this_set(source, _wsef_features(source, stem)):
        return _from_wsef(_only(source, features, f"features/{stem}.npz"))
    paths = _of_this_set(source, source.all(*(f"*{ending}" for ending in endings)))
    names, labels = _items(source)
    found = [udlf.read_descriptor(path, names) for path in paths]
    best = [each for each in found if not each.is_ranks] or found
    if len(best) != 1:
        raise InputError(f"{source.name} needs one *{endings[0]}; it has {abridge(paths) or 0}.")
    data = described_by(best[0].values, np.array(names), np.array(labels))
    return replace(data, notes=(RANKS_ONLY,)) if best[0].is_ranks else data


def holds_descriptor(source: Source) -> bool:
    """Whether a set of photos has the wanted features in either release's files."""
    if (name := source.features) is None:
        return False
    return bool(_wsef_features(source, name) or source.all(f"*{name}.txt", f"*{name}.npy"))


def described_by(values: np.ndarray, ids: np.ndarray, labels: np.ndarray) -> Dataset:
    """A square matrix holds distances: they give the ranked lists, and its rows the features."""
    _, first, codes = np.unique(labels, return_index=True, return_inverse=True)
    return Dataset(
        X=values,
        y=first.argsort().argsort()[codes],  # classes count in the order of the list
        ids=ids,
        classes=tuple(map(str, labels[np.sort(first)])),
        extras={"distances": values.shape[0] == values.shape[1]},
    )


def _wsef_features(source: Source, name: str) -> list[Path]:
    return [p for p in source.all(f"features/{name}.npz") if (p.parents[1] / TRUTH).is_file()]


def _from_wsef(features: Path) -> Dataset:
    """The classifiers see the features. The authors' expansion follows their own ranked lists."""
    folder = features.parents[1]
    names, labels = udlf.read_ground_truth(folder / TRUTH)
    data = described_by(udlf.read_features(features, names), np.array(names), np.array(labels))
    if not (lists := folder / "rks" / f"{features.stem}.txt").is_file():
        return replace(data, extras={})
    return replace(data, extras={"ranked_lists": udlf.read_neighbours(lists, names)})


def _items(source: Source) -> tuple[list[str], list[str]]:
    if (truth := source.all(TRUTH)) and not source.all(*LISTS):
        return udlf.read_ground_truth(_only(source, truth, TRUTH))
    names = udlf.read_list(_only(source, source.all(*LISTS), LISTS[0]))
    return names, udlf.read_classes(_only(source, source.all(*CLASSES), CLASSES[0]), names)


def _of_this_set(source: Source, paths: list[Path]) -> list[Path]:
    """A whole release holds several collections, each under its name: `flowers`, `mpeg7`."""
    word, folder = re.split(r"[\d-]", source.name)[0], data_folder() / source.name
    return [p for p in paths if word in str(p).removeprefix(str(folder)).lower()] or paths


def _only(source: Source, paths: list[Path], wanted: str) -> Path:
    if len(paths := _of_this_set(source, paths)) != 1:
        raise InputError(f"{source.name} needs one {wanted}; it has {abridge(paths) or 0}.")
    return paths[0]
