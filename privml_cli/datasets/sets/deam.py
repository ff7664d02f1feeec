"""DEAM (Aljanaki et al.): the songs of MediaEval 2013 to 2015, by song and by half-second."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.datasets import songs
from privml_cli.datasets.releases import (
    REMEDY,
    header_with,
    named_cells,
    on_scale,
    whole_numbers,
)
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, suggest
from privml_cli.inputs import song_features
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.rows import open_rows
from privml_cli.inputs.table import Table, read_table

#: Each style, and how the three years' metadata spell it.
STYLES = {
    "blues": "blues", "classical": "classical", "country": "country", "electronic": "electronic",
    "experimental": "experimental", "folk": "folk", "hip-hop": r"hip-?hop|\brap\b",
    "international": "international|world", "jazz": "jazz", "pop": "pop", "rock": "rock",
    "soul/R&B": "soulrb",
}  # fmt: skip
#: The column that numbers the songs in each year's metadata.
METADATA = {2013: "song_id", 2014: "id", 2015: "id"}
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
#: Third parties' files of song means: the column of ids, and how the features' names end.
SONG_MEANS = (
    ("specteral_data.csv", "song_id", "_amean"),
    ("deam_features_74.csv", "track_id", "_stddev"),
)
FRAME_FILES = "features/[0-9]*.csv"
FRAME_TIME = "frameTime"
FIRST_TEST_SONG = 2001


def load(source: Source) -> Dataset:
    """One row a song."""
    if source.features not in FEATURES:
        raise InputError(f"deam needs `features`. {suggest(str(source.features), FEATURES)}")
    parts = ("1_2000", "2000_2058")
    tables = [read_table(source.find(f"static_annotations_averaged_songs_{p}.csv")) for p in parts]
    columns = ([table.column(f"{name}_mean") for name in songs.AFFECT] for table in tables)
    ratings = np.hstack([[on_scale(column, 1, 9) for column in pair] for pair in columns]).T.copy()
    ids = np.concatenate([_songs(table.column("song_id")) for table in tables])
    note = "Ratings on 1..9 are mapped to −1..1. Groups are artists."
    data = replace(_described(source, ids), y=(ratings - 5) / 4, notes=(note,))
    if source.features == "spectral":
        audio = {path.stem: path for path in source.all("*.mp3")}
        return songs.with_audio(source, data, [audio.get(name) for name in ids])
    if source.features == "opensmile-frames":
        files = {path.stem: path for path in source.all(FRAME_FILES)}
        means = FrameMeans(_frame_columns(source))
        data = replace(data, feature_names=means.names)
        data = source.with_features(data, [files.get(name) for name in ids], means)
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
    names = _frame_columns(source)
    ids, X, y, means = [], [], [], []
    for song in (name for name in arousal if name in valence and name in files):
        frames = _frames(files[song], names)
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
        feature_names=names,
        notes=(f"Labels are on −1..1. Training has {frames_per_song} frames of each song of 2013 "
               "and 2014; the task itself trained on 431 of these songs. Scores are means over "
               "the songs of 2015.",),
    )  # fmt: skip
    return _with_proxies(data, np.array(means))


@dataclass(frozen=True)
class FrameMeans:
    """The mean of each named column of a song's openSMILE file."""

    names: tuple[str, ...]

    @property
    def identity(self) -> dict[str, Any]:
        return {"name": "opensmile-frames", "columns": self.names}

    def prepare(self, path: Path) -> np.ndarray:
        return _frames(path, self.names)[:, 1:].mean(axis=0).astype(np.float32)

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        return np.stack(batch)


def _described(source: Source, ids: np.ndarray) -> Dataset:
    """The songs' artists and styles."""
    about: dict[str, tuple[str, str]] = {}
    for year, key in METADATA.items():
        path = source.find(f"metadata_{year}.csv")
        for _, cells in named_cells(path, open_rows(path).lines, [key, "artist", "genre"]):
            song, artist, genres = map(fold, cells)
            about[song.removesuffix(".0")] = artist, genres
    about |= SHIFTED
    if unknown := [name for name in ids if name not in about]:
        raise InputError(f"deam's metadata lacks song {unknown[0]}. Add the metadata again.")
    lists = {
        song: [style for style, spelling in STYLES.items() if re.search(spelling, genres)]
        for song, (_, genres) in about.items()
    }
    return Dataset(
        X_priv=song_features.indicators([lists[name] for name in ids], list(STYLES)),
        ids=ids,
        groups=np.array([about[name][0] for name in ids]),
        target_names=songs.AFFECT,
        priv_names=tuple(STYLES),
    )


