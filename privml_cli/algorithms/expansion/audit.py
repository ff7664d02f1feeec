"""What a check of some random automatic labels says about all of them."""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv, expit, log_expit, logit, softmax

LEVEL = 0.95
OFFSETS = np.linspace(-8, 8, 1601)
#: No confidence counts as nearer to 0 or 1 than this, so that no single answer decides the offset.
SUREST = 1e-4


@dataclass(frozen=True)
class Audit:
    """`right` of the `checked` labels were right. `skipped` more were drawn and left unchecked."""

    right: int
    checked: int
    skipped: int = 0

    @property
    def accuracy(self) -> float:
        return self.right / self.checked

    @property
    def interval(self) -> tuple[float, float]:
        """Clopper and Pearson's, which holds the accuracy of all at least 95% of the time.

        People skip the hard items. So those count as wrong for the lower end, and as right for
        the upper.
        """
        drawn = self.checked + self.skipped
        return _least_share(self.right, drawn), 1 - _least_share(self.checked - self.right, drawn)


def _least_share(hits: int, drawn: int) -> float:
    return float(betaincinv(hits, drawn - hits + 1, (1 - LEVEL) / 2)) if hits else 0.0


def confidence_offset(confidence: np.ndarray, is_right: np.ndarray) -> float:
    """The number to add to the confidences' logits: its posterior median, with prior N(0, 1)."""
    logits = logit(confidence.clip(SUREST, 1 - SUREST)) + OFFSETS[:, None]
    fit = log_expit(np.where(is_right, logits, -logits)).sum(axis=1)
    return float(OFFSETS[np.searchsorted(softmax(fit - OFFSETS**2 / 2).cumsum(), 0.5)])


def shifted(confidence: np.ndarray, offset: float) -> np.ndarray:
    """The confidences with `offset` added to their logits. 0 and 1 stay."""
    return expit(logit(confidence.clip(0, 1)) + offset)
