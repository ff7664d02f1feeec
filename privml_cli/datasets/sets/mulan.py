"""The multi-label sets of the Mulan collection, and the bags of bird song in its format."""

from dataclasses import replace

import numpy as np

from privml_cli.datasets.source import Source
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
    train, test = (read_arff(source.find(name)) for name in files)
    both = train.followed_by(test)
    data = Dataset(
        y=both.matrix(labels),
        split=np.repeat(["train", "test"], [len(train.cells), len(test.cells)]),
        target_names=tuple(labels),
    )
    if both.instances:
        return replace(data, X=both.bags())
    features = [attribute for attribute in both.attributes if attribute.name not in labels]
    coded = any(attribute.values.count(",") > 1 for attribute in features)
    notes = ("Nominal features count as their numeric codes.",) if coded else ()
    return replace(data, X=both.matrix([attribute.name for attribute in features]), notes=notes)
