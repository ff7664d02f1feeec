"""A user's audio files, and the table that rates them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.items import Items
from privml_cli.inputs.joining import item_rows, mean_by_item, note_left_out
from privml_cli.inputs.media import MUSIC, Media, read_media
from privml_cli.inputs.song_features import acoustic, read_styles
from privml_cli.inputs.table import Table

FILE_HEADINGS = (
    "file",
    "filename",
    "path",
    "song",
    "song_id",
    "track",
    "track id",
    "clip",
    "audio",
)
STYLE_HEADINGS = ("styles", "style", "genres", "genre")


def read_rated(
    folder: Path, table: Table, targets: Sequence[str], id_column: str | None
) -> Dataset:
    """The songs that `table` rates, with the mean of their rows. It may rate other songs too.

    Its styles join the elements as PI, and its artists are the groups.
    """
    names = table.like(targets)
    ratings = np.column_stack([table.column(name).numbers for name in names])
    songs = Items.of_media(read_media([folder], Media(MUSIC), folder=folder))
    located = item_rows(table, songs, id_column, names, FILE_HEADINGS, may_lack=True)
    note_left_out(songs, located, table.path)
    rows, y = mean_by_item(located, ratings)
    data = replace(acoustic(songs.X[rows]), y=y, ids=songs.ids[rows], target_names=tuple(names))
    if style := next((name for name in STYLE_HEADINGS if name in table), None):
        values, styles = read_styles(table.column(style))
        listed = np.full((len(songs.ids) + 1, len(styles)), np.nan)  # the last is for no song
        np.fmax.at(listed, located, values)
        X_priv = np.hstack([data.X_priv, listed[rows]])
        data = replace(data, X_priv=X_priv, priv_names=data.priv_names + styles)
    if "artist" in table:
        artists, groups = table.column("artist"), np.append(songs.ids, "").astype(object)
        groups[located[~artists.missing]] = artists.folded[~artists.missing]
        data = replace(data, groups=groups[rows].astype(str))
    return data
