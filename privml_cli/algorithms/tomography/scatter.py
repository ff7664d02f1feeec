"""Scatter, as the detector bins in the shadow of a mask see it."""

import numpy as np
from scipy.ndimage import gaussian_filter


def estimate_scatter(
    counts: np.ndarray, mask: np.ndarray, width: tuple[float, float] = (1, 4)
) -> np.ndarray:
    """s = G * (blocked counts) / G * blocked, for a Gaussian G of `width` views and bins.

    A blocked bin counts scattered photons only, and scatter is smooth, so their local mean stands
    for the scatter on the open rays of `mask`. This is a reconstruction from an abstract.
    """
    blocked = 1.0 - mask
    total, share = (
        gaussian_filter(values, width, mode=("wrap", "nearest"))
        for values in (blocked * counts, blocked)
    )
    if not share.all():
        raise ValueError("Scatter cannot be estimated where the mask blocks no ray nearby.")
    return total / share
