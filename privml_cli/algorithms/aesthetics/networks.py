"""The predictor, generator and discriminators, all small perceptrons over a backbone's features."""

import torch
from torch import Tensor, nn

from privml_cli.algorithms.shared.devices import has_bfloat16

GAME_UNITS = 32
LABEL_UNITS = 8
#: The features' dropout rate, as a share of the hidden layer's.
INPUT_DROPOUT = 0.6
INITIAL_DEVIATION = 0.01
#: The hidden layer is scaled as if it had this many inputs, so one schedule suits every width.
USUAL_WIDTH = 768
#: A feature that was almost constant in training must not outweigh all others in a new photo.
MOST_DEVIATIONS = 10


class Predictor(nn.Module):
    """R: from standardised features to a hidden layer, and from that to the outputs."""

    def __init__(self, features: int, hidden: int, outputs: int, dropout: float) -> None:
        super().__init__()
        self.mean, self.scale = nn.Buffer(torch.zeros(features)), nn.Buffer(torch.ones(features))
        self.body, self.head = nn.Linear(features, hidden), nn.Linear(hidden, outputs)
        self.gain = (USUAL_WIDTH / features) ** 0.5
        self.drop_features = nn.Dropout(INPUT_DROPOUT * dropout)
        self.drop_hidden = nn.Dropout(dropout)
        for layer in (self.body, self.head):
            nn.init.normal_(layer.weight, std=INITIAL_DEVIATION)
            nn.init.zeros_(layer.bias)

    def calibrate(self, features: Tensor) -> None:
        """Take the training rows' moments. Batches are scaled as they come, which spares a copy."""
        deviation, mean = torch.std_mean(features, dim=0, correction=0)
        self.mean.copy_(mean)
        self.scale.copy_(torch.where(deviation > 1e-6 * mean.abs(), 1 / deviation, 0))

    def standardised(self, features: Tensor) -> Tensor:
        return (features - self.mean).mul_(self.scale).clamp_(-MOST_DEVIATIONS, MOST_DEVIATIONS)

    def hidden(self, x: Tensor) -> Tensor:
        """Most of the work is here. Beside dropout's noise, bfloat16's rounding is nothing."""
        coarse = self.training and has_bfloat16(str(x.device))
        with torch.autocast(x.device.type, torch.bfloat16, enabled=coarse):
            return self.body(self.drop_features(x)).relu().to(x.dtype) * self.gain

    def outputs(self, hidden: Tensor) -> Tensor:
        return self.head(self.drop_hidden(hidden))

    def forward(self, features: Tensor) -> Tensor:
        return self.outputs(self.hidden(self.standardised(features)))


class PairNetwork(nn.Module):
    """A perceptron on two inputs side by side: G(labels, hidden) or D(features, labels)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.body = nn.Linear(inputs, GAME_UNITS)
        self.head = nn.Linear(GAME_UNITS, outputs)

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.head(nn.functional.leaky_relu(self.body(torch.cat([first, second], 1)), 0.2))


def label_discriminator(labels: int, layers: int) -> nn.Module:
    """D(labels), with `layers` hidden layers."""
    widths = [labels, *[LABEL_UNITS] * layers]
    hidden = [part for width in widths[:-1] for part in (nn.Linear(width, LABEL_UNITS), nn.ReLU())]
    return nn.Sequential(*hidden, nn.Linear(widths[-1], 1))
