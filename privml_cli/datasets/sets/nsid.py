"""The natural scene image data set: 2,000 photos, whose nine labels ten raters put in order."""

import json

import numpy as np

from privml_cli.datasets.fetching import Bundle, Fetch
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, abridge
from privml_cli.features.photos import by_stem
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab
from privml_cli.inputs.formats.text import read_text

LABELS = ("plant", "sky", "cloud", "snow", "building", "desert", "mountain", "water", "sun")
COMMIT = "b03da2be3e4909b26c77856a8241603f119a22d5"
PHOTOS = f"https://raw.githubusercontent.com/itanvir/miml-classification/{COMMIT}/miml_dataset"
BUNDLE = Bundle(
    f"https://github.com/itanvir/miml-classification/archive/{COMMIT}.tar.gz",
    f"miml-classification-{COMMIT}/miml_dataset",
)


def load(source: Source) -> Dataset:
    """The authors' split, less the photos for which the raters agree on no label."""
    ranks = consensus(_orders(source))
    parts = _parts(source)
    numbers = np.array(sorted(parts))
    if not len(numbers) or numbers[0] < 1 or numbers[-1] > len(ranks):
        raise InputError(f"{source.find('config.json')} must list photos from 1 to {len(ranks)}.")
    empty = numbers[~ranks[numbers - 1].any(axis=1)]
    numbers = np.setdiff1d(numbers, empty)
    data = Dataset(
        y=ranks[numbers - 1],
        ids=numbers.astype(str),
        split=np.array([parts[number] for number in numbers]),
        target_names=LABELS,
        notes=(f"Photos without a label are dropped (no. {abridge(empty)}).",) * bool(len(empty)),
    )
    photos = by_stem(source.files)
    return source.with_features(data, [photos.get(name) for name in data.ids])


def consensus(orders: np.ndarray) -> np.ndarray:
    """Ranks from (photos, raters, items) orders, best first, whose highest item is the cut-off.

    A rater's labels after the cut-off all share the next place. A label is present if its mean
    place is no later than the cut-off's; present labels get dense ranks, the best the largest.
    """
    places = orders.argsort(axis=2)
    totals = np.minimum(places, places[..., -1:] + 1).sum(axis=1)
    ranks = np.zeros_like(totals[:, :-1])
    for row, (*labels, cut_off) in enumerate(totals.tolist()):
        rising = sorted({total for total in labels if total <= cut_off}, reverse=True)
        ranks[row] = [rising.index(total) + 1 if total <= cut_off else 0 for total in labels]
    return ranks


def finish(fetch: Fetch) -> None:
    """Download the photos that the split names."""
    numbers = _parts(Source(fetch.entry.name, [fetch.find("config.json")]))
    names = [f"images/{number}.jpg" for number in numbers]
    fetch.get_many({name: f"{PHOTOS}/{name}" for name in names}, BUNDLE)


def _orders(source: Source) -> np.ndarray:
    path = source.find("pic_scene.mat")
    stored = read_matlab(path, required=["pic"])["pic"]
    try:
        orders = np.array([photo[0] for photo in stored[0]], int)
        if orders.ndim == 3 and (np.sort(orders) == np.arange(1, len(LABELS) + 2)).all():
            return orders
    except (IndexError, TypeError, ValueError):
        pass
    raise InputError(f"{path} does not hold each rater's order of ten items. Download it again.")


def _parts(source: Source) -> dict[int, str]:
    path = source.find("config.json")
    text = read_text(path)
    try:
        lists = json.loads(text)
        return {int(number): part for part in ("train", "test") for number in lists[part]}
    except (KeyError, OverflowError, TypeError, ValueError):
        raise InputError(
            f"{path} does not list the training and test photos. Download it again."
        ) from None
