"""The networks that a ranker trains, and how each is trained unless the user says otherwise."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn


class Network(nn.Module):
    """A trunk, which runs in the precision of its input, and a float32 head of two layers."""

    def __init__(self, trunk: nn.Module, features: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.trunk = trunk
        self.head = nn.Sequential(
            nn.Linear(features, hidden), nn.ReLU(), nn.Linear(hidden, outputs)
        )

    def forward(self, x: Tensor) -> Tensor:
        with torch.autocast(x.device.type, torch.bfloat16, enabled=x.dtype == torch.bfloat16):
            features = self.trunk(x)
        return self.head(features.float())


def perceptron(features: int, outputs: int) -> Network:
    return Network(nn.Dropout(0.2), features, 256, outputs)


def small(channels: int, outputs: int) -> Network:
    """Five convolutions and a global max pool, for images of about 64 pixels."""
    shapes = [(channels, 16, 5, 2), (16, 32, 3, 2), (32, 64, 3, 1), (64, 96, 3, 2)]
    trunk = nn.Sequential(
        *(_layer(*shape) for shape in shapes),
        _PooledConvolution(96, 128, 3, padding=1, bias=False),
        nn.BatchNorm1d(128),
        nn.ReLU(),
    )
    return Network(trunk, 128, 256, outputs)


def resnet18(channels: int, outputs: int) -> Network:
    """He et al.'s ResNet-18, untrained."""
    widths = [64, 64, 64, 128, 128, 256, 256, 512, 512]
    trunk = nn.Sequential(
        _layer(channels, 64, 7, 2),
        nn.MaxPool2d(3, 2, 1),
        *map(_Residual, widths, widths[1:]),
        nn.AdaptiveAvgPool2d(1),
        nn.Flatten(),
    )
    return Network(trunk, 512, 512, outputs)


class _PooledConvolution(nn.Conv2d):
    """From (items, inputs, height, width) to each output channel's largest response."""

    def forward(self, x: Tensor) -> Tensor:
        return nn.functional.adaptive_max_pool2d(super().forward(x), 1).flatten(1)


class _Residual(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.body = nn.Sequential(
            _layer(inputs, outputs, 3, stride=outputs // inputs),
            _layer(outputs, outputs, 3, 1, relu=False),
        )
        self.shortcut = (
            nn.Identity() if inputs == outputs else _layer(inputs, outputs, 1, 2, relu=False)
        )

    def forward(self, x: Tensor) -> Tensor:
        return (self.body(x) + self.shortcut(x)).relu_()


def _layer(inputs: int, outputs: int, kernel: int, stride: int, relu: bool = True) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    activation = nn.ReLU(inplace=True) if relu else nn.Identity()
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), activation)


@dataclass(frozen=True)
class Recipe:
    build: Callable[[int, int], Network]
    epochs: int
    learning_rate: float
    weight_decay: float
    warm_up: float = 0.0
    max_norm: float | None = None
    epoch_decay: float | None = None  #: the rate's factor for each epoch; None falls linearly
    validation: float = 0.0  #: the share of the rows that only choose the best epoch


RECIPES = {
    "perceptron": Recipe(perceptron, 20, 1e-3, 0.1),
    "small": Recipe(small, 6, 4e-3, 0.3, warm_up=0.1, max_norm=5.0),
    "resnet18": Recipe(resnet18, 50, 1e-4, 1e-5, epoch_decay=0.9, validation=1 / 7),
}
