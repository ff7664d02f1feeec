"""Rebuilds an image from line integrals. `A` is a `Projector`, or any non-negative matrix."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator

from privml_cli.algorithms.tomography.solvers import (
    LSQR_STEPS,
    PRIMAL_DUAL_STEPS,
    least_squares,
    total_variation,
)


class LeastSquaresCT(BaseEstimator):
    """Minimises ‖A x − b‖², by steps of LSQR from zero.

    Parameters
    ----------
    steps : int, default=100
        The number of steps.

    Attributes
    ----------
    image_ : ndarray of shape (pixels, pixels)
        x, as a square.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import FanBeam, LeastSquaresCT, Projector
    >>> A, square = Projector(FanBeam.around(16)), np.pad(np.ones((6, 6)), 5)
    >>> model = LeastSquaresCT().fit(A, A @ square.ravel())
    >>> np.allclose(model.image_, square, atol=0.02)
    True
    """

    def __init__(self, steps: int = LSQR_STEPS) -> None:
        self.steps = steps

    def fit(self, A: Any, b: np.ndarray) -> Self:
        self.image_ = least_squares(A, b, self.steps)
        return self


class TotalVariationCT(BaseEstimator):
    """Minimises ‖A x − b‖²/2 + weight Σ_j ‖(∇x)_j‖ over x ≥ 0, with forward differences.

    This is a reconstruction: the thesis's own solver is not known.

    Parameters
    ----------
    weight : float or None, default=None
        By default the number of rays over 5,000, about the best for a phantom of 32 to 256 pixels a
        side.
    steps : int, default=400
        The number of primal-dual steps, from zero.

    Attributes
    ----------
    image_ : ndarray of shape (pixels, pixels)
        x, as a square.
    objective_ : float
        The objective's value there.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import FanBeam, Projector, TotalVariationCT, ray_mask
    >>> beam, square = FanBeam.around(16), np.pad(np.ones((6, 6)), 5)
    >>> A = Projector(beam, ray_mask(beam, "shifted", 4))
    >>> model = TotalVariationCT().fit(A, A @ square.ravel())
    >>> np.allclose(model.image_, square, atol=0.02)
    True
    """

    def __init__(self, weight: float | None = None, steps: int = PRIMAL_DUAL_STEPS) -> None:
        self.weight = weight
        self.steps = steps

    def fit(self, A: Any, b: np.ndarray) -> Self:
        found = total_variation(A, b, self.weight, self.steps)
        self.image_, self.objective_ = found.image, found.objective
        return self
