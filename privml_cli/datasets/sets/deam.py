"""DEAM (Aljanaki et al.): the songs of MediaEval 2013 to 2015, by song and by half-second."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.datasets import songs
from privml_cli.datasets.dataset import Dataset
from privml_cli.datasets.readers.column import fold
from privml_cli.datasets.readers.table import Table, read_rows, read_table
from privml_cli.datasets.readers.text import read_text
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, suggest

#: Each style, and how the three years' metadata spell it.
STYLES = {
    "blues": "blues", "classical": "classical", "country": "country", "electronic": "electronic",
    "experimental": "experimental", "folk": "folk", "hip-hop": r"hip-?hop|\brap\b",
    "international": "international|world", "jazz": "jazz", "pop": "pop", "rock": "rock",
    "soul/R&B": "soulrb",
}  # fmt: skip
#: Where each year's metadata holds the artist and the genres.
METADATA = {2013: (2, 6), 2014: (1, 4), 2015: (3, 5)}
#: The artist and the genres of the rows whose cells are shifted.
SHIFTED = {"1459": ("bird of youth", ""), "2031": ("no, really", "folk")}
#: The openSMILE column that stands in for each element. It then is no ordinary feature.
PROXIES = {
    "brightness": "pcm_fftMag_spectralCentroid_sma_amean",
    "loudness": "audspec_lengthL1norm_sma_amean",
    "pitch": "F0final_sma_amean",
}
PROXY_NOTE = (
    "Without audio the elements are proxies and there is no mode. Brightness, loudness and pitch "
    "are openSMILE's centroid, auditory-spectrum sum and F0, which are dropped from the features."
)
FEATURES = ("opensmile-song", "opensmile-frames", "spectral")
FRAME_FILES = "features/[0-9]*.csv"
FIRST_TEST_SONG = 2001


def load(source: Source) -> Dataset:
    """One row a song."""
    if source.features not in FEATURES:
        raise InputError(f"deam needs `features`. {suggest(str(source.features), FEATURES)}")
    parts = ("1_2000", "2000_2058")
    tables = [read_table(source.find(f"static_annotations_averaged_songs_{p}.csv")) for p in parts]
    ratings = np.vstack([_matrix(t, [f"{name}_mean" for name in songs.AFFECT]) for t in tables])
    ids = np.concatenate([table.column("song_id").text for table in tables])
    note = "Ratings on 1..9 are mapped to −1..1. Groups are artists."
    data = replace(_described(source, ids), y=(ratings - 5) / 4, notes=(note,))
    if source.features == "spectral":
        audio = {path.stem: path for path in source.all("*.mp3")}
        return songs.with_audio(source, data, [audio.get(name) for name in ids])
    if source.features == "opensmile-frames":
        files = {path.stem: path for path in source.all(FRAME_FILES)}
        data = replace(data, feature_names=_frame_columns(source))
        data = source.with_features(data, [files.get(name) for name in ids], FrameMeans())
        return _with_proxies(data, data.X)
    if songs.is_stored(source):
        return _without_proxies(songs.with_stored(source, data))
    return _with_song_means(source, data)


def load_dynamic(source: Source, frames_per_song: int) -> Dataset:
    """One row a frame: all of the 2015 songs' for testing, and a few of each earlier song's."""
    if not (isinstance(frames_per_song, int) and frames_per_song >= 1):
        raise InputError("mediaeval2015: frames_per_song must be a whole number from 1.")
    files = {path.stem: path for path in source.all(FRAME_FILES)}
    arousal, valence = (_tracks(read_table(source.find(f"{name}.csv"))) for name in songs.AFFECT)
    ids, X, y, means = [], [], [], []
    for song in (name for name in arousal if name in valence and name in files):
        frames = _frames(files[song])
        row_at = {time: row for row, time in enumerate(np.rint(1000 * frames[:, 0]).tolist())}
        times = [time for time in arousal[song] if time in valence[song] and time in row_at]
        if int(song) < FIRST_TEST_SONG and len(times) > frames_per_song:
            times = [part[len(part) // 2] for part in np.array_split(times, frames_per_song)]
        ids += [song] * len(times)
        X += [frames[row_at[time], 1:].astype(np.float32) for time in times]
        y += [(arousal[song][time], valence[song][time]) for time in times]
        means += [frames[:, 1:].mean(axis=0)] * len(times)
    is_test = np.array(ids, int) >= FIRST_TEST_SONG
    if is_test.all() or not is_test.any():
        raise InputError("mediaeval2015 needs frames and ratings of songs from and before 2015.")
    data = replace(
        _described(source, np.array(ids)),
        X=np.array(X),
        y=np.array(y),
        split=np.where(is_test, "test", "train"),
        feature_names=_frame_columns(source),
        notes=(f"Labels are on −1..1. Training has {frames_per_song} frames of each song of 2013 "
               "and 2014; the task itself trained on 431 of these songs. Scores are means over "
               "the songs of 2015.",),
    )  # fmt: skip
    return _with_proxies(data, np.array(means))


class FrameMeans:
    """The mean of each column of a song's openSMILE file."""

    @property
    def identity(self) -> dict[str, Any]:
        return {"name": "opensmile-frames"}

    def prepare(self, path: Path) -> np.ndarray:
        return _frames(path)[:, 1:].mean(axis=0).astype(np.float32)

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        return np.stack(batch)


