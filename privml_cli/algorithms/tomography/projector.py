"""The system matrix of a scan, applied without being stored.

A steep ray meets at most two neighbouring pixels in each row, and a shallow ray does the same in
the transposed image. Both images lie in one padded, flat array. A ray's place in that array is a
fixed-point number, so one integer addition takes it to the next row, and the fraction tells how
its length there divides between the two pixels. The inner loops have no branches.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse.linalg import LinearOperator

from privml_cli.algorithms.tomography.geometry import FanBeam
from privml_cli.compiling import njit

PAD = 2
BITS = 36
ONE = 1 << BITS
#: Larger grids would overflow the 63 - BITS bits that are left for a pixel's index.
MAX_PIXELS = 8000


class Paths(NamedTuple):
    """For each ray: its course through the flat array, in units of 1 / ONE pixels."""

    start: np.ndarray  #: the left end of what it covers in its first row
    stride: np.ndarray  #: from one row to the next
    width: np.ndarray  #: of what it covers in a row
    rows: np.ndarray
    length: np.ndarray  #: within one row, in the beam's unit


class Projector(LinearOperator):
    """A[i, j] is the length of ray i inside pixel j, as in Siddon's method.

    `A @ image.ravel()` projects and `A.T @ rays` back-projects. The rows are the rays of `mask`,
    view by view. The matrix is never stored.

    Parameters
    ----------
    beam : FanBeam
        The scanner.
    mask : ndarray of shape (views, bins) or None, default=None
        The rays to keep; by default all.
    pixels : int or None, default=None
        Divides the beam's square into another number of pixels a side.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import FanBeam, Projector
    >>> A = Projector(FanBeam.around(16))
    >>> A.shape
    (1080, 256)
    >>> rays = A @ np.ones(256)
    >>> (A.T @ rays).shape
    (256,)
    """

    def __init__(
        self, beam: FanBeam, mask: np.ndarray | None = None, pixels: int | None = None
    ) -> None:
        self.beam, self.pixels = beam, pixels or beam.size
        self.mask = np.ones(beam.shape, bool) if mask is None else np.asarray(mask, bool)
        if self.mask.shape != beam.shape:
            raise ValueError(f"The mask must have the shape {beam.shape}, views by bins.")
        if not 0 < self.pixels <= MAX_PIXELS:
            raise ValueError(f"The grid must have from 1 to {MAX_PIXELS} pixels a side.")
        self._paths = _paths(*beam.lines(self.mask), self.pixels, beam.size / self.pixels)
        super().__init__(float, (len(self._paths.rows), self.pixels**2))

    def _matvec(self, image: np.ndarray) -> np.ndarray:
        planes, image = self._planes(), image.reshape(self.pixels, self.pixels)
        planes[0, :, PAD:-PAD], planes[1, :, PAD:-PAD] = image, image.T
        return _project(planes.ravel(), *self._paths)

    def _rmatvec(self, rays: np.ndarray) -> np.ndarray:
        planes = self._planes()
        _back_project(planes.ravel(), np.ascontiguousarray(rays.ravel(), float), *self._paths)
        return (planes[0, :, PAD:-PAD] + planes[1, :, PAD:-PAD].T).ravel()

    def _planes(self) -> np.ndarray:
        return np.zeros((2, self.pixels, self.pixels + 2 * PAD))


def _paths(source: np.ndarray, direction: np.ndarray, n: int, pixel: float) -> Paths:
    """Each line as column = left + slope row, in the plane where it is steep."""
    column, row = n / 2 + source.real / pixel, n / 2 - source.imag / pixel
    right, down = direction.real, -direction.imag
    shallow = abs(right) > abs(down)
    slope = np.where(shallow, down, right) / np.where(shallow, right, down)
    left = np.where(shallow, row - slope * column, column - slope * row) + slope.clip(max=0)
    # A row counts if the ray's left end there is between -1 and n: the padding takes the rest.
    ends = (np.array([[-1], [n]]) - left) / np.where(slope == 0, 1e-100, slope)
    first, stop = np.ceil(np.clip([ends.min(axis=0), ends.max(axis=0)], 0, n)).astype(np.int64)
    step, line = np.rint(slope * ONE).astype(np.int64), (n + 2 * PAD) * ONE
    entry = np.rint((PAD + (left + slope * first).clip(-1, n)) * ONE).astype(np.int64)
    return Paths(
        start=(shallow * n + first) * line + entry,
        stride=line + step,
        width=abs(step).clip(min=1),
        rows=stop - first,
        length=pixel * np.sqrt(1 + slope**2),
    )


@njit(cache=True, nogil=True, fastmath={"contract"})
def _project(
    planes: np.ndarray,
    start: np.ndarray,
    stride: np.ndarray,
    width: np.ndarray,
    rows: np.ndarray,
    length: np.ndarray,
) -> np.ndarray:
    rays, beside = np.empty(len(start)), planes[1:]
    for ray in range(len(start)):
        at, step, room = start[ray], stride[ray], ONE - width[ray]
        whole, total = float(width[ray]), 0.0
        for _ in range(rows[ray]):
            pixel, spill = np.uint64(at >> BITS), max((at & (ONE - 1)) - room, 0)
            total += (whole - spill) * planes[pixel] + spill * beside[pixel]
            at += step
        rays[ray] = length[ray] * total / whole
    return rays


@njit(cache=True, nogil=True, fastmath={"contract"})
def _back_project(
    planes: np.ndarray,
    rays: np.ndarray,
    start: np.ndarray,
    stride: np.ndarray,
    width: np.ndarray,
    rows: np.ndarray,
    length: np.ndarray,
) -> None:
    for ray in range(len(start)):
        at, step, room = start[ray], stride[ray], ONE - width[ray]
        whole = rays[ray] * length[ray]
        rate = whole / width[ray]
        for _ in range(rows[ray]):
            pixel, spilt = np.uint64(at >> BITS), rate * max((at & (ONE - 1)) - room, 0)
            planes[pixel] += whole - spilt
            planes[pixel + np.uint64(1)] += spilt
            at += step
