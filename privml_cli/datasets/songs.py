"""What the music sets share: their features and elements, stored or from the audio."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from privml_cli.datasets.source import Source
from privml_cli.features.elements import MusicExtractor
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.song_features import (
    LOUDNESS_FEATURE,
    split_extracted,
    with_elements,
    without_features,
)

AFFECT = ("arousal", "valence")
STORED_ELEMENTS = "elements-proxy"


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
