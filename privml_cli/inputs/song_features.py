"""Songs' acoustic features, with their elements and styles as privileged information."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from privml_cli.errors import InputError
from privml_cli.features.elements import ELEMENTS
from privml_cli.features.spectrogram import FEATURE_NAMES
from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.tags import split_list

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


def acoustic(extracted: np.ndarray) -> Dataset:
    """The acoustic features among the output of `MusicExtractor`, with the elements as PI."""
    return split_extracted(Dataset(X=extracted, X_priv=extracted[:, :0]))
