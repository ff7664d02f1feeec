"""Maps a learner's scores to answers by a slope and an offset, fitted on left-out rows."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from privml_cli.algorithms.ensemble.problem import Targets

LEAST_PROBABILITY = 1e-4


def softmax(scores: np.ndarray) -> np.ndarray:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return odds / odds.sum(axis=-1, keepdims=True)


@dataclass(frozen=True)
class Calibration:
    """slope · x + offset for numbers. For classes its softmax, and x may be log probabilities."""

    slope: float
    offset: np.ndarray
    takes_logarithms: bool = False

    def __call__(self, scores: np.ndarray) -> np.ndarray:
        if self.takes_logarithms:
            scores = np.log(scores + LEAST_PROBABILITY)
        mapped = self.slope * scores + self.offset
        return softmax(mapped) if len(self.offset) > 1 else mapped


def calibrate(answers: np.ndarray, targets: Targets, pull: float) -> Calibration:
    """Corrects answers that are too bold or too timid. `pull` rows' weight holds the slope at 1."""
    share = pull / targets.evidence(answers)
    if targets.has_classes:
        slope, offset = _temperature(np.log(answers + LEAST_PROBABILITY), targets, share)
        return Calibration(slope, offset, takes_logarithms=True)
    weights, centre = targets.weights, targets.weights @ answers / len(answers)
    spread = weights @ np.square(answers - centre)[:, 0]
    fitted = weights @ ((answers - centre) * targets.Y)[:, 0] / spread if spread > 1e-20 else 1.0
    slope = float(max(0.0, (fitted + share) / (1 + share)))
    return Calibration(slope, targets.mean - slope * centre)


def link(scores: np.ndarray, targets: Targets) -> Calibration:
    """Turns least-squares scores for classes into probabilities."""
    return Calibration(*_temperature(scores, targets, 0.0))


def _temperature(scores: np.ndarray, targets: Targets, pull: float) -> tuple[float, np.ndarray]:
    """The least log loss. Half a row more of each class keeps it finite where classes separate."""
    rows, classes = scores.shape
    weights, centre = targets.weights / rows, scores.mean(axis=0)
    scores = scores - centre
    Y = weights[:, None] * (rows * targets.Y + 0.5) / (rows + 0.5 * classes)
    unit = np.sqrt(np.mean(scores**2)) + 1e-6
    scores, shares = scores / unit, Y.sum(axis=0)
    start = softmax(unit * scores + np.log(shares))
    pull *= weights @ (np.sum(start * scores**2, axis=1) - np.sum(start * scores, axis=1) ** 2)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        answers, away = softmax(point[0] * scores + point[1:]), point[0] - unit
        excess = weights[:, None] * answers - Y
        gradient = np.append(np.vdot(excess, scores) + pull * away, excess.sum(axis=0))
        return pull * away**2 / 2 - np.vdot(Y, np.log(answers + 1e-300)), gradient

    bounds = [(0, None)] + [(None, None)] * classes
    best = minimize(loss, np.append(unit, np.log(shares)), jac=True, bounds=bounds).x
    return float(best[0] / unit), best[1:] - best[0] / unit * centre
