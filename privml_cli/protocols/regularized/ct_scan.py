"""Simulates an under-sampled scan of a slice, and scores the image that a method rebuilds."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import scipy  # ndimage loads at its first use
from pydantic import Field

from privml_cli.algorithms.tomography.geometry import STANDARD_SIZE
from privml_cli.algorithms.tomography.projector import Projector
from privml_cli.algorithms.tomography.scatter import estimate_scatter
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.slices import Slice
from privml_cli.metrics.tomography import relative_error
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.scanning import Scanning, resampled, slice_of

WATER_PER_MM = 0.02
#: In views and bins at the standard size: how far scatter spreads, and its estimate reaches.
SCATTER_SPREAD, ESTIMATE_REACH = np.array([2, 25]), np.array([1, 4])
CENTRAL_BINS = 20


@dataclass(frozen=True)
class Scan:
    truth: np.ndarray
    projector: Projector
    rays: np.ndarray  #: the measured line integral of each open ray
    scatter_error: float | None = None


class CtScan(Scanning):
    """Calls `fit(A, b)` with a `Projector` and the open rays' line integrals, and reads `image_`.

    The scan is simulated on a grid `refine` times finer than A's, with as many lines through each
    bin, so no method is given the matrix that made its data. `refine: 1` and `photons: 0` give
    b = A x.
    """

    refine: int = Field(4, ge=1, le=7)
    photons: int = Field(1_000_000, ge=0, le=10**12, description="sent along a ray; 0 for no noise")
    scatter: Literal["none", "kept", "removed"] = "none"

    def splits(self, data: Dataset) -> list[str]:
        if self.scatter == "removed" and self.ratio == 1:
            raise InputError("Scatter is estimated from blocked rays, so the ratio must exceed 1.")
        return super().splits(data)

    def describe(self, data: Dataset) -> str:
        grid = f"a grid {self.refine} times finer" if self.refine > 1 else "the same grid"
        noise = f"Poisson noise at {self.photons:,} photons a ray" if self.photons else "no noise"
        return f"{self.layout()} Simulated on {grid}, with {noise}."

    def run(self, data: Dataset, task: Task) -> Outcome:
        scan, model = self.scan(slice_of(data), task.rng(task.split)), task.build()
        model.fit(scan.projector, scan.rays)
        image, outcome = np.reshape(model.image_, scan.truth.shape), Outcome()
        for scorer in task.metrics:
            if scorer.function:
                outcome.add(scorer.id, scorer(scan.truth.ravel(), image.ravel()))
        if scan.scatter_error is not None:
            outcome.add("scatter_error", scan.scatter_error)
        if task.split == "draw-0":
            outcome.artifacts = {"truth": scan.truth.astype("f4"), "image": image.astype("f4")}
        return outcome

    def scan(self, subject: Slice, rng: np.random.Generator) -> Scan:
        mask = self.open_rays(rng)
        fine = resampled(subject.attenuation, self.size * self.refine)
        water = WATER_PER_MM * subject.width_mm / self.size
        traced = mask if self.scatter == "none" else np.ones_like(mask)
        primary = np.zeros(mask.shape)
        primary[traced] = np.exp(-water * self._line_integrals(fine, traced))
        scatter = np.zeros(mask.shape) if self.scatter == "none" else self._scatter(primary, mask)
        counted, error = mask * primary + scatter, None
        if self.photons:
            counted = rng.poisson(self.photons * counted) / self.photons
        if self.scatter == "removed":
            reach = ESTIMATE_REACH * self.size / STANDARD_SIZE
            estimate = estimate_scatter(counted, mask, tuple(reach))
            counted, error = counted - estimate, relative_error(scatter[mask], estimate[mask])
        rays = -np.log(counted[mask].clip(min=1 / (self.photons or 1e300))) / water
        return Scan(resampled(fine, self.size), Projector(self.beam, mask), rays, error)

    def _line_integrals(self, fine: np.ndarray, mask: np.ndarray) -> np.ndarray:
        shifts = (np.arange(self.refine) + 0.5) / self.refine - 0.5
        beams = (replace(self.beam, shift=shift) for shift in shifts)
        return np.mean([Projector(b, mask, len(fine)) @ fine.ravel() for b in beams], axis=0)

    def _scatter(self, primary: np.ndarray, mask: np.ndarray) -> np.ndarray:
        """A wide blur of what the open rays lose, at 2 / ratio of the primary in the centre."""
        scale = self.size / STANDARD_SIZE
        lost = mask * primary * -np.log(primary)
        spread = scipy.ndimage.gaussian_filter(
            lost, SCATTER_SPREAD * scale, mode=("wrap", "constant")
        )
        off_centre = abs(np.arange(self.beam.bins) - (self.beam.bins - 1) / 2)
        share = (spread / primary)[:, off_centre <= CENTRAL_BINS * scale / 2]
        return spread * 2 / self.ratio / np.median(share)
