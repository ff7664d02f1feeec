"""How far an image, or a spectrum, is from the true one."""

import numpy as np


def relative_error(truth: np.ndarray, estimate: np.ndarray) -> float:
    """|estimate - truth| / |truth|, over all entries."""
    return float(np.linalg.norm(estimate - truth) / np.linalg.norm(truth))
