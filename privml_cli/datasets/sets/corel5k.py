"""Corel5k (Liu and Yang): 1.jpg to 5000.jpg of Corel-10k, with a class for each hundred."""

import numpy as np

from privml_cli.datasets.sets import udlf
from privml_cli.datasets.sets.flowers17 import with_descriptor
from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

CLASSES, PER_CLASS = 50, 100


def load(source: Source) -> Dataset:
    """The names are sorted as text, as in UDLF's list. That order decides the folds."""
    if udlf.holds_descriptor(source):
        return udlf.load(source, [f"{source.features}.txt", f"{source.features}.npy"])
    ids = np.sort(np.arange(1, CLASSES * PER_CLASS + 1).astype(str))
    return with_descriptor(source, ids, (ids.astype(int) - 1) // PER_CLASS)