def _with_song_means(source: Source, data: Dataset) -> Dataset:
    """Features from third parties' song means of the frames. Their label columns are left out."""
    blocks, names = [], []
    for file, key, suffix in SONG_MEANS:
        table = read_table(source.find(file))
        row_of = {song: row for row, song in enumerate(_songs(table.column(key)))}
        if unknown := [song for song in data.ids if song not in row_of]:
            raise InputError(f"{table.path} lacks song {unknown[0]}. Fetch deam again.")
        if not (own := [name for name in table.names if fold(name).endswith(suffix)]):
            raise InputError(f"{table.path} has no column that ends in {suffix}. Fetch deam again.")
        blocks.append(_matrix(table, own)[[row_of[song] for song in data.ids]])
        names += own
    data = replace(data, X=np.hstack(blocks, dtype=np.float32), feature_names=tuple(names))
    data = _with_proxies(data, data.X)
    return song_features.with_elements(data, _tempos(source, data.ids)[:, None], ["tempo"])


def _tempos(source: Source, ids: np.ndarray) -> np.ndarray:
    """The file names no songs. Its rows are those of the rated songs, in the order of their ids."""
    table = read_table(source.find("features.csv"))
    if len(table) != len(ids):
        raise InputError(f"{table.path} must have a row for each rated song. Fetch deam again.")
    tempos = table.column("tempo").numbers
    if "column 1" in table:  # the unnamed row numbers, which the reader drops if they count up
        tempos = tempos[whole_numbers(table.column("column 1")).argsort()]
    return tempos[ids.astype(int).argsort().argsort()].astype(np.float32)


def _with_proxies(data: Dataset, means: np.ndarray) -> Dataset:
    """`means` holds, for each row, its song's mean of each feature."""
    names = [fold(name) for name in data.feature_names]
    if unknown := [name for name in PROXIES.values() if fold(name) not in names]:
        raise InputError(f"deam's features lack the column {unknown[0]}. Add them again.")
    columns = [names.index(fold(name)) for name in PROXIES.values()]
    return _without_proxies(song_features.with_elements(data, means[:, columns], list(PROXIES)))


def _without_proxies(data: Dataset) -> Dataset:
    proxies = [name for name in data.feature_names if fold(name) in map(fold, PROXIES.values())]
    return song_features.without_features(replace(data, notes=(*data.notes, PROXY_NOTE)), proxies)


def _songs(column: Column) -> np.ndarray:
    return np.array([str(number) for number in whole_numbers(column).tolist()])


def _matrix(table: Table, names: list[str]) -> np.ndarray:
    return np.column_stack([table.column(name).numbers for name in names])


def _tracks(table: Table) -> dict[str, dict[int, float]]:
    """Each song's ratings by their time in milliseconds."""
    if not (names := [name for name in table.columns if re.fullmatch(r"sample_\d+ms", name)]):
        raise InputError(f"{table.path} has no column such as sample_15000ms. {REMEDY}")
    times = [int(name.strip("sample_")) for name in names]
    return {
        song: {time: value for time, value in zip(times, row, strict=True) if not np.isnan(value)}
        for song, row in zip(_songs(table.column("song_id")), _matrix(table, names), strict=True)
    }


def _frame_columns(source: Source) -> tuple[str, ...]:
    """Those of the first song's file."""
    path = source.find(FRAME_FILES)
    header = header_with(path, open_rows(path).lines, FRAME_TIME)
    return tuple(name.strip() for name in header if fold(name) not in {"", fold(FRAME_TIME)})


def _frames(path: Path, names: tuple[str, ...]) -> np.ndarray:
    """A row a frame: its time in seconds, then the named features."""
    rows = named_cells(path, open_rows(path).lines, [FRAME_TIME, *names])
    frames = np.empty((len(rows), 1 + len(names)))
    for frame, (line, cells) in zip(frames, rows, strict=True):
        try:
            frame[:] = cells
        except ValueError as error:
            raise InputError(f"{path}:{line}: {error}. {REMEDY}") from None
    return frames
