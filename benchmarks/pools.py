"""The pools of the `rounds` suite: sets of items with one class each."""

from collections.abc import Callable

import numpy as np
from sklearn.preprocessing import scale

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request

Pool = tuple[np.ndarray, np.ndarray]
DRAWS, MOST_ITEMS = 5, 1500


def _loaded(name: str, features: str | None = None) -> Pool:
    data = Request(LocalSet(entry_for(name)), features).load()
    return np.asarray(data.X, float), data.y


def _corel1k() -> Pool:
    X, y = _loaded("corel1k")
    return scale(X), y


def _unbalanced_flowers() -> Pool:
    X, y = _loaded("flowers17", "resnet-50")
    sizes = np.random.default_rng(0).permutation(np.geomspace(8, 80, 17).round())
    kept = np.arange(len(y)) % 80 < sizes[y]
    return X[kept], y[kept]


def _mnist() -> Pool:
    """The last of the test digits."""
    X, y = _loaded("mnist")
    return X[-MOST_ITEMS:], y[-MOST_ITEMS:]


def _single_labelled(name: str, features: str | None = None) -> Pool:
    """Of a set with several labels an item, some of those that have just one."""
    X, Y = _loaded(name, features)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(Y.sum(axis=1) == 1))[:MOST_ITEMS]
    return X[rows], Y[rows].argmax(axis=1)


#: The selector's constants were chosen on these.
DEVELOPMENT: dict[str, Callable[[], Pool]] = {
    "digits": lambda: _loaded("digits"),
    "coil20": lambda: _loaded("coil20"),
    "corel1k": _corel1k,
    "flowers17, ResNet-50": lambda: _loaded("flowers17", "resnet-50"),
    "flowers17, classes of 8 to 80": _unbalanced_flowers,
}
#: No setting of the selector was chosen on these.
HELD_OUT: dict[str, Callable[[], Pool]] = {
    "orl": lambda: _loaded("orl"),
    "mnist, 1,500 test digits": _mnist,
    "scene, photos with one label": lambda: _single_labelled("scene"),
    "voc2007, DINOv2, photos with one class": lambda: _single_labelled("voc2007", "dinov2-small"),
}


def draws(pool: Pool) -> list[Pool]:
    """Random nine tenths of the items."""
    X, y = pool
    orders = (np.random.default_rng(seed).permutation(len(X)) for seed in range(DRAWS))
    return [(X[rows], y[rows]) for rows in (order[: len(X) * 9 // 10] for order in orders)]
