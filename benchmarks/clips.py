"""Synthesised music with a known tempo, key and level, for the benchmark and the tests."""

import numpy as np

#: The scale degrees of a tune that keeps returning to its tonic triad.
TUNE = (0, 2, 4, 0, 1, 4, 2, 0, 3, 4, 5, 2, 6, 4, 2, 0)
SCALES = {"major": (0, 2, 4, 5, 7, 9, 11), "minor": (0, 2, 3, 5, 7, 8, 10)}


def tune(tempo=120.0, mode="major", tonic=60, level=0.2, seconds=8.0, rate=22_050) -> np.ndarray:
    """A plucked note with three partials on each beat, at the root mean square `level`."""
    time = np.arange(round(seconds * rate)) / rate
    beat, phase = np.divmod(time, 60 / tempo)
    notes = tonic + np.take(SCALES[mode], np.take(TUNE, beat.astype(int), mode="wrap"))
    angle = 2 * np.pi * 440 * 2 ** ((notes - 69) / 12) * phase
    sound = sum(np.sin(k * angle) / k**2 for k in (1, 2, 3)) * np.exp(-4 * phase)
    return level * sound / sound.std()
