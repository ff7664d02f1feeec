"""Least squares and total variation for a square image, as functions."""

from dataclasses import dataclass
from math import isqrt
from typing import Any

import numpy as np
from scipy.sparse.linalg import LinearOperator, aslinearoperator, lsqr

from privml_cli.algorithms.tomography.geometry import STANDARD_SIZE

RAYS_PER_WEIGHT = 5000
LSQR_STEPS, PRIMAL_DUAL_STEPS = 100, 400


@dataclass(frozen=True)
class Reconstruction:
    image: np.ndarray
    objective: float


def least_squares(A: Any, b: np.ndarray, steps: int) -> np.ndarray:
    """The image of `LeastSquaresCT`."""
    A, b, size = _checked(A, b)
    return lsqr(A, b, atol=0, btol=0, iter_lim=steps)[0].reshape(size, size)


def total_variation(A: Any, b: np.ndarray, weight: float | None, steps: int) -> Reconstruction:
    """The image of `TotalVariationCT`, and its objective."""
    A, b, _ = _checked(A, b)
    weight = len(b) / RAYS_PER_WEIGHT if weight is None else weight
    if not 0 <= weight < np.inf:
        raise ValueError(f"The weight must be 0 or more, not {weight}.")
    image = chambolle_pock(A, b, weight, steps)
    residual, variation = A.matvec(image.ravel()) - b, np.hypot(*gradient(image)).sum()
    return Reconstruction(image, float(residual @ residual / 2 + weight * variation))


def chambolle_pock(A: LinearOperator, b: np.ndarray, weight: float, steps: int) -> np.ndarray:
    """The primal-dual method, preconditioned by the row and column sums of [A; balance grad]."""
    size = isqrt(A.shape[1])
    balance = 8 * size / STANDARD_SIZE  # grows as the column sums of A do
    sigma = 1 / A.matvec(np.ones(A.shape[1])).clip(min=1e-12)
    tau = 1 / (A.rmatvec(np.ones(len(b))).reshape(size, size) + 4 * balance)
    x = ahead = np.zeros((size, size))
    p, q = np.zeros(len(b)), np.zeros((2, size, size))
    for _ in range(steps):
        p = (p + sigma * (A.matvec(ahead.ravel()) - b)) / (1 + sigma)
        q += gradient(balance / 2 * ahead)
        q *= weight / np.sqrt(q[0] ** 2 + q[1] ** 2).clip(min=max(weight, 1e-100))
        moved = (x - tau * (A.rmatvec(p).reshape(size, size) - divergence(q))).clip(min=0)
        x, ahead = moved, 2 * moved - x
    return x


def gradient(image: np.ndarray) -> np.ndarray:
    """The differences to the pixel below and to the right; zero at the far edges."""
    field = np.zeros((2, *image.shape))
    np.subtract(image[1:], image[:-1], out=field[0, :-1])
    np.subtract(image[:, 1:], image[:, :-1], out=field[1, :, :-1])
    return field


def divergence(field: np.ndarray) -> np.ndarray:
    """Minus the transpose of `gradient`, for a field that is zero at the far edges."""
    image = field[0] + field[1]
    image[1:] -= field[0, :-1]
    image[:, 1:] -= field[1, :, :-1]
    return image


def _checked(A: Any, b: np.ndarray) -> tuple[LinearOperator, np.ndarray, int]:
    A, b = aslinearoperator(A), np.asarray(b, float).ravel()
    size = isqrt(A.shape[1])
    if size**2 != A.shape[1]:
        raise ValueError(f"A has {A.shape[1]} columns, which are not the pixels of a square.")
    if len(b) != A.shape[0] or not np.isfinite(b).all():
        raise ValueError(f"b must hold a finite number for each of the {A.shape[0]} rays.")
    return A, b, size
