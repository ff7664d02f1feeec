"""The 17 Category Flower set (Nilsback and Zisserman): 80 photos of each kind, kind by kind."""

import numpy as np

from privml_cli.datasets.fetching import Bundle, Fetch
from privml_cli.datasets.sets import udlf
from privml_cli.datasets.source import Source
from privml_cli.features import correlogram
from privml_cli.features.backbones import Backbone
from privml_cli.features.extraction import Extractor
from privml_cli.features.photos import by_stem
from privml_cli.inputs.dataset import Dataset

CLASSES, PER_CLASS = 17, 80
#: Of all photos, one after the other.
SHA256 = "4e4c837dd6b24478004707165588998059fe8f131229f5b9d0e506509fcb525c"
BUNDLE = Bundle("https://www.robots.ox.ac.uk/~vgg/data/flowers/17/17flowers.tgz", "")
SHORT_SIDE = 256


def load(source: Source) -> Dataset:
    if udlf.holds_descriptor(source):
        return udlf.load(source, [f"{source.features}.txt", f"{source.features}.npy"])
    ids = np.array([f"image_{number:04}" for number in range(1, CLASSES * PER_CLASS + 1)])
    return with_descriptor(source, ids, np.arange(len(ids)) // PER_CLASS)


def with_descriptor(source: Source, ids: np.ndarray, codes: np.ndarray) -> Dataset:
    """The photos named `ids`, described by ACC or by a backbone on their central square."""
    extractor: Extractor | None = None
    if source.features == correlogram.NAME:
        extractor = correlogram.ColourCorrelogram()
    elif source.features and not source.all(f"features/{source.features}.npz"):
        extractor = Backbone(source.features, source.device, SHORT_SIDE)
    data = Dataset(y=codes, ids=ids, classes=tuple(map(str, range(1, codes.max() + 2))))
    photos = by_stem(source.files)
    return source.with_features(data, [photos.get(name) for name in ids], extractor)


def finish(fetch: Fetch) -> None:
    """Download the photos that the pinned list names. The mirror has a folder for each class."""
    base = fetch.entry.downloads[0].url.rpartition("/")[0]
    names = fetch.find("files.txt").read_text("ascii").split()
    urls = {f"jpg/{name}": f"{base}/{i // PER_CLASS}/{name}" for i, name in enumerate(names)}
    fetch.get_many(urls, BUNDLE, SHA256)
