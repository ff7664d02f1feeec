"""Estimates the musical elements of songs."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from privml_cli.features.elements import ELEMENTS
from privml_cli.inputs.media import MUSIC, Media, read_media

DIGITS = {"tempo": 1, "mode": 3, "brightness": 3, "loudness": 2, "pitch": 2}


@dataclass(frozen=True)
class SongElements:
    file: str
    tempo: float  #: in beats a minute
    mode: float  #: positive for major
    brightness: float  #: the spectrum's share above 1,500 Hz
    loudness: float  #: in dB below full scale
    pitch: float  #: a MIDI note
    tonality: str


def song_elements(*audio: str | PathLike[str]) -> list[SongElements]:
    """The elements of the first 30 s of each readable file in the given files and folders."""
    songs, found = read_media(list(map(Path, audio)), Media(MUSIC)), []
    for file, row in zip(songs.ids.tolist(), songs.X.tolist(), strict=True):
        values = dict(zip(ELEMENTS, row, strict=False))
        rounded = {name: round(value, DIGITS[name]) for name, value in values.items()}
        tonality = "major" if values["mode"] > 0 else "minor"
        found.append(SongElements(file, **rounded, tonality=tonality))
    return found
