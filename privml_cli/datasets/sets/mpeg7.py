"""MPEG-7 shapes under an inner-distance shape context, which stands in for ASC and CFD."""

import numpy as np
from scipy.spatial.distance import squareform

from privml_cli.datasets.sets.udlf import described_by
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.arrays import read_arrays

#: The file has the mean cost of a contour point. Its sum over them is on the scale of ASC.
CONTOUR_POINTS = 100


def load(source: Source) -> Dataset:
    path = source.find("features/idsc-like.npz")
    arrays = read_arrays(path, required=["ids", "labels", "upper"])
    n = len(arrays["ids"])
    if arrays["labels"].shape != (n,) or arrays["upper"].shape != (n * (n - 1) // 2,):
        raise InputError(f"{path} needs a label for each id, and a distance for each pair of ids.")
    distances = squareform(CONTOUR_POINTS * arrays["upper"].astype(np.float32))
    return described_by(distances, arrays["ids"], arrays["labels"])
