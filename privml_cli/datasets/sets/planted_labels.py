"""Generated multi-label items and bags whose labels share a few hidden causes."""

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

CAUSES = 3


def load(source: Source, items: int, labels: int, noise: float, seed: int) -> Dataset:
    """Labels are thresholds on three normal causes, and ten features are noisy mixes of them."""
    rng = np.random.default_rng(seed)
    causes = rng.normal(size=(items, CAUSES))
    Y = causes @ rng.normal(size=(CAUSES, labels)) > 0.5
    X = causes @ rng.normal(size=(CAUSES, 10)) + noise * rng.normal(size=(items, 10))
    return Dataset(
        X=X,
        y=Y.astype(float),
        split=np.where(np.arange(items) < 2 * items // 3, "train", "test"),
        target_names=tuple(f"label {number + 1}" for number in range(labels)),
    )


def load_bags(source: Source, bags: int, labels: int, noise: float, seed: int) -> Dataset:
    """A bag has one to three labels, one to three instances near each, and some clutter."""
    rng = np.random.default_rng(seed)
    prototypes = rng.normal(size=(labels, 8))
    X, Y = np.empty(bags, object), np.zeros((bags, labels))
    for bag in range(bags):
        own = rng.permutation(labels)[: rng.integers(1, 4)]
        shown = np.repeat(prototypes[own], rng.integers(1, 4, len(own)), axis=0)
        clutter = rng.normal(size=(rng.integers(4), shown.shape[1]))
        X[bag] = np.vstack([shown + noise * rng.normal(size=shown.shape), clutter])
        Y[bag, own] = 1
    return Dataset(X=X, y=Y, target_names=tuple(f"label {number + 1}" for number in range(labels)))
