"""Compares an under-sampled system matrix with the full one, through their singular vectors."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from pydantic import Field

from privml_cli.algorithms.tomography.geometry import FanBeam
from privml_cli.algorithms.tomography.projector import Projector
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.tomography import relative_error
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.regularized.scanning import Scanning, resampled

#: Of the largest singular value: smaller ones count as zero, and closer ones as equal.
RESOLUTION = 1e-6


@dataclass(frozen=True)
class Spectrum:
    """The singular values, largest first, and the right singular vector of each that is not 0."""

    values: np.ndarray
    vectors: np.ndarray

    @classmethod
    def of(cls, A: np.ndarray) -> "Spectrum":
        """From the smaller of the two Gram matrices."""
        is_tall = len(A) >= A.shape[1]
        squares, basis = np.linalg.eigh(A.T @ A if is_tall else A @ A.T)
        kept = np.flatnonzero(squares > RESOLUTION**2 * squares[-1])[::-1]
        values = np.sqrt(squares[kept])
        vectors = basis[:, kept] if is_tall else A.T @ basis[:, kept] / values
        return cls(np.pad(values, (0, A.shape[1] - len(values))), vectors)

    def leading(self, count: int) -> np.ndarray:
        """The first vectors, and any that tie with the last: a scanner's symmetry makes ties."""
        least = self.values[count - 1] - RESOLUTION * self.values[0]
        return self.vectors[:, : np.count_nonzero(self.values >= least)]


class CtOperator(Scanning):
    """With A the full matrix and B its kept rows times sqrt(ratio); no estimator is used.

    `spectrum_gap` is the relative distance between their singular values. `vector_overlap` is the
    share of the span of A's leading right singular vectors that lies in the span of B's. `unseen`
    is the relative size of the slice's part in the null space of B.
    """

    size: int = Field(32, ge=8, le=64, description="pixels a side; the matrices are dense")
    leading: float = Field(0.1, gt=0, le=1, description="the share of vectors that are compared")

    def describe(self, data: Dataset) -> str:
        return f"{self.layout()} The leading {self.leading:.0%} of the vectors are compared."

    def run(self, data: Dataset, task: Task) -> Outcome:
        A, full = _full_scan(self.beam)
        kept = Spectrum.of(np.sqrt(self.ratio) * A[self.open_rays(task.rng(task.split)).ravel()])
        count = max(round(self.leading * self.size**2), 1)
        cosines = full.leading(count).T @ kept.leading(count)
        image = resampled(data.X, self.size).ravel()
        outcome = Outcome()
        outcome.add("spectrum_gap", relative_error(full.values, kept.values))
        outcome.add("vector_overlap", np.sum(cosines**2) / len(cosines))
        outcome.add("unseen", relative_error(image, kept.vectors @ (image @ kept.vectors)))
        if task.split == "draw-0":
            outcome.artifacts = {"full": full.values, "kept": kept.values, "cosines": cosines}
        return outcome


@lru_cache(maxsize=1)
def _full_scan(beam: FanBeam) -> tuple[np.ndarray, Spectrum]:
    A = np.ascontiguousarray(Projector(beam) @ np.eye(beam.size**2))
    return A, Spectrum.of(A)
