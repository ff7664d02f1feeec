"""Ranked MNIST: black canvases with up to ten different digits, ranked by scale or brightness."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, Self

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset

PIXELS_PER_BLOCK = 2**24
DIGITS = 10
#: The paper's canvas, whose margin is one pixel, and the share of it that a digit of scale 1 spans.
PAPER_CANVAS, BASE = 224, 1 / 8
TRIES = 1000
GLYPHS_PER_BLOCK = 512
#: Where the probes' digits have their centres, as (x, y) in shares of the canvas.
TRIANGLE = np.array([(0.5, 0.25), (0.25, 0.75), (0.75, 0.75)])
SQUARE = np.array([(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)])
FRAMES = 50

Factor = Literal["scale", "brightness"]
RANGES = {"scale": (1.0, 3.0), "brightness": (0.0, 1.0)}
LEVELS = {"scale": (1.0, 1.5, 2.0, 2.5), "brightness": (0.25, 0.5, 0.75, 1.0)}


@dataclass(frozen=True)
class Variant:
    """In a mixed set, the factor that does not rank the digits varies too."""

    coloured: bool
    factor: Factor
    mixed: bool

    def draw(self, factor: Factor, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
        low, high = RANGES[factor]
        varies = self.mixed or factor == self.factor
        return high - (high - low) * rng.random(shape) if varies else np.ones(shape)

    def tints(self, shape: tuple[int, ...], rng: np.random.Generator) -> np.ndarray:
        """Colours at full brightness: any hue with a saturation above a half, or white."""
        if not self.coloured:
            return np.ones((*shape, 1))
        hue, saturation = rng.random((*shape, 1)), rng.uniform(0.5, 1, (*shape, 1))
        sector = (6 * hue + [5, 3, 1]) % 6
        return 1 - saturation * np.minimum(sector, 4 - sector).clip(0, 1)


FACTORS: dict[str, Factor] = {"s": "scale", "b": "brightness"}
VARIANTS = {
    f"{palette}-{letter}{'-mix' * mixed}": Variant(palette == "color", factor, mixed)
    for palette in ("gray", "color")
    for mixed in (False, True)
    for letter, factor in FACTORS.items()
}


@dataclass(frozen=True)
class Glyphs:
    """Square pictures of digits, and for each digit the rows that may be used."""

    images: np.ndarray
    white: float
    rows: list[np.ndarray]

    @classmethod
    def of(cls, data: Dataset, part: str) -> Self:
        """The "train" or "test" glyphs. A set without a split tests on its last fifth."""
        side = math.isqrt(data.X.shape[-1]) if data.X is not None else 0
        if len(data.classes) != DIGITS or not side or data.X.shape[1:] != (side**2,):
            raise InputError("Ranked MNIST needs square pictures of ten classes, as in `mnist`.")
        is_late = np.arange(len(data)) >= 0.8 * len(data)
        usable = (np.where(is_late, "test", "train") if data.split is None else data.split) == part
        rows = [np.flatnonzero(usable & (data.y == digit)) for digit in range(DIGITS)]
        if not all(map(len, rows)):
            raise InputError(f"Ranked MNIST needs every digit among the {part} rows.")
        return cls(data.X.reshape(-1, side, side), float(data.X.max()), rows)

    def draw(self, digits: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        counts = np.array([len(rows) for rows in self.rows])
        starts = np.cumsum(counts) - counts
        return np.concatenate(self.rows)[starts[digits] + rng.integers(counts[digits])]


@dataclass(frozen=True)
class Scenes:
    """Images before they are drawn. Each array has a row an image and a column a place in it."""

    glyphs: Glyphs
    canvas: int
    digits: np.ndarray
    factors: np.ndarray  #: what ranks each digit
    pictures: np.ndarray  #: rows of `glyphs`
    sides: np.ndarray  #: in pixels; 0 for a place that stays empty
    corners: np.ndarray  #: x and y of the top left
    colours: np.ndarray  #: one or three channels, from 0 to 1

    def __len__(self) -> int:
        return len(self.digits)

    @property
    def significance(self) -> np.ndarray:
        """For each image and digit from 0 to 9: its factor, or 0 if it is absent."""
        found = np.zeros((len(self), DIGITS))
        np.put_along_axis(found, self.digits, self.factors * (self.sides > 0), axis=1)
        return found

    @property
    def ranks(self) -> np.ndarray:
        """For each image and digit: 0 if it is absent, or else from 1 in order of the factor."""
        values = self.significance
        return np.maximum(values.argsort().argsort() + 1 - (values == 0).sum(1, keepdims=True), 0)

    def images(self) -> Iterator[np.ndarray]:
        """Every image in turn, rendered in blocks so that memory stays flat."""
        step = PIXELS_PER_BLOCK // self.canvas**2
        for start in range(0, len(self), step):
            yield from self.render(slice(start, start + step))

    def render(self, rows: slice = slice(None)) -> np.ndarray:
        """Bytes of shape (images, canvas, canvas, channels)."""
        sides, channels = self.sides[rows], self.colours.shape[-1]
        images = np.zeros((len(sides), self.canvas, self.canvas, channels), np.uint8)
        for side in np.unique(sides[sides > 0]).tolist():
            boxes = sliding_window_view(images, (side, side, channels), (1, 2, 3), writeable=True)
            found = np.argwhere(sides == side)
            for block in np.array_split(found, math.ceil(len(found) / GLYPHS_PER_BLOCK)):
                at = tuple(block.T)
                x, y = self.corners[rows][at].T
                pictures, colours = self.pictures[rows][at], self.colours[rows][at]
                boxes[at[0], y, x, 0] = self._painted(pictures, side, colours)
        return images

    def _painted(self, pictures: np.ndarray, side: int, colours: np.ndarray) -> np.ndarray:
        weights = _resampling(self.glyphs.images.shape[1], side)
        resized = weights @ self.glyphs.images[pictures].astype(np.float32) @ weights.T
        inks = (colours * 255 / self.glyphs.white).astype(np.float32)
        planes = [(resized * ink[:, None, None] + 0.5).astype(np.uint8) for ink in inks.T]
        return np.stack(planes, axis=-1)


def random_scenes(
    variant: Variant, glyphs: Glyphs, canvas: int, count: int, rng: np.random.Generator
) -> Scenes:
    """From one to ten digits each. The same `rng` gives two mixed sets the same images."""
    shape = (count, DIGITS)
    digits = rng.random(shape).argsort()
    scales, corners = _scattered(variant, canvas, rng.integers(1, DIGITS + 1, count), rng)
    brightness = variant.draw("brightness", shape, rng)
    colours = variant.tints(shape, rng) * brightness[..., None]
    factors = scales if variant.factor == "scale" else brightness
    pictures = glyphs.draw(digits, rng)
    return Scenes(
        glyphs, canvas, digits, factors, pictures, _sides(scales, canvas), corners, colours
    )


def sequences(
    variant: Variant, glyphs: Glyphs, canvas: int, count: int, rng: np.random.Generator
) -> Scenes:
    """Runs of `FRAMES` images of three digits, whose factors rise, stay and fall."""
    low, high = RANGES[variant.factor]
    rising, middle = np.linspace(low, high, FRAMES), np.full(FRAMES, (low + high) / 2)
    factors = np.tile(np.c_[rising, middle, rising[::-1]], (count, 1))
    return _posed(variant, glyphs, canvas, factors, TRIANGLE, FRAMES, rng)


def ladders(
    variant: Variant, glyphs: Glyphs, canvas: int, count: int, rng: np.random.Generator
) -> Scenes:
    """Images of four digits, one at each of the `LEVELS`, shuffled over the corners."""
    factors = np.tile(LEVELS[variant.factor], (count, 1))
    return _posed(
        variant, glyphs, canvas, factors, SQUARE[rng.random((count, 4)).argsort()], 1, rng
    )


def _posed(
    variant: Variant,
    glyphs: Glyphs,
    canvas: int,
    factors: np.ndarray,
    centres: np.ndarray,
    run: int,
    rng: np.random.Generator,
) -> Scenes:
    """Each `run` of images shares its glyphs. Colours and the other factor are drawn anew."""
    digits = rng.random((len(factors) // run, DIGITS)).argsort()[:, : factors.shape[1]]
    digits, pictures = (array.repeat(run, axis=0) for array in (digits, glyphs.draw(digits, rng)))
    scales, brightness = (
        factors if factor == variant.factor else variant.draw(factor, factors.shape, rng)
        for factor in FACTORS.values()
    )
    sides = _sides(scales, canvas)
    corners = (centres * canvas - sides[..., None] / 2).astype(int)
    colours = variant.tints(factors.shape, rng) * brightness[..., None]
    return Scenes(glyphs, canvas, digits, factors, pictures, sides, corners, colours)


def _scattered(
    variant: Variant, canvas: int, counts: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Scales and corners of boxes that do not overlap. Each new try draws the scale again."""
    margin = canvas // PAPER_CANVAS
    scales = np.zeros((len(counts), DIGITS))
    starts, ends = np.zeros((2, 2, DIGITS, len(counts)), np.int16)  # by axis, place and image
    for place in range(DIGITS):
        rows = np.flatnonzero(counts > place)
        for _ in range(TRIES):
            scales[rows, place] = variant.draw("scale", rows.shape, rng)
            sides = _sides(scales[rows, place], canvas)
            start = rng.integers(margin, canvas - margin - sides + 1, (2, len(rows)))
            starts[:, place, rows], ends[:, place, rows] = start, start + sides
            low, high = starts[:, : place + 1, rows], ends[:, : place + 1, rows]
            meets = (low[:, -1:] < high[:, :-1]) & (low[:, :-1] < high[:, -1:])
            if not len(rows := rows[(meets[0] & meets[1]).any(axis=0)]):
                break
    return scales, starts.T


def _sides(scales: np.ndarray, canvas: int) -> np.ndarray:
    return (scales * BASE * canvas).astype(int)


@cache
def _resampling(old: int, new: int) -> np.ndarray:
    """The (new, old) matrix of Pillow's antialiased bilinear resizing."""
    identity = Image.fromarray(np.eye(old, dtype=np.float32))
    return np.asarray(identity.resize((old, new), Image.Resampling.BILINEAR))
