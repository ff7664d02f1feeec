"""Finds and decodes audio files."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.storage.files import files_under

SUFFIXES = (".wav", ".flac", ".mp3", ".ogg")
#: Listed too, so that a file of a kind that cannot be decoded is reported and not passed over.
OTHER_SUFFIXES = (".aif", ".aiff", ".opus", ".oga", ".m4a", ".aac", ".wma")
RATE = 22_050
SECONDS, LEAST_SECONDS = 30, 1
SILENCE = 1e-4  #: a root mean square of −80 dB
MAX_SAMPLES_A_SECOND = 384_000 * 8


def find_audio(paths: Iterable[Path]) -> list[Path]:
    """The given files, and the audio files in and below the given folders."""
    found = []
    for path in paths:
        inside = [f for f in files_under(path) if f.suffix.lower() in SUFFIXES + OTHER_SUFFIXES]
        if path.is_dir() and not inside:
            raise InputError(f"{path} is not a folder with audio ({', '.join(SUFFIXES)}).")
        found += inside or [path]
    return list(dict.fromkeys(found))


def read_audio(path: Path) -> np.ndarray:
    """The first 30 s as mono at 22,050 Hz. Raises ValueError if the file holds no usable sound."""
    import soundfile
    from scipy.signal import resample_poly

    try:
        with soundfile.SoundFile(path) as file:
            rate = file.samplerate
            if rate * file.channels > MAX_SAMPLES_A_SECOND:
                raise ValueError("it has more samples a second than 8 channels at 384 kHz.")
            channels = file.read(SECONDS * rate, "float32", always_2d=True)
    except soundfile.LibsndfileError:
        raise ValueError("it is damaged, or not WAV, FLAC, MP3 or OGG. Convert it.") from None
    if len(channels) < LEAST_SECONDS * rate:
        raise ValueError(
            f"it is too short, at {len(channels) * 100 // rate / 100:.2f} s. "
            f"Give a clip of at least {LEAST_SECONDS} s."
        )
    samples = channels @ np.full(channels.shape[1], 1 / channels.shape[1], np.float32)
    if not np.isfinite(samples).all():
        raise ValueError("it has samples that are not numbers. Export it again.")
    if samples.std() < SILENCE:
        raise ValueError(f"it is silent in its first {SECONDS} s. Give a clip with sound.")
    return resample_poly(samples, RATE, rate)
