"""Labels (the score, then the attributes) as rated, on the scale 0..1, and standardised."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from scipy.special import expit, logit
from torch import Tensor

from privml_cli.algorithms.shared.privileged import moments


@dataclass(frozen=True)
class RatingScale:
    """For each column: what maps to 0 and to 1, the moments after that, and whether it is binary.

    A network's output is a standardised label. For a binary attribute it shifts the log-odds
    instead, in units such that a small output still means the same.
    """

    low: np.ndarray
    high: np.ndarray
    mean: np.ndarray
    deviation: np.ndarray
    binary: np.ndarray

    @classmethod
    def of(cls, labels: np.ndarray) -> Self:
        """Ratings within 0..1 stay as they are. An attribute with just two values is binary."""
        values = [np.unique(column[~np.isnan(column)]) for column in labels.T]
        binary = np.array([place > 0 and len(seen) == 2 for place, seen in enumerate(values)])
        low, high = np.array([seen[[0, -1]] if len(seen) else [0, 1] for seen in values], float).T
        stays = ~binary & (low >= 0) & (high <= 1)
        low = np.where(stays, 0, low)
        high = np.where(stays | (high == low), low + 1, high)
        return cls(low, high, *moments((labels - low) / (high - low)), binary)

    @property
    def log_odds(self) -> np.ndarray:
        return logit(np.where(self.binary, self.mean, 0.5))

    def to_unit(self, labels: np.ndarray) -> np.ndarray:
        return (labels - self.low) / (self.high - self.low)

    def to_ratings(self, outputs: np.ndarray) -> np.ndarray:
        """A binary attribute gets its expected value: a probability, if it was rated 0 or 1."""
        numeric = outputs * self.deviation + self.mean
        unit = np.where(self.binary, expit(outputs / self.deviation + self.log_odds), numeric)
        return self.low + unit * (self.high - self.low)


class LabelTensors:
    """The training labels as tensors, with zeros where `known` is zero."""

    def __init__(self, ratings: np.ndarray, scale: RatingScale, device: torch.device) -> None:
        def tensor(values: np.ndarray) -> Tensor:
            return torch.tensor(values, dtype=torch.float32, device=device)

        unit = tensor(scale.to_unit(ratings))
        self.mean, self.deviation = tensor(scale.mean), tensor(scale.deviation)
        self.binary, self.log_odds = tensor(scale.binary), tensor(scale.log_odds)
        self.has_binary = bool(scale.binary.any())
        self.known = (~unit.isnan()).float()
        self.unit = unit.nan_to_num()
        self.standard = ((unit - self.mean) / self.deviation).nan_to_num()
        self.complete = self.known.all(dim=1).nonzero()[:, 0]

    def logits(self, outputs: Tensor) -> Tensor:
        return outputs / self.deviation + self.log_odds

    def predicted(self, outputs: Tensor) -> Tensor:
        """The standardised labels that a network's outputs stand for."""
        if not self.has_binary:
            return outputs
        chance = self.logits(outputs).sigmoid()
        return outputs.lerp((chance - self.mean) / self.deviation, self.binary)
