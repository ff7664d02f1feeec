"""What each learner is given, and what it gives back."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from privml_cli.algorithms.ensemble.design import Inputs
from privml_cli.algorithms.shared.folds import Fold


class Predictor(Protocol):
    def predict(self, inputs: Inputs) -> np.ndarray: ...


@dataclass(frozen=True)
class Member:
    """A fitted learner, and its answer for each training row from a fit that left the row out."""

    predictor: Predictor
    left_out: np.ndarray


@dataclass(frozen=True)
class Targets:
    """`Y` is one column of numbers, or a column of probabilities for each of two or more classes.

    `weights` have mean 1. `units` numbers the groups, which are left out whole.
    """

    Y: np.ndarray
    weights: np.ndarray
    units: np.ndarray | None = None

    @property
    def has_classes(self) -> bool:
        return self.Y.shape[1] > 1

    @property
    def mean(self) -> np.ndarray:
        return self.weights @ self.Y / len(self.Y)

    def take(self, rows: np.ndarray) -> "Targets":
        weights, units = self.weights[rows], None if self.units is None else self.units[rows]
        return Targets(self.Y[rows], weights / weights.mean(), units)

    def with_values(self, Y: np.ndarray) -> "Targets":
        return replace(self, Y=Y)

    def error(self, answers: np.ndarray) -> np.ndarray:
        """The mean squared error, or Brier score, of one set of answers or of each of several."""
        return np.square(answers - self.Y).sum(axis=-1) @ self.weights / len(self.Y) + 1e-20

    def evidence(self, answers: np.ndarray) -> float:
        """How many independent rows the residuals are worth. Those of a group often go together."""
        if self.units is None:
            return len(self.Y)
        residuals = self.weights[:, None] * (self.Y - answers)
        together = sum(np.square(np.bincount(self.units, own)).sum() for own in residuals.T)
        return len(self.Y) / max(1.0, together / (np.square(residuals).sum() + 1e-20))

    def likelihoods(
        self, answers: np.ndarray, prior: np.ndarray | float = 1.0, errors: np.ndarray | None = None
    ) -> np.ndarray:
        """Weights for averaging a learner's settings: each one's error to the power −rows/2.

        The `errors` are by default those of the answers.
        """
        errors = self.error(answers) if errors is None else errors
        weights = prior * (errors.min() / errors) ** (self.evidence(answers[errors.argmin()]) / 2)
        return weights / weights.sum()


@dataclass(frozen=True)
class Problem:
    inputs: Inputs
    targets: Targets
    folds: list[Fold]
    rng: np.random.Generator
    is_rough: bool = False  #: whether fewer trees will do, as for a teacher
