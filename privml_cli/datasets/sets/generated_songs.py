"""Generated songs: the features are noisy mixtures of the elements, and the emotion a formula."""

import numpy as np

from privml_cli.datasets.songs import AFFECT
from privml_cli.datasets.source import Source
from privml_cli.features.elements import ELEMENTS
from privml_cli.inputs.dataset import Dataset

#: Each style's mean tempo, mode, brightness, loudness and pitch, in deviations.
STYLES = {
    "ambient": (-1.0, 0.0, -0.6, -0.9, 0.0),
    "dance": (0.9, 0.4, 0.6, 0.5, 0.3),
    "folk": (-0.3, 0.6, -0.3, -0.5, 0.2),
    "metal": (0.5, -0.9, 0.5, 1.0, -0.4),
}
#: What each element adds to arousal and to valence.
RULES = ((0.12, 0.04), (0.0, 0.2), (0.07, 0.03), (0.12, 0.0), (0.05, 0.02))
MEANS, DEVIATIONS = (115, 0, 0.35, -20, 60), (20, 0.15, 0.08, 4, 6)
WIDTH, SONGS_AN_ARTIST = 40, 4


def load(source: Source, songs: int, seed: int) -> Dataset:
    rng = np.random.default_rng(seed)
    artists = np.arange(songs) // SONGS_AN_ARTIST
    styles = np.eye(len(STYLES))[rng.integers(len(STYLES), size=songs)[artists]]
    elements = styles @ list(STYLES.values()) + rng.normal(0, 0.8, (songs, len(ELEMENTS)))
    mixed = np.tanh(elements @ rng.normal(0, 0.4, (len(ELEMENTS), WIDTH)))
    return Dataset(
        X=mixed + rng.normal(0, 0.9, mixed.shape),
        y=(elements @ RULES + rng.normal(0, 0.08, (songs, 2))).clip(-1, 1),
        X_priv=np.hstack([elements * DEVIATIONS + MEANS, styles]),
        ids=np.array([f"song-{number}" for number in range(songs)]),
        groups=artists,
        target_names=AFFECT,
        priv_names=(*ELEMENTS, *STYLES),
        notes=("Labels are on −1..1. Groups are artists.",),
    )
