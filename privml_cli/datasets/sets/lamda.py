"""The LAMDA group's bags of scene regions and of Reuters passages."""

from dataclasses import replace

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab
from privml_cli.inputs.formats.matlab_bags import read_matlab_bags

FOLDS = 10


def load_scene(source: Source) -> Dataset:
    """The groups are the authors' folds: consecutive tenths of their order of the bags."""
    data = read_matlab_bags(source.find("miml-image-data.mat"))
    order = read_matlab(source.find("10CV.mat"), ["Indexes"])["Indexes"].ravel()
    note = "The groups are the ten folds of MIMLSVM's authors."
    return replace(data, groups=np.argsort(order) * FOLDS // len(order), notes=(note,))


def load_reuters(source: Source) -> Dataset:
    return read_matlab_bags(source.find("miml-text-data.mat"))
