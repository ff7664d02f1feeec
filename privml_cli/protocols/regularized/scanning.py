"""What the CT protocols share: a scanner with a mask, and a slice on a grid of any size."""

import numpy as np
from PIL import Image
from pydantic import Field

from privml_cli.algorithms.tomography.geometry import FanBeam, MaskKind, ray_mask
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.slices import Slice
from privml_cli.protocols.base import Protocol


class Scanning(Protocol):
    """Each split draws its own random mask and noise, the same for every method."""

    size: int = Field(128, ge=8, le=1024, description="pixels a side of the rebuilt image")
    views: int | None = Field(None, ge=4, le=10_000, description="default: 360 for size 128")
    mask: MaskKind = "random"
    ratio: int = Field(8, ge=1, description="one ray in this many is kept")
    repeats: int = Field(1, ge=1, le=1000, exclude=True)

    @property
    def beam(self) -> FanBeam:
        return FanBeam.around(self.size, self.views)

    def splits(self, data: Dataset) -> list[str]:
        if "width_mm" not in data.extras:
            raise InputError("The set is no CT slice. For a file, use `privml regularized ct`.")
        self.open_rays(np.random.default_rng(0))
        return [f"draw-{number}" for number in range(self.repeats)]

    def overlap(self, data: Dataset) -> float:
        return 0.0

    def open_rays(self, rng: np.random.Generator) -> np.ndarray:
        try:
            return ray_mask(self.beam, self.mask, self.ratio, rng)
        except ValueError as error:
            raise InputError(f"{error} Choose a smaller ratio, or a larger size.") from None

    def layout(self) -> str:
        views, bins = self.beam.shape
        return f"{self.size} × {self.size} pixels; a full scan has {views} views of {bins} rays."


def slice_of(data: Dataset) -> Slice:
    return Slice(data.X, data.extras["width_mm"])


def resampled(image: np.ndarray, side: int) -> np.ndarray:
    """Shrunk by averaging, or enlarged by bicubic interpolation."""
    method = Image.Resampling.BOX if side <= len(image) else Image.Resampling.BICUBIC
    resized = Image.fromarray(image.astype(np.float32)).resize((side, side), method)
    return np.asarray(resized, float).clip(min=0)
