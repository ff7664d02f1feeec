"""GMLR, LSEP and CRPC as torch losses, each with the rule that reads its network's outputs.

Ranks r have a row an item and a column a label: 0 is absent, larger is more significant, and ties
are allowed. y = [r > 0], and B = {(u, v): r_u > r_v} holds an item's ordered pairs.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from privml_cli.algorithms.ranking.normal import log_phi

#: Within these bounds no value or gradient overflows float32.
MAX_OUTPUT, MAX_LOG_VARIANCE = 1e6, 20.0


@dataclass(frozen=True)
class Ranking:
    """What a network says of each item (row) and label (column)."""

    ranks: np.ndarray  #: 0 for an absent label; otherwise positive, and in the order of `scores`
    scores: np.ndarray  #: the significance, on the method's own scale
    thresholds: np.ndarray  #: what a score must reach for its label to be present
    deviations: np.ndarray | None = None  #: GMLR's σ

    @property
    def arrays(self) -> dict[str, np.ndarray]:
        return {name: array for name, array in vars(self).items() if array is not None}

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(**{k: np.concatenate([p.arrays[k] for p in parts]) for k in parts[0].arrays})


class RankingLoss(nn.Module, ABC):
    """`loss(outputs, ranks)` for a network with `loss.width(labels)` outputs.

    A strong loss learns the order of the present labels. A weak one sees only y.
    """

    def __init__(self, strong: bool = True) -> None:
        super().__init__()
        self.strong = strong

    def forward(self, outputs: Tensor, ranks: Tensor) -> Tensor:
        return torch.stack(list(self.terms(outputs, ranks).values())).sum()

    def terms(self, outputs: Tensor, ranks: Tensor) -> dict[str, Tensor]:
        """The loss's summands, by name."""
        if ranks.ndim != 2 or outputs.shape != (len(ranks), self.width(ranks.shape[1])):
            raise ValueError(
                f"Ranks of shape (items, labels) need outputs of shape (items, width(labels)), "
                f"but the shapes are {tuple(ranks.shape)} and {tuple(outputs.shape)}."
            )
        outputs = _bounded(outputs)
        return self._terms(outputs, (ranks if self.strong else ranks > 0).to(outputs.dtype))

    def decode(self, outputs: Tensor) -> Ranking:
        """The labels and their order, as arrays."""
        return self._decode(_bounded(outputs.detach()).cpu())

    @staticmethod
    @abstractmethod
    def width(labels: int) -> int:
        """How many outputs the network needs."""

    @abstractmethod
    def _terms(self, outputs: Tensor, ranks: Tensor) -> dict[str, Tensor]: ...

    @abstractmethod
    def _decode(self, outputs: Tensor) -> Ranking: ...


class GMLRLoss(RankingLoss):
    """GaussianMLR. The outputs are each label's μ, and then each label's log σ².

        L = -mean_k log Φ((2 y_k - 1) μ_k / σ_k) - mean_B log Φ((μ_u - μ_v) / √(σ_u² + σ_v²))

    Both means are over the whole batch. A label is present if μ > 0.

    Parameters
    ----------
    strong : bool, default=True
        Whether the order of the present labels is learned, or only their presence.

    Examples
    --------
    >>> import torch
    >>> from privml_cli.algorithms import GMLRLoss
    >>> loss, ranks = GMLRLoss(), torch.tensor([[2, 1, 0]])
    >>> outputs = torch.zeros(1, loss.width(labels=3), requires_grad=True)
    >>> loss(outputs, ranks).backward()
    >>> loss.decode(outputs - outputs.grad).scores.argsort().tolist()
    [[2, 1, 0]]
    """

    @staticmethod
    def width(labels: int) -> int:
        return 2 * labels

    def _terms(self, outputs: Tensor, ranks: Tensor) -> dict[str, Tensor]:
        mean, variance = self._moments(outputs)
        is_present = ranks.flatten() > 0
        sides = mean.where(ranks > 0, -mean) * variance.rsqrt()
        # Only a present label can lead a pair. An accelerator would stall to find out which are.
        leaders = torch.arange(ranks.numel(), device=ranks.device)
        leaders = leaders[is_present] if ranks.is_cpu else leaders
        items = leaders // ranks.shape[1]

        def paired(values: Tensor) -> tuple[Tensor, Tensor]:
            """Each leader's value, and those of all labels of its item."""
            return values.flatten().index_select(0, leaders)[:, None], values.index_select(0, items)

        ordered = torch.sub(*paired(ranks)).sign_().clamp_(min=0)
        gaps = torch.sub(*paired(mean)) * torch.add(*paired(variance)).rsqrt()
        return {
            "classification": -log_phi(sides).mean(),
            "ranking": -(log_phi(gaps * ordered) * ordered).sum() / ordered.sum().clamp(min=1),
        }

    def _decode(self, outputs: Tensor) -> Ranking:
        mean, variance = (moment.numpy() for moment in self._moments(outputs))
        return Ranking(np.maximum(mean, 0), mean, np.zeros_like(mean), np.sqrt(variance))

    @staticmethod
    def _moments(outputs: Tensor) -> tuple[Tensor, Tensor]:
        mean, log_variance = outputs.chunk(2, dim=1)
        return mean, log_variance.clamp(-MAX_LOG_VARIANCE, MAX_LOG_VARIANCE).exp()


