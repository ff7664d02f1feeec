"""Conformal prediction intervals from left-out residuals, in bands of the predicted value."""

import numpy as np

COVERAGE = 0.9
ROWS_A_BAND, MOST_BANDS = 200, 10


def residual_bands(answers: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Three rows: each band's middle answer, and how far below and above it the interval ends."""
    count = int(np.clip(len(truth) // ROWS_A_BAND, 1, MOST_BANDS))
    bands = []
    for rows in np.array_split(np.argsort(answers, kind="stable"), count):
        # Weibull's rule: a new residual falls below the kth of n with chance k/(n + 1).
        tails = [(1 - COVERAGE) / 2, (1 + COVERAGE) / 2]
        low, high = np.quantile(truth[rows] - answers[rows], tails, method="weibull")
        bands.append([answers[rows].mean(), min(low, 0), max(high, 0)])
    return np.array(bands).T


def intervals(answers: np.ndarray, bands: np.ndarray) -> np.ndarray:
    return np.column_stack([answers + np.interp(answers, bands[0], end) for end in bands[1:]])
