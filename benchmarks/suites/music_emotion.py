"""Music emotion.

The five elements and the 74 acoustic features of 30 s stereo MP3 clips at 44.1 kHz, from one
spectrogram, against a default librosa call for each on the decoded clip. The clips are
synthesised. Both sides must agree on tempo, mode, brightness, loudness, pitch and the spectral
centroid. The command starts with an empty cache.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile

from benchmarks.clips import tune
from benchmarks.harness import PRIVML, Row, cpu_seconds, usage
from benchmarks.librosa_peer import analyse
from privml_cli.features.elements import ELEMENTS, MusicExtractor
from privml_cli.features.spectrogram import FEATURE_NAMES

RATE, DISTINCT = 44_100, 10
TOLERANCES = {"tempo": 4, "brightness": 0.02, "loudness": 0.1, "pitch": 0.5, "centroid_mean": 150}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        clips = _clips(Path(name), 100)
        for clip in clips[:4]:
            _check(clip)
        for count in (10, 100):
            yield _library(clips[:count])
            yield _command(clips[:count], Path(name, f"cache-{count}"))


def _clips(folder: Path, count: int) -> list[Path]:
    paths, rng = [folder / f"{number}.mp3" for number in range(count)], np.random.default_rng(0)
    for number, path in enumerate(paths[:DISTINCT]):
        mode = ("major", "minor")[number % 2]
        sound = tune(100 + 5 * number, mode, 57 + number, seconds=30, rate=RATE)
        soundfile.write(path, sound[:, None] + rng.normal(0, 1e-3, (len(sound), 2)), RATE)
    for number, path in enumerate(paths[DISTINCT:]):
        path.write_bytes(paths[number % DISTINCT].read_bytes())
    return paths


def _check(clip: Path) -> None:
    ours = dict(zip(ELEMENTS + FEATURE_NAMES, MusicExtractor().prepare(clip), strict=True))
    theirs = analyse(clip)
    assert ours["mode"] * theirs["mode"] > 0
    for name, tolerance in TOLERANCES.items():
        assert abs(ours[name] - theirs[name]) < tolerance, (name, ours[name], theirs[name])


def _library(clips: list[Path]) -> Row:
    ours = cpu_seconds(lambda: list(map(MusicExtractor().prepare, clips)), 1)
    theirs = cpu_seconds(lambda: list(map(analyse, clips)), 1)
    return Row("Elements and features", f"{len(clips)} clips", ours, "librosa", theirs, 2)


def _command(clips: list[Path], cache: Path) -> Row:
    env = {"PRIVML_CACHE": cache, "OMP_NUM_THREADS": 1, "OPENBLAS_NUM_THREADS": 1}
    ours = usage([*PRIVML, "music-emotion", "elements", *clips], env)
    theirs = usage([sys.executable, "-m", "benchmarks.librosa_peer", *clips], env)
    return Row(
        "Elements and features", f"{len(clips)} clips", ours.cpu_seconds, "librosa script",
        theirs.cpu_seconds, 2, interface="command", remark="with start-up",
    )  # fmt: skip
