"""Music emotion.

The five elements and the 74 acoustic features of 30 s stereo MP3 clips at 44.1 kHz, from one
spectrogram, against a default librosa call for each on the decoded clip. The clips are
synthesised. Both sides must agree on tempo, mode, brightness, loudness, pitch and the spectral
centroid.

`train` and `predict` get clips of 4 s, rated by their mode, pitch and level; R is the mean for both
ratings on new clips. Their peer adds a tuned SVR to librosa, and so uses no privileged information.
The RBM's peer is scikit-learn's, which has binary units only, so both get binary columns and 500
batches of 64. No package has the RBM with SVR+, which stands without a target beside a plain SVR.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from sklearn.linear_model import LinearRegression
from sklearn.neural_network import BernoulliRBM
from sklearn.svm import SVR

from benchmarks.clips import tune
from benchmarks.harness import (
    Row,
    beside_script,
    both,
    cpu_seconds,
    frame,
    privml,
    race,
    scratch,
    script,
)
from benchmarks.peers import music
from privml_cli.algorithms import EncodedPI, MixedRBM, SVRPlus
from privml_cli.features.elements import ELEMENTS, MusicExtractor
from privml_cli.features.spectrogram import FEATURE_NAMES
from privml_cli.metrics.prediction import pearson

RATE, DISTINCT = 44_100, 5
TOLERANCES = {"tempo": 4, "brightness": 0.02, "loudness": 0.1, "pitch": 0.5, "centroid_mean": 150}


def measure() -> Iterator[Row]:
    with scratch() as folder:
        for count in (10, 100):
            clips = _clips(folder / f"{count}", count)
            for clip in clips[:2]:
                _check(clip)
            yield _library(clips[: count // 2])
        ours = privml(f"music-emotion elements {count}", folder)
        theirs = script(music.elements, folder, f"{count}")
        yield beside_script("music-emotion elements", f"{count} clips", ours, "librosa", theirs)
    yield from _commands(120)
    for rows in (160, 1600):
        yield from _models(rows)


def _clips(folder: Path, count: int) -> list[Path]:
    folder.mkdir()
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
    theirs = music.analyse(clip)
    assert ours["mode"] * theirs["mode"] > 0
    for name, tolerance in TOLERANCES.items():
        assert abs(ours[name] - theirs[name]) < tolerance, (name, ours[name], theirs[name])


def _library(clips: list[Path]) -> Row:
    ours = cpu_seconds(lambda: list(map(MusicExtractor().prepare, clips)), 1)
    theirs = cpu_seconds(lambda: list(map(music.analyse, clips)), 1)
    return Row("Elements and features", f"{len(clips)} clips", ours, "librosa", theirs, 2)


def _songs(folder: Path, count: int, rng: np.random.Generator) -> pd.DataFrame:
    """Writes short clips, and returns their ratings."""
    folder.mkdir()
    ratings = {}
    for number in range(count):
        tempo, tonic, level = rng.uniform(90, 150), rng.integers(55, 70), rng.uniform(0.05, 0.2)
        sound = tune(tempo, ("minor", "major")[number % 2], tonic, level, seconds=4)
        soundfile.write(folder / (name := f"{number:03}.wav"), sound, 22_050)
        ratings[name] = {"valence": number % 2 + tonic / 5, "arousal": 20 * level}
    return pd.DataFrame(ratings).T + rng.normal(0, 0.1, (count, 2))


def _commands(count: int) -> Iterator[Row]:
    rng, case = np.random.default_rng(0), f"{count} short clips"
    with scratch() as folder:
        rated, new = (_songs(folder / name, count, rng) for name in ("rated", "new"))
        rated.to_csv(folder / "ratings.csv", index_label="file")
        ours = privml("music-emotion train rated ratings.csv -o m", folder)
        theirs = script(music.train, folder, "rated", "ratings.csv")
        yield beside_script("music-emotion train", case, ours, "librosa", theirs)
        ours = privml("music-emotion predict m new", folder)
        theirs = script(music.predict, folder, "new")
    judge = both("R", lambda text: frame(text)[[*new]].set_axis(new.index).corrwith(new).mean())
    yield beside_script("music-emotion predict", case, ours, "librosa", theirs, judge)


def _models(rows: int) -> Iterator[Row]:
    rng, case = np.random.default_rng(0), f"{rows:,} songs"
    causes = rng.normal(size=(2 * rows, 5))
    X, X_new = np.split(causes @ rng.normal(0, 0.2, (5, 74)) + rng.normal(size=(2 * rows, 74)), 2)
    y, y_new = np.split(causes[:, :2].mean(axis=1) + rng.normal(0, 0.3, 2 * rows), 2)
    styles = (causes[:rows] @ rng.normal(size=(5, 12)) > 0).astype(float)
    peer = BernoulliRBM(16, batch_size=64, n_iter=500 * 64 // rows, random_state=0)
    judge = both(
        "R² of the styles on the codes",
        lambda H: LinearRegression().fit(H, styles).score(H, styles),
    )
    ours, theirs = (partial(model.fit_transform, styles) for model in (MixedRBM(), peer))
    yield race("RBM", case, ours, "scikit-learn", theirs, judge)
    model, Z = EncodedPI(MixedRBM(), SVRPlus(kernel_priv="linear")), np.c_[causes[:rows], styles]
    yield race(
        "RBM and SVR+", case, partial(model.fit, X, y, X_priv=Z),
        "libsvm", partial(SVR().fit, X, y),
        both("R", lambda fitted: pearson(y_new, fitted.predict(X_new))), target=None,
    )  # fmt: skip
