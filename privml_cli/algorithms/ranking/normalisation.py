"""Batch normalisation and ReLU in one layer, which trains faster in bfloat16 on a CPU.

The kernels see a channels-last batch as a matrix of raw bfloat16 bits with a row for each row of
pixels, so that their loops are long even where the channels are few.
"""

from typing import Any

import numpy as np
import torch
from numba import njit
from torch import Tensor, nn

MOMENTUM = 0.1


class NormalisedReLU(nn.BatchNorm2d):
    def __init__(self, channels: int) -> None:
        super().__init__(channels, momentum=MOMENTUM)

    def forward(self, x: Tensor) -> Tensor:
        if self.training and x.is_cpu and x.dtype == torch.bfloat16:
            return _Fused.apply(x, self.weight, self.bias, self)
        return super().forward(x).relu_()


class _Fused(torch.autograd.Function):
    """y = max(gain x + shift, 0), where gain = weight / deviation and shift = bias - gain mean."""

    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor, bias: Tensor, layer: Any) -> Tensor:
        bits, count = _bits(x), x.numel() / len(weight)
        mean, square = _by_channel(_sums(bits), x) / count
        variance = np.maximum(square - mean**2, 0)
        layer.running_mean.lerp_(weight.new_tensor(mean), MOMENTUM)
        layer.running_var.lerp_(weight.new_tensor(variance * count / (count - 1)), MOMENTUM)
        deviation = np.sqrt(variance + layer.eps)
        gain = weight.numpy() / deviation
        line = _by_column([gain, bias.numpy() - gain * mean], x)
        context.kept = bits, line, count, mean, deviation, gain
        return _tensor(_activate(bits, line), x)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        (bits, line, count, mean, deviation, gain), upstream = context.kept, _bits(gradient)
        to_bias, moment = _by_channel(_active_sums(upstream, bits, line), gradient)
        to_weight = (moment - mean * to_bias) / deviation
        slope = -gain * to_weight / (deviation * count)
        through_moments = _by_column([slope, -gain * to_bias / count - slope * mean], gradient)
        to_x = _tensor(_to_input(upstream, bits, line, through_moments), gradient)
        return to_x, torch.tensor(to_weight).float(), torch.tensor(to_bias).float(), None


def _bits(x: Tensor) -> np.ndarray:
    rows = x.permute(0, 2, 3, 1).contiguous().view(torch.uint16).numpy()
    return rows.reshape(-1, x.shape[3] * x.shape[1])


def _tensor(bits: np.ndarray, like: Tensor) -> Tensor:
    items, channels, height, width = like.shape
    values = torch.from_numpy(bits.reshape(items, height, width, channels)).view(torch.bfloat16)
    return values.permute(0, 3, 1, 2)


def _by_channel(pair: np.ndarray, like: Tensor) -> np.ndarray:
    return pair.reshape(2, -1, like.shape[1]).sum(axis=1, dtype=float)


def _by_column(pair: list[np.ndarray], like: Tensor) -> np.ndarray:
    return np.tile(np.array(pair, np.float32), like.shape[3])


@njit(inline="always")
def _widen(bits: Any) -> Any:
    return np.uint32(np.uint32(bits) << np.uint32(16)).view(np.float32)


@njit(inline="always")
def _narrow(value: Any) -> Any:
    return np.uint16((np.float32(value).view(np.uint32) + np.uint32(0x8000)) >> np.uint32(16))


@njit(cache=True)
def _sums(bits: np.ndarray) -> np.ndarray:
    """Each column's Σ x and Σ x²."""
    sums = np.zeros((2, bits.shape[1]), np.float32)
    for row in range(len(bits)):
        for i in range(bits.shape[1]):
            x = _widen(bits[row, i])
            sums[0, i] += x
            sums[1, i] += x * x
    return sums


@njit(cache=True)
def _activate(bits: np.ndarray, line: np.ndarray) -> np.ndarray:
    out = np.empty_like(bits)
    for row in range(len(bits)):
        for i in range(bits.shape[1]):
            out[row, i] = _narrow(
                max(line[0, i] * _widen(bits[row, i]) + line[1, i], np.float32(0))
            )
    return out


@njit(cache=True)
def _active_sums(upstream: np.ndarray, bits: np.ndarray, line: np.ndarray) -> np.ndarray:
    """Each column's Σ g and Σ g x, over the places where the ReLU lets the gradient g pass."""
    sums = np.zeros((2, bits.shape[1]), np.float32)
    for row in range(len(bits)):
        for i in range(bits.shape[1]):
            x = _widen(bits[row, i])
            passed = _widen(upstream[row, i]) * np.float32(line[0, i] * x > -line[1, i])
            sums[0, i] += passed
            sums[1, i] += passed * x
    return sums


@njit(cache=True)
def _to_input(
    upstream: np.ndarray, bits: np.ndarray, line: np.ndarray, rest: np.ndarray
) -> np.ndarray:
    out = np.empty_like(bits)
    for row in range(len(bits)):
        for i in range(bits.shape[1]):
            x = _widen(bits[row, i])
            passed = _widen(upstream[row, i]) * np.float32(line[0, i] * x > -line[1, i])
            out[row, i] = _narrow(line[0, i] * passed + rest[0, i] * x + rest[1, i])
    return out
