"""Finds and decodes audio files."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import scipy  # signal loads at its first use

from privml_cli.errors import InputError
from privml_cli.storage.files import files_under

#: libsndfile decodes these.
OPEN_FORMATS = (".wav", ".flac", ".mp3", ".ogg", ".oga", ".opus", ".aif", ".aiff")
#: These need the system's decoder: Core Audio on macOS, and elsewhere FFmpeg or GStreamer.
SYSTEM_FORMATS = (".m4a", ".m4b", ".aac", ".wma")
SUFFIXES = OPEN_FORMATS + SYSTEM_FORMATS
RATE = 22_050
SECONDS, LEAST_SECONDS = 30, 1
SILENCE = 1e-4  #: a root mean square of −80 dB
MAX_SAMPLES_A_SECOND = 384_000 * 8
#: A channel whose correlation with the loudest is below this has the wrong polarity.
INVERTED = -0.2


def find_audio(paths: Iterable[Path]) -> list[Path]:
    """The given files, and the audio files in and below the given folders."""
    found = []
    for path in paths:
        inside = [f for f in files_under(path) if f.suffix.lower() in SUFFIXES]
        if path.is_dir() and not inside:
            raise InputError(f"{path} is not a folder with audio ({', '.join(SUFFIXES)}).")
        found += inside or [path]
    return list(dict.fromkeys(found))


def read_audio(path: Path) -> np.ndarray:
    """The first 30 s as mono at 22,050 Hz. Raises ValueError if the file holds no usable sound."""
    decode = _decode_by_system if path.suffix.lower() in SYSTEM_FORMATS else _decode
    channels, rate = decode(path)
    if len(channels) < LEAST_SECONDS * rate:
        raise ValueError(
            f"it is too short, at {len(channels) * 100 // rate / 100:.2f} s. "
            f"Give a clip of at least {LEAST_SECONDS} s."
        )
    if not np.isfinite(channels).all():
        raise ValueError("it has samples that are not numbers. Export it again.")
    samples = mono(channels)
    if samples.std() < SILENCE:
        raise ValueError(f"it is silent in its first {SECONDS} s. Give a clip with sound.")
    return scipy.signal.resample_poly(samples, RATE, rate)


def mono(channels: np.ndarray) -> np.ndarray:
    """The mean of the columns. An inverted one is turned back first, or it would cancel others."""
    covariance = np.atleast_2d(np.cov(channels, rowvar=False))
    powers = covariance.diagonal()
    loudest = powers.argmax()
    is_inverted = covariance[loudest] < INVERTED * np.sqrt(powers * powers[loudest])
    return channels @ (np.where(is_inverted, -1, 1) / len(powers)).astype(channels.dtype)


def _decode(path: Path) -> tuple[np.ndarray, int]:
    """The first 30 s, with a column a channel, and the samples a second."""
    import soundfile  # of the `audio` extra

    try:
        with soundfile.SoundFile(path) as file:
            _check_rate(file.samplerate, file.channels)
            return file.read(SECONDS * file.samplerate, "float32", always_2d=True), file.samplerate
    except soundfile.LibsndfileError:
        raise ValueError("it is damaged, or not WAV, FLAC, MP3, OGG or AIFF. Convert it.") from None


def _decode_by_system(path: Path) -> tuple[np.ndarray, int]:
    import audioread  # of the `audio` extra

    content = bytearray()
    try:
        with audioread.audio_open(str(path.resolve(strict=True))) as file:
            rate, count = file.samplerate, file.channels
            _check_rate(rate, count)
            for block in file:
                content += block
                if len(content) >= 2 * count * rate * SECONDS:
                    break
    except audioread.DecodeError:
        if len(audioread.available_backends()) == 1:  # the one for uncompressed files
            raise ValueError(f"{path.suffix} files need FFmpeg. Install it.") from None
        raise ValueError("it is damaged, or protected against copying. Convert it.") from None
    frames = min(len(content) // (2 * count), rate * SECONDS)
    samples = np.frombuffer(content, "<i2", frames * count).reshape(frames, count)
    return samples / np.float32(2**15), rate


def _check_rate(rate: int, channels: int) -> None:
    if not 0 < rate * channels <= MAX_SAMPLES_A_SECOND:
        raise ValueError("it has more samples a second than 8 channels at 384 kHz, or none.")
