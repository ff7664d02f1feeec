"""AMG1608 (Chen et al.): frame-level features of 1,608 songs, and 665 listeners' ratings."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.datasets.songs import AFFECT
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.features.elements import ELEMENTS
from privml_cli.inputs.column import fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.matlab import read_matlab
from privml_cli.inputs.song_features import read_styles
from privml_cli.inputs.table import read_table


def load(source: Source) -> Dataset:
    """Each frame feature's mean and deviation. The PI is whatever the user's `songs.csv` holds."""
    path = source.find("AMG1608.mat")
    stored = read_matlab(path, required=["feat_cell", "song_info", "song_label"])
    frames, ratings = stored["feat_cell"].ravel(), stored["song_label"]
    if ratings.ndim != 3 or ratings.shape[::2] != (len(frames), 2):
        raise InputError(f"{path}: 'song_label' is not songs x listeners x 2. Download it again.")
    rated = np.nan_to_num(ratings).any(axis=2, keepdims=True)  # NaN or (0, 0) is no rating
    data = Dataset(
        X=np.array([np.hstack([np.nanmean(f, axis=1), np.nanstd(f, axis=1)]) for f in frames]),
        y=ratings.mean(axis=1, where=rated)[:, ::-1].copy(),
        X_priv=np.empty((len(frames), 0)),
        ids=np.arange(1, len(frames) + 1).astype(str),
        groups=np.array([fold("".join(artist)) for artist in stored["song_info"][:, 0]]),
        target_names=AFFECT,
        notes=("Labels are the listeners' means, on −1..1. Groups are artists.",),
    )
    if given := source.all("songs.csv"):
        return _with_privileged(data, given[0])
    note = "The release has no elements or styles: see docs/music-emotion.md for `songs.csv`."
    return replace(data, notes=(*data.notes, note))


def _with_privileged(data: Dataset, path: Path) -> Dataset:
    table = read_table(path)
    songs = table.column("file" if "file" in table else "song")
    rows = {name: row for row, name in enumerate(data.ids.tolist())}
    places = [rows.pop(Path(name).stem.lstrip("0"), -1) for name in songs.text.tolist()]
    if -1 in places:
        raise InputError(
            f"{songs.place(places.index(-1))}: give each song's number, 1 to {len(data)}, once."
        )
    names = tuple(name for name in ELEMENTS if name in table)
    columns = [table.column(name).numbers for name in names]
    if "styles" in table:
        values, styles = read_styles(table.column("styles"))
        columns, names = [*columns, *values.T], names + styles
    if not names:
        raise InputError(f"{path} needs a column of these: {', '.join(ELEMENTS)}, styles.")
    X_priv = np.full((len(data), len(names)), np.nan)
    X_priv[places] = np.column_stack(columns)
    return replace(data, X_priv=X_priv, priv_names=names)
