"""A user's audio files, and the table that rates them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.features.audio import find_audio
from privml_cli.features.elements import MusicExtractor
from privml_cli.features.extraction import extract
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.items import Items
from privml_cli.inputs.joining import columns_like, item_rows, note_left_out
from privml_cli.inputs.song_features import read_styles, split_extracted
from privml_cli.inputs.table import Table

FILE_COLUMNS = ("file", "filename", "path", "song", "song_id", "track", "clip", "audio")
IF_REPEATED = "A song cannot be rated twice: give it one row, with its mean rating."
STYLE_COLUMNS = ("styles", "style", "genres", "genre")


def read_songs(paths: Sequence[Path], base: Path = Path()) -> Items:
    """The elements and features of audio files and folders, named by their paths from `base`."""
    files = find_audio(paths)
    found = extract(files, MusicExtractor())
    if not found.readable.any():
        subject = f"{files[0]} cannot" if len(files) == 1 else "None of the files can"
        raise InputError(f"{subject} be used: {found.unreadable[files[0]]}")
    ids = np.array([(f.relative_to(base) if base.parts else f).as_posix() for f in files])
    readable = [file for file in files if file not in found.unreadable]
    return Items(base, ids[found.readable], found.X, {}, readable, ids[~found.readable].tolist())


def unrated(songs: Items) -> Dataset:
    """The songs' acoustic features, with their elements as PI."""
    return split_extracted(Dataset(X=songs.X, X_priv=songs.X[:, :0], ids=songs.ids))


def read_rated(
    folder: Path, table: Table, targets: Sequence[str], id_column: str | None
) -> Dataset:
    """The songs that `table` rates. Its styles join the PI, and its artists are the groups."""
    names = columns_like(targets, table.names, table.path)
    y = np.column_stack([table.column(name).numbers for name in names])
    songs = read_songs([folder], folder)
    rows = item_rows(table, songs, id_column, names, FILE_COLUMNS, IF_REPEATED)
    note_left_out(songs, rows, table.path)
    data = replace(unrated(songs).take(rows), y=y, target_names=tuple(names))
    if style := next((name for name in STYLE_COLUMNS if name in table), None):
        values, styles = read_styles(table.column(style))
        data = replace(
            data, X_priv=np.hstack([data.X_priv, values]), priv_names=data.priv_names + styles
        )
    if "artist" in table:
        artists = table.column("artist")
        data = replace(data, groups=np.where(artists.missing, data.ids, artists.folded))
    return data.take(rows >= 0)
