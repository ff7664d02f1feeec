"""The five musical elements of a clip, and the extractor that adds its acoustic features."""

from dataclasses import astuple, dataclass, fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.features.audio import RATE, SILENCE, read_audio
from privml_cli.features.spectrogram import FREQUENCIES, HOP, TINY, Spectrogram, acoustic_features

#: How well each pitch class, from the tonic up, fits a key (Krumhansl and Kessler 1982).
MAJOR = (6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88)
MINOR = (6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17)
FRAMES_A_MINUTE = 60 * RATE / HOP
BEAT_LAGS = np.arange(12, 66)  #: in frames: 215 down to 40 beats a minute
USUAL_TEMPO = 120
BRIGHT_HZ = 1500
CHROMA_BINS = np.flatnonzero((FREQUENCIES >= 130) & (FREQUENCIES <= 2100))
PITCH_BINS = np.flatnonzero((FREQUENCIES >= 65) & (FREQUENCIES <= 2100))


@dataclass(frozen=True)
class Elements:
    tempo: float  #: beats a minute
    mode: float  #: the fit of the best major key minus that of the best minor key
    brightness: float  #: the share of the spectrum above 1,500 Hz
    loudness: float  #: decibels below full scale
    pitch: float  #: the median MIDI note of the strongest partial; 69 is 440 Hz

    @classmethod
    def of(cls, spectrogram: Spectrogram, refined: bool = True) -> "Elements":
        """Unless `refined`, tempo, mode and pitch stay on the grid of frames and bins.

        That is coarse: a semitone near 130 Hz is narrower than a bin, which biases the mode.
        """
        spectrum = spectrogram.magnitudes.sum(axis=0, dtype=np.float64)
        audible = spectrogram.rms >= min(SILENCE, spectrogram.rms.max())
        low = spectrogram.magnitudes[:, : PITCH_BINS[-1] + 2][audible]
        partials = _partials(low) if refined else (CHROMA_BINS, spectrum[CHROMA_BINS])
        return cls(
            _tempo(spectrogram.onsets, refined),
            _mode(*partials),
            float(spectrum[FREQUENCIES > BRIGHT_HZ].sum() / spectrum.sum()),
            float(20 * np.log10(spectrogram.rms.mean())),
            _pitch(low, refined),
        )


ELEMENTS = tuple(field.name for field in fields(Elements))


class MusicExtractor:
    """A row for each file: its `ELEMENTS`, then the spectrogram's `FEATURE_NAMES`."""

    def __init__(self, refined: bool = True) -> None:
        if not all(map(find_spec, ["audioread", "librosa", "soundfile"])):
            raise InputError("Audio needs the `audio` extra: run `pip install '.[audio]'`.")
        self.refined = refined

    @property
    def identity(self) -> dict[str, Any]:
        return {"name": "spectral", "refined": self.refined}

    def prepare(self, path: Path) -> np.ndarray:
        spectrogram = Spectrogram.of(read_audio(path))
        if not spectrogram.magnitudes.any():
            raise ValueError("it is silent but for its last instant. Give a clip with sound.")
        elements = astuple(Elements.of(spectrogram, self.refined))
        return np.concatenate([elements, acoustic_features(spectrogram)], dtype=np.float32)

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        return np.stack(batch)


def _tempo(onsets: np.ndarray, refined: bool) -> float:
    """The lag at which the onsets best repeat, with a preference for ordinary tempi."""
    if refined:  # a period between two lags then still gives one full peak
        onsets = np.convolve(onsets, [0.25, 0.5, 0.25], "same")
    onsets = onsets - onsets.mean()
    repetition = np.correlate(np.pad(onsets, (0, BEAT_LAGS[-1] + 1)), onsets)
    prior = np.exp(-(np.log2(FRAMES_A_MINUTE / BEAT_LAGS / USUAL_TEMPO) ** 2) / 2)
    lag = BEAT_LAGS[np.argmax(prior * repetition[BEAT_LAGS])]
    return float(FRAMES_A_MINUTE / (lag + refined * _vertex(*repetition[lag - 1 : lag + 2])))


def _partials(magnitudes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The place, in fractional bins, and the height of each frame's peaks in the chroma's range."""
    before, at, after = (magnitudes[:, CHROMA_BINS + step] for step in (-1, 0, 1))
    is_peak = (at > before) & (at >= after)
    offsets = _vertex(*(np.log(side[is_peak] + TINY) for side in (before, at, after)))
    return CHROMA_BINS[is_peak.nonzero()[1]] + offsets, at[is_peak]


def _mode(bins: np.ndarray, heights: np.ndarray) -> float:
    notes = np.rint(_midi_notes(bins)).astype(int)
    chroma = np.bincount(notes % 12, heights, minlength=12)
    if not np.ptp(chroma):
        return 0.0
    keys = [np.roll(profile, tonic) for profile in (MAJOR, MINOR) for tonic in range(12)]
    major, minor = np.corrcoef(chroma, keys)[0, 1:].reshape(2, 12).max(axis=1)
    return float(major - minor)


def _pitch(magnitudes: np.ndarray, refined: bool) -> float:
    peaks = PITCH_BINS[magnitudes[:, PITCH_BINS].argmax(axis=1)]
    around = np.take_along_axis(magnitudes, peaks[:, None] + [-1, 0, 1], axis=1)
    bins = peaks + refined * _vertex(*np.log(around + TINY).T)
    return float(np.median(_midi_notes(bins)))


def _midi_notes(bins: np.ndarray) -> np.ndarray:
    from librosa import hz_to_midi  # of the `audio` extra

    return hz_to_midi(bins * FREQUENCIES[1])


def _vertex(before: Any, at: Any, after: Any) -> Any:
    """Where the parabola through three values peaks, within half a step of the middle one."""
    return np.clip((after - before) / np.maximum(2 * (2 * at - before - after), TINY), -0.5, 0.5)
