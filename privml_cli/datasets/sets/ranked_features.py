"""Generated features with ranked labels."""

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset

ITEMS, FEATURES, LABELS = 800, 24, 6


def load(source: Source) -> Dataset:
    """A label's significance is a noisy linear function of the features; above 0 it is present."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(ITEMS, FEATURES))
    signal = X @ rng.normal(size=(FEATURES, LABELS)) / np.sqrt(FEATURES)
    significance = signal + rng.normal(0, 0.2, signal.shape)
    absent = (significance <= 0).sum(axis=1, keepdims=True)
    return Dataset(
        X=X,
        y=np.maximum(significance.argsort().argsort() + 1 - absent, 0),
        split=np.where(np.arange(ITEMS) < 0.75 * ITEMS, "train", "test"),
        target_names=tuple("abcdef"),
    )
