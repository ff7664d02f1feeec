"""Fives and eights in few pixels, with privileged information (PI) on the training images."""

from typing import Any

import numpy as np
from scipy.sparse import issparse
from sklearn.datasets import load_digits
from sklearn.preprocessing import normalize

from privml_cli.datasets.releases import REMEDY
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab

PARTS = {"train": "train", "validation": "val", "test": "test"}
SCALING = "Each row of features and of PI is scaled to a sum of 1."


def load(source: Source) -> Dataset:
    """Vapnik and Vashist's MNIST+: 10 x 10 pixels, and 21 grades of a poetic description."""
    path = source.find("mnist_plus.mat")
    features, labels = ([f"{p}_{kind}" for p in PARTS.values()] for kind in ("features", "labels"))
    stored = read_matlab(path, [*features, *labels, "train_PFfeatures"])
    images, digits = ([_dense(stored[name]) for name in names] for names in (features, labels))
    Z, sizes = _dense(stored["train_PFfeatures"]), [part.size for part in digits]
    if [part.shape for part in images] != [(size, 100) for size in sizes] or len(Z) != sizes[0]:
        raise InputError(f"{path} needs 100 pixels for each label, and PI for training. {REMEDY}")
    y = np.concatenate([part.ravel() for part in digits])
    if not np.isin(y, (5, 8)).all():
        raise InputError(f"{path} has a label other than 5 and 8. {REMEDY}")
    return _assembled(np.vstack(images), y, Z, sizes, "The PI grades a poetic description.")


def load_builtin(source: Source) -> Dataset:
    """scikit-learn's digits at 4 x 4 pixels, with their 8 x 8 pixels as the PI."""
    pixels, digits = load_digits(return_X_y=True)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.isin(digits, (5, 8))))
    coarse = pixels[rows].reshape(-1, 4, 2, 4, 2).mean(axis=(2, 4)).reshape(-1, 16)
    sizes = [40, 116, len(rows) - 156]
    note = "The features are 4 x 4 pixels, and the PI is the image at 8 x 8."
    return _assembled(coarse, digits[rows], pixels[rows[: sizes[0]]], sizes, note)


def _dense(matrix: Any) -> np.ndarray:
    return np.asarray(matrix.toarray() if issparse(matrix) else matrix, float)


def _assembled(X: np.ndarray, y: np.ndarray, Z: np.ndarray, sizes: list[int], note: str) -> Dataset:
    """`Z` is the PI of the training rows, which come first."""
    X_priv = np.full((len(X), Z.shape[1]), np.nan)
    X_priv[: len(Z)] = normalize(Z, "l1")
    return Dataset(
        X=normalize(X, "l1"),
        y=(y == 8).astype(int),
        X_priv=X_priv,
        split=np.repeat(list(PARTS), sizes),
        classes=("5", "8"),
        notes=(note, SCALING),
    )
