"""The loss terms. Masks hold 0 and 1. Discriminators give logits, so -log D is softplus(-logit)."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, softplus

from privml_cli.metrics.prediction import srcc

#: The middle of the rating scale, which parts good from bad.
MIDDLE = 0.5


def masked_mse(predicted: Tensor, target: Tensor, known: Tensor) -> Tensor:
    """Mean squared error over the entries where `known` is 1; zero if there are none."""
    return ((predicted - target).square() * known).sum() / known.sum().clamp(min=1)


def masked_cross_entropy(logits: Tensor, target: Tensor, known: Tensor) -> Tensor:
    """Mean binary cross-entropy over the entries where `known` is 1; zero if there are none."""
    total = binary_cross_entropy_with_logits(logits, target, known, reduction="sum")
    return total / known.sum().clamp(min=1)


def ranking_loss(predicted: Tensor, score: Tensor, known: Tensor) -> Tensor:
    """sum_ij ((y_i - y_j) - (ŷ_i - ŷ_j))² / 2B over the B known rows, without forming the pairs."""
    error = (predicted - score) * known
    return error.square().sum() - error.sum().square() / known.sum().clamp(min=1)


def hinge_loss(
    predicted: Tensor, score: Tensor, known: Tensor, margin: float, least_gap: float
) -> Tensor:
    """Half the mean of max(0, margin - (ŷ_i - ŷ_j)) over known pairs with y_i - y_j ≥ least_gap."""
    pairs = (score[:, None] - score >= least_gap) * known[:, None] * known
    shortfall = (margin - predicted[:, None] + predicted).relu()
    return (shortfall * pairs).sum() / (2 * pairs.sum().clamp(min=1))


def similarity_loss(predicted: Tensor, attributes: Tensor, known: Tensor) -> Tensor:
    """Mean of (d(â_i, â_j) - d(a_i, a_j))² over pairs of known rows; d(a, a') = |a - a'|² / K."""
    gram = (predicted @ predicted.T - attributes @ attributes.T) / attributes.shape[1]
    gaps = gram.diagonal()[:, None] + gram.diagonal() - 2 * gram
    rows = known.sum()
    return known @ gaps.square() @ known / (rows * (rows - 1)).clamp(min=1)


def prior_weights(score: np.ndarray, attributes: np.ndarray) -> np.ndarray:
    """c_k: each attribute's Spearman correlation with the score, over the rows that have both."""
    both = ~np.isnan(attributes) & ~np.isnan(score)[:, None]
    return np.array(
        [
            srcc(score[rows], column[rows]) if rows.any() else 0.0
            for column, rows in zip(attributes.T, both.T, strict=True)
        ]
    )


def prior_loss(
    predicted: Tensor, score: Tensor, attributes: Tensor, known: Tensor, weights: Tensor
) -> Tensor:
    """sum_k |c_k| sum_i t_ik l_ik / sum_i t_ik, with all ratings on the scale 0..1.

    z_ik = [a_ik > 1/2], or its opposite if c_k < 0, and t_ik = [z_ik = [y_i > 1/2]]. With
    p_i = sigmoid(ŷ_i - 1/2), l_ik = z_ik max(0, 1 - 2 p_i) + (1 - z_ik) max(0, 2 p_i - 1). Where
    t_ik = 1, z_ik is the score's own side, so l_ik depends on the row alone.
    """
    is_good = score > MIDDLE
    agree = (((attributes > MIDDLE) ^ (weights < 0)) == is_good[:, None]) * known
    leaning = torch.tanh((predicted - MIDDLE) / 2)  # 2p - 1
    wrong_side = torch.where(is_good, -leaning, leaning).relu()
    return wrong_side @ (agree @ (weights.abs() / agree.sum(dim=0).clamp(min=1)))


def earth_movers_loss(predicted: Tensor, votes: Tensor) -> Tensor:
    """The mean over rows of sqrt(mean_k (CDF_p(k) - CDF_q(k))²)."""
    gaps = (predicted - votes).cumsum(dim=1)
    return torch.linalg.vector_norm(gaps, dim=1).mean() / votes.shape[1] ** 0.5


def fooling_loss(logits: Tensor) -> Tensor:
    """-E log D: small when the discriminator takes these tuples for real."""
    return softplus(-logits).mean()


def discriminator_loss(real: Tensor, *fakes: Tensor) -> Tensor:
    """-E log D(real) - E log(1 - D(fake)), with the same weight for each source of fakes."""
    return fooling_loss(real) + sum(fooling_loss(-fake) for fake in fakes) / len(fakes)
