"""Where a scanner's rays run, and which of them an under-sampled scan keeps."""

from dataclasses import astuple, dataclass
from typing import Literal

import numpy as np

MaskKind = Literal["view", "ray", "shifted", "random"]
#: The image side for which the defaults of this package are stated.
STANDARD_SIZE = 128


@dataclass(frozen=True)
class FanBeam:
    """A source and a flat detector that circle an image of `size` x `size` unit pixels.

    The image is centred on the origin, with its first row on top. At view v, with the angle
    t = 2 pi v / views, the source is at source (sin t, -cos t), and bin u is centred at

        detector (-sin t, cos t) + (u + shift - (bins - 1) / 2) bin_width (cos t, sin t).

    Parameters
    ----------
    size : int
        The image's side, in pixels. All lengths are in pixels too.
    views : int
        The number of angles.
    bins : int
        The number of detector bins.
    bin_width : float
        The width of one.
    source : float
        The distance from the origin to the source.
    detector : float
        The distance from the origin to the detector.
    shift : float, default=0.0
        How far the detector is moved sideways, in bins.

    Examples
    --------
    >>> from privml_cli.algorithms import FanBeam
    >>> FanBeam.around(128).shape
    (360, 192)
    """

    size: int
    views: int
    bins: int
    bin_width: float
    source: float
    detector: float
    shift: float = 0.0

    def __post_init__(self) -> None:
        if not (np.isfinite(astuple(self)).all() and self.detector >= 0):
            raise ValueError("A beam's measures must be finite, and `detector` 0 or more.")
        if not self.source > self.size / np.sqrt(2):
            raise ValueError("The source would pass through the image. Move it further out.")

    @classmethod
    def around(cls, size: int, views: int | None = None) -> "FanBeam":
        """360 views of 192 bins for 128 pixels a side, and in proportion for other sizes."""
        views = views or round(360 * size / STANDARD_SIZE)
        return cls(size, views, 3 * size // 2, bin_width=2, source=2 * size, detector=2 * size)

    @property
    def shape(self) -> tuple[int, int]:
        """Of a sinogram or a mask."""
        return self.views, self.bins

    def lines(self, mask: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The source and the direction of each ray in `mask`, as complex numbers x + iy."""
        view, u = np.nonzero(mask)
        turn = np.exp(2j * np.pi * np.arange(self.views) / self.views)[view]
        across = (u + self.shift - (self.bins - 1) / 2) * self.bin_width
        return -1j * self.source * turn, (across + 1j * (self.source + self.detector)) * turn


def ray_mask(
    beam: FanBeam, kind: MaskKind, ratio: int, rng: np.random.Generator | int | None = None
) -> np.ndarray:
    """One ray in `ratio`: whole views, fixed bins, bins that move on with each view, or any.

    Parameters
    ----------
    beam : FanBeam
        The scanner.
    kind : {"view", "ray", "shifted", "random"}
        Which rays are kept.
    ratio : int
        One ray in so many is kept.
    rng : Generator, int or None, default=None
        Seeds a random mask.

    Returns
    -------
    ndarray of shape (views, bins)
        True for each ray that is kept.

    Examples
    --------
    >>> from privml_cli.algorithms import FanBeam, ray_mask
    >>> ray_mask(FanBeam.around(4, views=3), "shifted", 3).astype(int).tolist()
    [[1, 0, 0, 1, 0, 0], [0, 0, 1, 0, 0, 1], [0, 1, 0, 0, 1, 0]]
    """
    if not 1 <= ratio <= min(beam.shape):
        raise ValueError(f"The ratio must be from 1 to {min(beam.shape)}, not {ratio}.")
    view, u = np.indices(beam.shape)
    if kind == "random":
        return np.random.default_rng(rng).permutation(view.size).reshape(beam.shape) % ratio == 0
    return {"view": view, "ray": u, "shifted": u + view}[kind] % ratio == 0
