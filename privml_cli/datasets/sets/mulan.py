"""The multi-label sets of the Mulan collection, and the bags of bird song in its format."""

from dataclasses import replace

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.arff import read_arff
from privml_cli.inputs.formats.mulan import read_label_names


def load(source: Source) -> Dataset:
    """The training rows, then the test rows."""
    name = source.name
    return _joined(source, f"{name}.xml", f"{name}-train.arff", f"{name}-test.arff")


def load_birds(source: Source) -> Dataset:
    return _joined(source, "miml_birds.xml", "miml_birds*80train.arff", "miml_birds*20test.arff")


def _joined(source: Source, xml: str, *files: str) -> Dataset:
    labels = read_label_names(source.find(xml))
    train, test = parts = [read_arff(source.find(name)) for name in files]
    if train.names != test.names:
        raise InputError(f"{train.path} and {test.path} do not have the same attributes.")
    data = Dataset(
        y=np.vstack([part.matrix(labels) for part in parts]),
        split=np.repeat(["train", "test"], [len(train.cells), len(test.cells)]),
        target_names=tuple(labels),
    )
    if train.instances:
        return replace(data, X=np.concatenate([part.bags() for part in parts]))
    features = [name for name in train.names if name not in labels]
    X = np.vstack([part.cells[:, train.positions(features)] for part in parts]).astype(float)
    coded = any(isinstance(train.types[f], list) and len(train.types[f]) > 2 for f in features)
    notes = ("Nominal features count as their numeric codes.",) if coded else ()
    return replace(data, X=X, notes=notes)
