"""The auto colour correlogram (ACC; Huang et al. 1997), with the bins of Presotto et al."""

from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.compiling import njit
from privml_cli.features.photos import open_photo

NAME = "acc"
COLOURS = 64
REACH = 4
LEVELS = 16


class ColourCorrelogram:
    """256 whole numbers from 0 to 16 for a full-size photo.

    For each of 64 colours and each chessboard distance from 1 to 4: how likely a pixel at that
    distance from one of that colour is to have it too, in sixteenths, rounded down.
    """

    @property
    def identity(self) -> dict[str, Any]:
        return {"name": NAME}

    def prepare(self, path: Path) -> np.ndarray:
        return correlogram(np.asarray(open_photo(path)))

    def transform(self, batch: list[np.ndarray]) -> np.ndarray:
        return np.stack(batch)


def correlogram(pixels: np.ndarray) -> np.ndarray:
    """The descriptor of a uint8 RGB image of shape (height, width, 3)."""
    colours = _quantise(pixels.reshape(-1)).reshape(pixels.shape[:2])
    counts = _count_pairs(np.pad(colours, ((0, REACH), (REACH, REACH)), constant_values=COLOURS))
    ring_sizes = 8 * np.arange(1, REACH + 1)
    shares = LEVELS * 2 * counts[:, 1:] // np.maximum(ring_sizes * counts[:, :1], 1)
    return shares.astype(np.uint8).ravel()


@njit(cache=True, nogil=True, error_model="numpy")
def _quantise(channels: np.ndarray) -> np.ndarray:
    """8 hues, 4 saturations and 2 values. Each quotient is small enough to be exact in float32."""
    colours = np.empty(len(channels) // 3, np.uint8)
    for at in range(len(colours)):
        r = np.float32(channels[3 * at])
        g = np.float32(channels[3 * at + 1])
        b = np.float32(channels[3 * at + 2])
        value = max(r, g, b)
        chroma = value - min(r, g, b)
        # The hue in sixths of the circle, times the chroma.
        if value == r:
            turn = g - b + (np.float32(6) * chroma if g < b else np.float32(0))
        elif value == g:
            turn = b - r + np.float32(2) * chroma
        else:
            turn = r - g + np.float32(4) * chroma
        hue = np.int32(np.float32(4) * turn / max(np.float32(3) * chroma, np.float32(1)))
        saturation = np.int32(np.float32(255) * chroma / max(np.float32(64) * value, np.float32(1)))
        colours[at] = 8 * hue + 2 * saturation + (value >= 128)
    return colours


@njit(cache=True, nogil=True)
def _count_pairs(padded: np.ndarray) -> np.ndarray:
    """For each colour: its pixels, then its unordered pairs at each distance.

    A pixel looks only right and down. The padding has a colour of its own.
    """
    width = padded.shape[1] - 2 * REACH
    counts = np.zeros((COLOURS, REACH + 1), np.int64)
    matches = np.zeros((REACH + 1, width), np.uint8)
    for y in range(len(padded) - REACH):
        row = padded[y, REACH : REACH + width]
        matches[:] = 0
        for down in range(REACH + 1):
            for right in range(-REACH if down else 0, REACH + 1):
                other = padded[y + down, REACH + right : REACH + right + width]
                ring = matches[max(down, abs(right))]
                for x in range(width):
                    ring[x] += row[x] == other[x]
        for x in range(width):
            for distance in range(REACH + 1):
                counts[row[x], distance] += matches[distance, x]
    return counts