class LSEPLoss(RankingLoss):
    """Log-sum-exp pairwise. The outputs are each label's score f, and then its threshold t.

        L = mean_items log(1 + Σ_B exp(f_v - f_u)) + mean_k BCE(sigmoid(f_k - t_k), y_k)

    The second term takes f as constant. A label is present if f ≥ t. The sum over pairs is a
    running sum over the labels in order of rank, so K labels take O(K log K).

    Parameters
    ----------
    strong : bool, default=True
        Whether the order of the present labels is learned, or only their presence.

    Examples
    --------
    >>> import torch
    >>> from privml_cli.algorithms import LSEPLoss
    >>> loss, ranks = LSEPLoss(), torch.tensor([[2, 1, 0]])
    >>> outputs = torch.zeros(1, loss.width(labels=3), requires_grad=True)
    >>> loss(outputs, ranks).backward()
    >>> loss.decode(outputs - outputs.grad).scores.argsort().tolist()
    [[2, 1, 0]]
    """

    @staticmethod
    def width(labels: int) -> int:
        return 2 * labels

    def _terms(self, outputs: Tensor, ranks: Tensor) -> dict[str, Tensor]:
        scores, thresholds = outputs.chunk(2, dim=1)
        rising, order = ranks.contiguous().sort(dim=1)
        lower = torch.searchsorted(rising, rising)  # how many labels rank below each
        in_order = scores.gather(1, order)
        running = pad(in_order.logcumsumexp(dim=1), (1, 0), value=-math.inf)
        return {
            "classification": binary_cross_entropy_with_logits(
                scores.detach() - thresholds, (ranks > 0).to(outputs.dtype)
            ),
            "ranking": pad(running.gather(1, lower) - in_order, (1, 0)).logsumexp(dim=1).mean(),
        }

    def _decode(self, outputs: Tensor) -> Ranking:
        scores, thresholds = np.hsplit(outputs.numpy(), 2)
        positive = scores - scores.min(axis=1, keepdims=True) + 1
        return Ranking(np.where(scores >= thresholds, positive, 0), scores, thresholds)


class CRPCLoss(RankingLoss):
    """Calibrated ranking by pairwise comparison. The outputs are a logit z for each pair i < j.

        L = mean over the batch's pairs with r_i ≠ r_j of BCE(sigmoid(z_ij), [r_i > r_j])

    A last, virtual label ranks between the present and the absent ones. A pair gives i the vote
    sigmoid(z_ij) and j the rest. A label is present if it has as many votes as the virtual one.

    Parameters
    ----------
    strong : bool, default=True
        Whether the order of the present labels is learned, or only their presence.

    Examples
    --------
    >>> import torch
    >>> from privml_cli.algorithms import CRPCLoss
    >>> loss, ranks = CRPCLoss(), torch.tensor([[2, 1, 0]])
    >>> outputs = torch.zeros(1, loss.width(labels=3), requires_grad=True)
    >>> loss(outputs, ranks).backward()
    >>> loss.decode(outputs - outputs.grad).scores.argsort().tolist()
    [[2, 1, 0]]
    """

    @staticmethod
    def width(labels: int) -> int:
        return labels * (labels + 1) // 2

    def _terms(self, outputs: Tensor, ranks: Tensor) -> dict[str, Tensor]:
        ranks = pad(ranks.where(ranks > 0, -1), (0, 1))
        first, second = torch.triu_indices(ranks.shape[1], ranks.shape[1], 1, device=ranks.device)
        sign = (ranks.index_select(1, first) - ranks.index_select(1, second)).sign_()
        untied = sign.abs()
        total = binary_cross_entropy_with_logits(
            outputs, sign.clamp(min=0), untied, reduction="sum"
        )
        return {"ranking": total / untied.sum()}

    def _decode(self, outputs: Tensor) -> Ranking:
        labels = math.isqrt(2 * outputs.shape[1])
        first, second = torch.triu_indices(labels + 1, labels + 1, 1)
        votes = outputs.new_zeros(len(outputs), labels + 1)
        votes.index_add_(1, first, outputs.sigmoid()).index_add_(1, second, (-outputs).sigmoid())
        scores, virtual = np.hsplit(votes.numpy(), [labels])
        return Ranking(np.where(scores >= virtual, scores, 0), scores, virtual.repeat(labels, 1))


def _bounded(outputs: Tensor) -> Tensor:
    wide = torch.promote_types(outputs.dtype, torch.float32)
    return outputs.to(wide).clamp(-MAX_OUTPUT, MAX_OUTPUT)


LOSSES: dict[str, type[RankingLoss]] = {"gmlr": GMLRLoss, "lsep": LSEPLoss, "crpc": CRPCLoss}
