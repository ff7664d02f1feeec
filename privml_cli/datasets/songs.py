"""What the music sets and commands share: elements and styles as PI, and features from audio."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.datasets.dataset import Dataset
from privml_cli.datasets.readers.column import Column, fold
from privml_cli.datasets.readers.tags import split_list
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.features.elements import ELEMENTS, MusicExtractor
from privml_cli.features.spectrogram import FEATURE_NAMES

AFFECT = ("arousal", "valence")
STORED_ELEMENTS = "elements-proxy"
#: The ordinary feature that is the loudness on another scale.
LOUDNESS_FEATURE = "rms_mean"
MAX_STYLES = 500


def indicators(lists: Sequence[Collection[str]], styles: Sequence[str]) -> np.ndarray:
    """A row for each song and a 0/1 column for each style."""
    return np.array([[style in own for style in styles] for own in lists], float)


def read_styles(column: Column) -> tuple[np.ndarray, tuple[str, ...]]:
    """The indicators and names of the styles that a column lists; NaN where a cell is empty."""
    lists = [{fold(style) for style in split_list(cell)} for cell in column.text.tolist()]
    styles = tuple(sorted(set().union(*lists)))
    if len(styles) > MAX_STYLES:
        raise InputError(f"{column.place()} has over {MAX_STYLES} styles, the limit. Merge some.")
    return np.where(column.missing[:, None], np.nan, indicators(lists, styles)), styles


def with_elements(data: Dataset, values: np.ndarray, names: Sequence[str]) -> Dataset:
    """`data` with the elements as its first PI columns."""
    X_priv = np.hstack([values, data.X_priv], dtype=np.float64)
    return replace(data, X_priv=X_priv, priv_names=(*names, *data.priv_names))


def without_features(data: Dataset, names: Collection[str]) -> Dataset:
    """`data` without those columns of X: what is PI may not be an ordinary feature too."""
    kept = [name not in names for name in data.feature_names]
    return replace(
        data, X=data.X[:, kept], feature_names=tuple(np.compress(kept, data.feature_names).tolist())
    )


def split_extracted(data: Dataset) -> Dataset:
    """`data`, whose X is the output of `MusicExtractor`, with the elements moved to the PI."""
    data = replace(data, feature_names=(*ELEMENTS, *FEATURE_NAMES))
    data = with_elements(data, data.X[:, : len(ELEMENTS)], ELEMENTS)
    return without_features(data, [*ELEMENTS, LOUDNESS_FEATURE])


def is_stored(source: Source) -> bool:
    return bool(source.all(f"features/{source.features}.npz"))


def with_stored(source: Source, data: Dataset) -> Dataset:
    """`data` with the features and the elements that lie in the set's `features` folder."""
    source.find(f"features/{STORED_ELEMENTS}.npz")
    data = replace(source, features=STORED_ELEMENTS).with_features(data, [])
    return source.with_features(with_elements(data, data.X, data.feature_names), [])


def with_audio(
    source: Source, data: Dataset, files: Sequence[Path | None], refined: bool = True
) -> Dataset:
    """`data` with the acoustic features and the five elements of each song's file."""
    how = "" if refined else ", coarsely, on the spectrogram's grid (the mode is unreliable)"
    note = f"The elements are estimated from the audio{how}. The mean level is PI, and no feature."
    data = replace(data, notes=(*data.notes, note))
    if is_stored(source):
        return without_features(with_stored(source, data), [LOUDNESS_FEATURE])
    return split_extracted(source.with_features(data, files, MusicExtractor(refined)))
