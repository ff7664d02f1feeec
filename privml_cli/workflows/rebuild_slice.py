"""Scans a slice with a share of the rays, and rebuilds it."""

import logging
import math
from dataclasses import dataclass
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image

from privml_cli.algorithms.tomography import solvers
from privml_cli.algorithms.tomography.geometry import MaskKind
from privml_cli.datasets.sets.phantom import phantom
from privml_cli.errors import InputError
from privml_cli.inputs.formats.slices import WHITE, read_slice
from privml_cli.metrics.prediction import rmse
from privml_cli.metrics.tomography import relative_error
from privml_cli.protocols.regularized.ct_scan import CtScan

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class RebuiltSlice:
    attenuation: np.ndarray  #: with air at 0 and water at 1
    rays: int
    error: float  #: relative to the slice
    rmse_hu: float

    def encoded(self, suffix: str) -> bytes:
        """As an `.npy` file of Hounsfield units, or else as a PNG."""
        file = BytesIO()
        if suffix.lower() == ".npy":
            np.save(file, 1000 * (self.attenuation - 1))
        else:
            grey = (255 * self.attenuation / WHITE).round().clip(0, 255)
            Image.fromarray(grey.astype(np.uint8)).save(file, "png")
        return file.getvalue()


def rebuild_slice(
    image: str | PathLike[str] | None = None,
    *,
    mask: MaskKind = "random",
    ratio: int = 8,
    size: int = 128,
    solver: Literal["tv", "ls"] = "tv",
    weight: float | None = None,
    steps: int | None = None,
    photons: int = 1_000_000,
    seed: int = 0,
) -> RebuiltSlice:
    """From one ray in `ratio` through a DICOM slice, an image or by default a phantom."""
    if weight is not None and (solver == "ls" or not math.isfinite(weight)):
        raise InputError(f"--weight {weight:g}: give a finite number, and only with --solver tv.")
    subject = read_slice(Path(image)) if image else phantom()
    log.info("Read a slice of %d pixels, %.0f mm wide.", len(subject.attenuation), subject.width_mm)
    scanner = CtScan(size=size, mask=mask, ratio=ratio, photons=photons)
    scan = scanner.scan(subject, np.random.default_rng(seed))
    A, b = scan.projector, scan.rays
    if solver == "tv":
        rebuilt = solvers.total_variation(A, b, weight, steps or solvers.PRIMAL_DUAL_STEPS).image
    else:
        rebuilt = solvers.least_squares(A, b, steps or solvers.LSQR_STEPS)
    return RebuiltSlice(
        rebuilt, len(b), relative_error(scan.truth, rebuilt), 1000 * rmse(scan.truth, rebuilt)
    )
