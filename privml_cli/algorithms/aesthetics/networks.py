"""The predictor, generator and discriminator, all small perceptrons over frozen features."""

import torch
from torch import Tensor, nn

GAME_UNITS = 32


class Predictor(nn.Module):
    """R: from features to a hidden layer, and from that to the score and the attributes."""

    def __init__(self, features: int, hidden: int, outputs: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.body = nn.Linear(features, hidden)
        self.head = nn.Linear(hidden, outputs)
        self.dropout = dropout

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        hidden = self.body(self._drop(x, 0.6 * self.dropout)).relu()
        return self.head(self._drop(hidden, self.dropout)), hidden

    def _drop(self, x: Tensor, rate: float) -> Tensor:
        """Dropout by a uniform draw, which on a CPU is several times faster than Bernoulli's."""
        if not self.training or not rate:
            return x
        return x * torch.rand_like(x).ge_(rate).div_(1 - rate)


class PairNetwork(nn.Module):
    """A perceptron on two inputs side by side: G(labels, hidden) or D(features, labels)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.body = nn.Linear(inputs, GAME_UNITS)
        self.head = nn.Linear(GAME_UNITS, outputs)

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.head(nn.functional.leaky_relu(self.body(torch.cat([first, second], 1)), 0.2))
