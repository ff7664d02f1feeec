"""Emotify (Aljanaki et al.): 400 clips, each labelled by several listeners with what they felt."""

from dataclasses import replace

import numpy as np

from privml_cli.datasets.fetching import Fetch
from privml_cli.datasets.releases import on_scale, whole_numbers
from privml_cli.datasets.songs import with_audio
from privml_cli.datasets.source import Source
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.song_features import read_styles
from privml_cli.inputs.table import Table, read_table

EMOTIONS = (
    "amazement", "solemnity", "tenderness", "nostalgia", "calmness", "power", "joyful_activation",
    "tension", "sadness",
)  # fmt: skip
CLIPS_A_GENRE = 100


def load(source: Source, refined: bool) -> Dataset:
    """Stored elements are the coarse ones, so `refined` ones always come from the audio."""
    if refined:
        source = replace(source, files=[file for file in source.files if file.suffix != ".npz"])
    table = read_table(source.find("data.csv"))
    tracks = whole_numbers(table.column("track id"))
    ids, first, track = np.unique(tracks, return_index=True, return_inverse=True)
    counts = [np.bincount(track, on_scale(table.column(emotion), 0, 1)) for emotion in EMOTIONS]
    styles, names = read_styles(table.column("genre"))
    data = Dataset(
        y=np.column_stack(counts) / np.bincount(track)[:, None],
        X_priv=styles[first],
        ids=ids.astype(str),
        target_names=tuple(emotion.replace("_", " ") for emotion in EMOTIONS),
        priv_names=names,
        notes=("A label is the share of listeners who felt the emotion, on 0..1. The release's "
               "table names no artists, so the folds are by clip.",),
    )  # fmt: skip
    audio = {f"{path.parent.name.lower()}/{path.name}": path for path in source.all("*.mp3")}
    return with_audio(source, data, [audio.get(name) for name in _clips(table)[first]], refined)


def finish(fetch: Fetch) -> None:
    base = fetch.entry.downloads[0].url.rpartition("/")[0]
    clips = np.unique(_clips(read_table(fetch.find("data.csv"))))
    fetch.get_many({f"emotifymusic/{clip}": f"{base}/emotifymusic/{clip}" for clip in clips})


def _clips(table: Table) -> np.ndarray:
    """Each row's file. Track ids run on through the genres, but each folder counts from 1."""
    numbers = (whole_numbers(table.column("track id")) - 1) % CLIPS_A_GENRE + 1
    genres = table.column("genre").folded
    return np.array([f"{genre}/{n}.mp3" for genre, n in zip(genres, numbers, strict=True)])
