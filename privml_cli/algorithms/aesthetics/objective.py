"""The terms that need no adversary: errors, ranking, similarity and prior."""

from dataclasses import dataclass

import numpy as np
from torch import Tensor

from privml_cli.algorithms.aesthetics import losses
from privml_cli.algorithms.aesthetics.targets import LabelTensors
from privml_cli.algorithms.shared.training_loop import Terms

#: Kong's pairs differ by a fifth of the rating scale. The margin is in deviations of the score.
LEAST_GAP, MARGIN = 0.2, 0.5


@dataclass(frozen=True)
class LossWeights:
    attribute: float
    ranking: float
    hinge: float
    similarity: float
    prior: float
    adversarial: float
    reconstruction: float


class Supervision:
    def __init__(self, labels: LabelTensors, weights: LossWeights) -> None:
        self.labels, self.weights = labels, weights
        if weights.prior:
            unit = labels.unit.where(labels.known > 0, np.nan).cpu().numpy()
            self.correlations = labels.unit.new_tensor(
                losses.prior_weights(unit[:, 0], unit[:, 1:])
            )

    def terms(self, rows: Tensor, outputs: Tensor, predicted: Tensor) -> Terms:
        """Each term that is switched on, times its weight."""
        labels, weights = self.labels, self.weights
        target, unit, known = labels.standard[rows], labels.unit[rows], labels.known[rows]
        score, scored = predicted[:, 0], known[:, 0]
        terms = {"score": losses.masked_mse(score, target[:, 0], scored)}
        if weights.attribute:
            terms["attribute"] = weights.attribute * self._error(outputs, target, unit, known)
        if weights.ranking:
            terms["ranking"] = weights.ranking * losses.ranking_loss(score, target[:, 0], scored)
        if weights.hinge:
            loss = losses.hinge_loss(score, unit[:, 0], scored, MARGIN, LEAST_GAP)
            terms["hinge"] = weights.hinge * loss
        if weights.similarity:
            annotated = known[:, 1:].amin(dim=1)
            loss = losses.similarity_loss(predicted[:, 1:], target[:, 1:], annotated)
            terms["similarity"] = weights.similarity * loss
        if weights.prior:
            rating = score * labels.deviation[0] + labels.mean[0]
            both = known[:, 1:] * known[:, :1]
            loss = losses.prior_loss(rating, unit[:, 0], unit[:, 1:], both, self.correlations)
            terms["prior"] = weights.prior * loss
        return terms

    def _error(self, outputs: Tensor, target: Tensor, unit: Tensor, known: Tensor) -> Tensor:
        """The numeric attributes' squared error, plus the binary ones' cross-entropy."""
        labels = self.labels
        if not labels.has_binary:
            return losses.masked_mse(outputs[:, 1:], target[:, 1:], known[:, 1:])
        binary = known * labels.binary
        numeric = losses.masked_mse(outputs[:, 1:], target[:, 1:], (known - binary)[:, 1:])
        return numeric + losses.masked_cross_entropy(labels.logits(outputs), unit, binary)
