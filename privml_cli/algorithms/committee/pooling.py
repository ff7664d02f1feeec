"""From the members' scores to probabilities that agree with the classes' sizes."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

#: Before any label speaks, the weights are equal and have this sum.
TOTAL_WEIGHT = 2.0
EVENNESS = 5.0
LEAST_WEIGHT = 0.02
#: Predicted class sizes are more even than true ones, by about this factor in their logarithms.
FLATTENING = 1.8
BALANCING_STEPS = 20


@dataclass(frozen=True)
class ClassShares:
    """The share of each class among the unlabelled items, and how firmly to hold to it (0 to 1)."""

    shares: np.ndarray
    firmness: float

    def probabilities(self, logits: np.ndarray, unlabelled: np.ndarray) -> np.ndarray:
        """The softmax, with each class scaled towards its share by relaxed Sinkhorn steps."""
        odds = softmax(logits.astype(float), axis=1)
        pool, scale = odds[unlabelled], np.ones(len(self.shares))
        for _ in range(BALANCING_STEPS):
            mass = (1 / (pool @ scale)) @ pool / len(pool)
            scale = (self.shares / mass) ** self.firmness
        return odds * scale / (odds @ scale)[:, None]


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


def estimate_shares(probabilities: np.ndarray, labels_per_class: np.ndarray) -> ClassShares:
    """The labelled items' shares, unless the predictions depart from them by more than chance.

    A class's predicted log share varies by about (1 − mean confidence) / (its labels) with the
    choice of those labels. Only the spread beyond that is believed (empirical Bayes).
    """
    given = np.log(labels_per_class)
    departure = np.log(probabilities.mean(axis=0)) - given
    departure -= departure.mean()
    noise = max(1 - probabilities.max(axis=1).mean(), 1e-6) / labels_per_class
    signal = max(departure.var(ddof=1) - noise.mean(), 0)
    belief = signal / (signal + noise)
    return ClassShares(softmax(given + FLATTENING * belief * departure), 0.95 - 0.3 * belief.mean())
