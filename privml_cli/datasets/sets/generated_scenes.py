"""Generated scenes: each is its objects' prototypes, weighted by their importance, plus noise."""

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

CLASSES = ("arrow", "cross", "disc", "heart", "moon", "ring", "square", "star")
WIDTH, NOISE = 48, 1.6


def load(source: Source, photos: int, seed: int) -> Dataset:
    rng = np.random.default_rng(seed)
    places = rng.permuted(np.tile(np.arange(len(CLASSES)), (photos, 1)), axis=1)
    present = places < rng.integers(1, 4, (photos, 1))
    importance = np.where(present, rng.uniform(0.2, 1, present.shape), 0)
    X = importance @ rng.normal(size=(len(CLASSES), WIDTH)) + rng.normal(0, NOISE, (photos, WIDTH))
    return Dataset(
        X=X / np.linalg.norm(X, axis=1, keepdims=True),
        y=present.astype(float),
        X_priv=np.where(present, importance, np.nan),
        ids=np.array([f"scene-{number}" for number in range(photos)]),
        target_names=CLASSES,
        priv_names=CLASSES,
    )
