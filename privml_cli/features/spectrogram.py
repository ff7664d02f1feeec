"""One spectrogram of a clip, and the song-level acoustic features that come from it."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import dct, rfft

from privml_cli.features.audio import RATE

WINDOW, HOP = 2048, 512
BANDS, COEFFICIENTS = 40, 20
ROLL_OFF = 0.85
FREQUENCIES = np.fft.rfftfreq(WINDOW, 1 / RATE)
TINY = 1e-10

_MFCCS = [f"mfcc{number}" for number in range(COEFFICIENTS)]
_TRACKS = [*_MFCCS, "centroid", "bandwidth", "rolloff", "flatness", "zcr", "rms", "onset"]
FEATURE_NAMES = (
    *(f"{name}_{summary}" for summary in ("mean", "std") for name in _TRACKS),
    *(f"{name}_delta_std" for name in _MFCCS),
)


@dataclass(frozen=True)
class Spectrogram:
    """Each array has a row a frame."""

    magnitudes: np.ndarray
    log_mel: np.ndarray
    rms: np.ndarray
    crossings: np.ndarray

    @classmethod
    def of(cls, samples: np.ndarray) -> "Spectrogram":
        def framed(values: np.ndarray, length: int = WINDOW) -> np.ndarray:
            return sliding_window_view(values, length)[::HOP]

        frames = framed(samples)
        magnitudes = np.abs(rfft(frames * np.hanning(WINDOW).astype(samples.dtype)))
        changes = framed(np.diff(np.signbit(samples)), WINDOW - 1)
        return cls(
            magnitudes,
            np.log(np.square(magnitudes) @ _mel_filters().T + 1e-6),
            np.sqrt(np.vecdot(frames, frames) / WINDOW),
            changes.sum(axis=1, dtype=np.uint16) / (WINDOW - 1),
        )

    @property
    def onsets(self) -> np.ndarray:
        """The mean rise of the log-mel bands into each frame."""
        return np.diff(self.log_mel, axis=0, prepend=self.log_mel[:1]).clip(0).mean(axis=1)


def acoustic_features(spectrogram: Spectrogram) -> np.ndarray:
    """The values of `FEATURE_NAMES`: means and deviations over the frames."""
    mfccs = dct(spectrogram.log_mel, norm="ortho")[:, :COEFFICIENTS]
    rest = [spectrogram.crossings, spectrogram.rms, spectrogram.onsets]
    tracks = np.column_stack([mfccs, *_shape(spectrogram.magnitudes), *rest])
    changes = np.diff(mfccs, axis=0)
    return np.concatenate([tracks.mean(axis=0), tracks.std(axis=0), changes.std(axis=0)])


def _shape(magnitudes: np.ndarray) -> list[np.ndarray]:
    """Each frame's centroid, bandwidth, roll-off and flatness."""
    powers = np.vander(FREQUENCIES, 3, increasing=True).astype(magnitudes.dtype)
    total, first, second = (magnitudes @ powers).T + np.array([[TINY], [0], [0]])
    centroid = first / total
    below = magnitudes.cumsum(axis=1)
    return [
        centroid,
        np.sqrt((second / total - centroid**2).clip(0)),
        FREQUENCIES[(below >= ROLL_OFF * below[:, -1:]).argmax(axis=1)],
        np.exp(np.log(magnitudes + TINY).mean(axis=1)) / (total / len(FREQUENCIES) + TINY),
    ]


@cache
def _mel_filters() -> np.ndarray:
    """Triangles of height 1. With `norm=None`, librosa would first compile for many seconds."""
    from librosa import filters, mel_frequencies  # of the `audio` extra

    edges = mel_frequencies(BANDS + 2, fmax=RATE / 2, htk=True)
    triangles = filters.mel(sr=RATE, n_fft=WINDOW, n_mels=BANDS, htk=True)
    return (triangles * (edges[2:] - edges[:-2])[:, None] / 2).astype(np.float32)
