"""Scores of one predicted value or class a row."""

import numpy as np
import scipy  # stats loads at its first use


def pearson(truth: np.ndarray, prediction: np.ndarray) -> float:
    """Pearson's correlation; 0 if either side is constant."""
    if np.ptp(truth) == 0 or np.ptp(prediction) == 0:
        return 0.0
    a, b = (np.asarray(side, float) - np.mean(side, dtype=float) for side in (truth, prediction))
    return float(a @ b / np.sqrt((a @ a) * (b @ b)))


def srcc(truth: np.ndarray, prediction: np.ndarray) -> float:
    """Spearman's rank correlation; 0 if either side is constant."""
    return pearson(scipy.stats.rankdata(truth), scipy.stats.rankdata(prediction))


def rmse(truth: np.ndarray, prediction: np.ndarray) -> float:
    return float(np.sqrt(np.mean(np.square(truth - prediction))))


def mae(truth: np.ndarray, prediction: np.ndarray) -> float:
    return float(np.mean(np.abs(truth - prediction)))


def r2(truth: np.ndarray, prediction: np.ndarray) -> float:
    """The share of variance explained; 0 if the truth is constant."""
    return float(1 - rmse(truth, prediction) ** 2 / np.var(truth)) if np.ptp(truth) else 0.0


def accuracy(truth: np.ndarray, prediction: np.ndarray) -> float:
    return float(np.mean(truth == prediction))


def error(truth: np.ndarray, prediction: np.ndarray) -> float:
    return 1 - accuracy(truth, prediction)
