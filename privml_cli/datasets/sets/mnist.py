"""MNIST: 60,000 training and 10,000 test digits (LeCun, Cortes and Burges)."""

import gzip
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset

#: Twice the release's largest file, unpacked.
MAX_BYTES = 100_000_000


@dataclass(frozen=True)
class Digits:
    images: np.ndarray  #: uint8 of shape (n, 28, 28), white on black
    labels: np.ndarray


def read_digits(source: Source, part: Literal["train", "test"]) -> Digits:
    """One half of the release, in its own order."""
    prefix = {"train": "train", "test": "t10k"}[part]
    images = _read_idx(source.find(f"{prefix}-images-idx3-ubyte.gz"), dimensions=3)
    labels = _read_idx(path := source.find(f"{prefix}-labels-idx1-ubyte.gz"), dimensions=1)
    if len(images) != len(labels):
        raise InputError(
            f"{path} has {len(labels)} labels for {len(images)} images. Fetch it anew."
        )
    return Digits(images, labels.astype(np.intp))


def load(source: Source, components: int | None, rows: int | None) -> Dataset:
    """Pixels from 0 to 1, or that many of their principal `components`; perhaps the first `rows`.

    The components are those of all images, test images too. No label enters them.
    """
    train, test = read_digits(source, "train"), read_digits(source, "test")
    images = np.concatenate([train.images, test.images])[:rows]
    X = images.reshape(len(images), -1) / np.float32(255)
    notes: tuple[str, ...] = ()
    if components:
        X -= X.mean(axis=0)
        _, axes = np.linalg.eigh((X.T @ X).astype(float))
        X = X @ axes[:, ::-1][:, :components].astype(np.float32)
        notes = (f"The pixels are reduced to {components} principal components.",)
    return Dataset(
        X=X,
        y=np.concatenate([train.labels, test.labels])[:rows],
        split=np.repeat(["train", "test"], [len(train.labels), len(test.labels)])[:rows],
        classes=tuple("0123456789"),
        notes=notes,
    )


def _read_idx(path: Path, dimensions: int) -> np.ndarray:
    """An IDX file: a magic number, each dimension's size, and then the bytes."""
    try:
        with gzip.open(path) as file:
            content = file.read(MAX_BYTES)
        shape = np.frombuffer(content, ">u4", dimensions, offset=4)
        return np.frombuffer(content, np.uint8, offset=4 + 4 * dimensions).reshape(shape)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError):
        raise InputError(f"{path} is damaged. Run `privml data fetch mnist` again.") from None
