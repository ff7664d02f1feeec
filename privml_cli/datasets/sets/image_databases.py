"""Three small image databases with a class for each image: COIL-20, ORL and Corel-1k."""

from pathlib import Path

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab

PHOTOS_A_CLASS = 100


def load_coil20(source: Source) -> Dataset:
    """72 views of each of 20 objects, as 32 x 32 pixels from 0 to 1."""
    return _pixels(source.find("COIL20.mat"))


def load_orl(source: Source) -> Dataset:
    """Ten photos of each of 40 faces, as 32 x 32 pixels from 0 to 255."""
    return _pixels(source.find("ORL.mat"))


def load_corel1k(source: Source) -> Dataset:
    """Colour and texture features. The last column numbers the photos, class after class."""
    table = read_matlab(source.find("dataset_with_img_names.mat"), ["dataset"])["dataset"]
    numbers = table[:, -1].astype(int)
    order = np.argsort(numbers)
    return _classified(table[order, :-1], numbers[order] // PHOTOS_A_CLASS)


def _pixels(path: Path) -> Dataset:
    variables = read_matlab(path, ["X", "Y"])
    return _classified(variables["X"], variables["Y"].ravel().astype(int))


def _classified(X: np.ndarray, labels: np.ndarray) -> Dataset:
    classes, y = np.unique(labels, return_inverse=True)
    return Dataset(X=np.ascontiguousarray(X, float), y=y, classes=tuple(map(str, classes)))
