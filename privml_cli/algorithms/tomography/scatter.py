"""Scatter, as the detector bins in the shadow of a mask see it."""

import numpy as np
from scipy.ndimage import gaussian_filter


def estimate_scatter(
    counts: np.ndarray, mask: np.ndarray, width: tuple[float, float] = (1, 4)
) -> np.ndarray:
    """s = G * (blocked counts) / G * blocked, for a Gaussian G of `width` views and bins.

    A blocked bin counts scattered photons only, and scatter is smooth, so their local mean stands
    for the scatter on the open rays of `mask`. This is a reconstruction from an abstract.

    Parameters
    ----------
    counts : ndarray of shape (views, bins)
        The photons that each bin counted.
    mask : ndarray of shape (views, bins)
        True for an open ray.
    width : tuple of float, default=(1, 4)
        The deviation of G, in views and in bins.

    Returns
    -------
    ndarray of shape (views, bins)
        The scattered photons in each bin.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import FanBeam, estimate_scatter, ray_mask
    >>> mask = ray_mask(FanBeam.around(16), "ray", 4)
    >>> counts = 50 + 1000 * mask
    >>> np.allclose(estimate_scatter(counts, mask), 50)
    True
    """
    blocked = 1.0 - mask
    total, share = (
        gaussian_filter(values, width, mode=("wrap", "nearest"))
        for values in (blocked * counts, blocked)
    )
    if not share.all():
        raise ValueError("Scatter cannot be estimated where the mask blocks no ray nearby.")
    return total / share
