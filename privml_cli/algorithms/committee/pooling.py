"""The weight of each member in the committee's verdict."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

#: Before any label speaks, the weights are equal and have this sum.
TOTAL_WEIGHT = 2.0
EVENNESS = 5.0
LEAST_WEIGHT = 0.02


def member_weights(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """The weights w under which softmax(Σ w_m scores_m) best explains held-out labels."""
    scores, at = scores.astype(float), (np.arange(len(truth)), truth)

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax(np.tensordot(w, scores, 1), axis=1)
        residuals = np.exp(logs)
        residuals[at] -= 1
        uneven, excess = w - w.mean(), w.sum() - TOTAL_WEIGHT
        value = -logs[at].sum() + EVENNESS * uneven @ uneven + excess**2 / 2
        return value, np.tensordot(scores, residuals, 2) + 2 * EVENNESS * uneven + excess

    start = np.full(len(scores), TOTAL_WEIGHT / len(scores))
    return minimize(loss, start, jac=True, bounds=[(LEAST_WEIGHT, None)] * len(start)).x