def _described(source: Source, ids: np.ndarray) -> Dataset:
    """The songs' artists and styles."""
    about: dict[str, tuple[str, str]] = {}
    for year, (artist, genres) in METADATA.items():
        rows, _ = read_rows(source.find(f"metadata_{year}.csv"), ",")
        whole = (cells for _, cells in rows if len(cells) > genres)
        about |= {cells[0].strip(): (fold(cells[artist]), fold(cells[genres])) for cells in whole}
    about |= SHIFTED
    if unknown := [name for name in ids if name not in about]:
        raise InputError(f"deam's metadata lacks song {unknown[0]}. Add the metadata again.")
    lists = {
        song: [style for style, spelling in STYLES.items() if re.search(spelling, genres)]
        for song, (_, genres) in about.items()
    }
    return Dataset(
        X_priv=songs.indicators([lists[name] for name in ids], list(STYLES)),
        ids=ids,
        groups=np.array([about[name][0] for name in ids]),
        target_names=songs.AFFECT,
        priv_names=tuple(STYLES),
    )


def _with_song_means(source: Source, data: Dataset) -> Dataset:
    """Features from third parties' song means of the frames. Their label columns are left out."""
    blocks, names = [], []
    for file, suffix in (("specteral_data.csv", "_amean"), ("deam_features_74.csv", "_stddev")):
        table = read_table(source.find(file))
        row_of = {song: row for row, song in enumerate(table.column(table.names[0]).text)}
        if unknown := [song for song in data.ids if song not in row_of]:
            raise InputError(f"{table.path} lacks song {unknown[0]}. Fetch deam again.")
        own = [name for name in table.names if name.endswith(suffix)]
        blocks.append(_matrix(table, own)[[row_of[song] for song in data.ids]])
        names += own
    tempo = read_table(source.find("features.csv")).column("tempo")
    if len(tempo.cells) != len(data):
        raise InputError(f"{tempo.path} must have a row for each rated song. Fetch deam again.")
    data = replace(data, X=np.hstack(blocks, dtype=np.float32), feature_names=tuple(names))
    data = _with_proxies(data, data.X)
    return songs.with_elements(data, tempo.numbers[:, None].astype(np.float32), ["tempo"])


def _with_proxies(data: Dataset, means: np.ndarray) -> Dataset:
    """`means` holds, for each row, its song's mean of each feature."""
    if unknown := set(PROXIES.values()) - set(data.feature_names):
        raise InputError(f"deam's features lack the column {min(unknown)}. Add them again.")
    columns = [data.feature_names.index(name) for name in PROXIES.values()]
    return _without_proxies(songs.with_elements(data, means[:, columns], list(PROXIES)))


def _without_proxies(data: Dataset) -> Dataset:
    return songs.without_features(replace(data, notes=(*data.notes, PROXY_NOTE)), PROXIES.values())


def _matrix(table: Table, names: list[str]) -> np.ndarray:
    return np.column_stack([table.column(name).numbers for name in names])


def _tracks(table: Table) -> dict[str, dict[int, float]]:
    """Each song's ratings by their time in milliseconds."""
    names = [name for name in table.names if re.fullmatch(r"sample_\d+ms", name)]
    times = [int(name.strip("sample_")) for name in names]
    return {
        song: {time: value for time, value in zip(times, row, strict=True) if not np.isnan(value)}
        for song, row in zip(table.column("song_id").text, _matrix(table, names), strict=True)
    }


def _frame_columns(source: Source) -> tuple[str, ...]:
    return tuple(read_text(source.find(FRAME_FILES)).splitlines()[0].split(";")[1:])


def _frames(path: Path) -> np.ndarray:
    """A row a frame: its time in seconds, then its features."""
    try:
        return np.loadtxt(path, delimiter=";", skiprows=1, ndmin=2)
    except ValueError as error:
        raise InputError(f"{path} is damaged ({error}). Add DEAM's features again.") from None
