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
    """min_x |A x - b|^2, by `steps` steps of LSQR from zero. `image_` is x as a square."""

    def __init__(self, steps: int = LSQR_STEPS) -> None:
        self.steps = steps

    def fit(self, A: Any, b: np.ndarray) -> Self:
        self.image_ = least_squares(A, b, self.steps)
        return self


class TotalVariationCT(BaseEstimator):
    """min_{x >= 0} |A x - b|^2 / 2 + weight sum_j |(grad x)_j|, with forward differences.

    The solver takes `steps` steps from zero. The default weight is the number of rays over 5,000,
    about the best for a phantom of 32 to 256 pixels a side. `image_` is x as a square, and
    `objective_` its value. This is a reconstruction: the thesis's own solver is not known.
    """

    def __init__(self, weight: float | None = None, steps: int = PRIMAL_DUAL_STEPS) -> None:
        self.weight = weight
        self.steps = steps

    def fit(self, A: Any, b: np.ndarray) -> Self:
        found = total_variation(A, b, self.weight, self.steps)
        self.image_, self.objective_ = found.image, found.objective
        return self
