"""A head of ten ellipses, laid out as Shepp and Logan's, with more contrast in the brain."""

from typing import TYPE_CHECKING

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.slices import Slice

if TYPE_CHECKING:
    from privml_cli.datasets.source import Source

SIDE = 512
#: Attenuation added, half-axes, centre and turn in degrees, in a square from -1 to 1.
ELLIPSES = [
    (2.0, 0.69, 0.92, 0, 0, 0),
    (-1.0, 0.6624, 0.874, 0, -0.0184, 0),
    (-0.4, 0.11, 0.31, 0.22, 0, -18),
    (-0.4, 0.16, 0.41, -0.22, 0, 18),
    (0.2, 0.21, 0.25, 0, 0.35, 0),
    (0.2, 0.046, 0.046, 0, 0.1, 0),
    (0.2, 0.046, 0.046, 0, -0.1, 0),
    (0.2, 0.046, 0.023, -0.08, -0.605, 0),
    (0.2, 0.023, 0.023, 0, -0.606, 0),
    (0.2, 0.023, 0.046, 0.06, -0.605, 0),
]


def phantom() -> Slice:
    axis = (2 * np.arange(SIDE) + 1) / SIDE - 1
    points, image = axis - 1j * axis[:, None], np.zeros((SIDE, SIDE))
    for added, a, b, x, y, turn in ELLIPSES:
        own = (points - complex(x, y)) * np.exp(-1j * np.radians(turn))
        image += added * ((own.real / a) ** 2 + (own.imag / b) ** 2 <= 1)
    return Slice(image, width_mm=240)


def load(source: "Source") -> Dataset:
    head = phantom()
    return Dataset(X=head.attenuation, extras={"width_mm": head.width_mm})
