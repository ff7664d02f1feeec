"""A collection in UDLF's files: a list, its classes, and a matrix or ranked lists."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, abridge
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.udlf import read_classes, read_descriptor, read_list


def load(source: Source, endings: list[str]) -> Dataset:
    """The descriptor is the file whose name has one of `endings`. A matrix goes before lists."""
    names = read_list(_only(source, "list*.txt", "*lists.txt"))
    labels = read_classes(_only(source, "classes*.txt", "*classes.txt"), names)
    paths = source.all(*(f"*{ending}" for ending in endings))
    found = [read_descriptor(path, names) for path in paths]
    best = [each for each in found if not each.is_ranks] or found
    if len(best) != 1:
        raise InputError(f"{source.name} needs one *{endings[0]}; it has {abridge(paths) or 0}.")
    data = described_by(best[0].values, np.array(names), np.array(labels))
    if best[0].is_ranks:
        note = "Only ranked lists were given, so the classifiers see ranks in place of distances."
        return replace(data, notes=(note,))
    return data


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


def _only(source: Source, *patterns: str) -> Path:
    """The one file whose own name, not its folder's, fits."""
    paths = [path for path in source.files if any(map(Path(path.name.lower()).match, patterns))]
    if len(paths) != 1:
        raise InputError(f"{source.name} needs one {patterns[0]}; it has {abridge(paths) or 0}.")
    return paths[0]
