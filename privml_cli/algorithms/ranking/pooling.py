"""A 3 x 3 convolution and a global max pool in one layer, for a cheap backward pass.

The pool passes a gradient to one place a channel, so a dense backward pass would multiply mostly
zeros. On a CPU that is a sixth of the small network's training time.
"""

from typing import Any

import numpy as np
import torch
from numba import njit
from torch import Tensor, nn
from torch.nn.functional import adaptive_max_pool2d, conv2d, pad


class PooledConvolution(nn.Conv2d):
    """From (items, inputs, height, width) to each output channel's largest response."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, 3, padding=1, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        if x.is_cpu:
            return _Pooled.apply(x, self.weight)
        return super().forward(x).amax(dim=(2, 3))


class _Pooled(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, weight: Tensor) -> Tensor:
        peaks, places = adaptive_max_pool2d(conv2d(x, weight, padding=1), 1, return_indices=True)
        context.save_for_backward(x, weight, places.flatten(1))
        return peaks.flatten(1)

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        x, weight, places = context.saved_tensors
        padded = pad(x.permute(0, 2, 3, 1), (0, 0, 1, 1, 1, 1)).to(weight.dtype).contiguous()
        kernels = weight.permute(0, 2, 3, 1).contiguous()
        to_padded, to_kernels = torch.zeros_like(padded), torch.zeros_like(kernels)
        _accumulate(
            gradient.to(weight.dtype).contiguous().numpy(),
            places.contiguous().numpy(),
            *(array.flatten(2).numpy() for array in (padded, kernels, to_padded, to_kernels)),
        )
        to_x = to_padded[:, 1:-1, 1:-1].to(x.dtype)
        return to_x.permute(0, 3, 1, 2), to_kernels.permute(0, 3, 1, 2)


@njit(cache=True, fastmath=True)
def _accumulate(
    gradient: np.ndarray,
    places: np.ndarray,
    x: np.ndarray,
    kernels: np.ndarray,
    to_x: np.ndarray,
    to_kernels: np.ndarray,
) -> None:
    """The last axis of `x` and `kernels` runs along a row of pixels, channel by channel."""
    span = kernels.shape[2]
    channels = span // 3
    width = x.shape[2] // channels - 2
    for item in range(len(x)):
        for output in range(len(kernels)):
            share = gradient[item, output]
            top, left = divmod(places[item, output], width)
            window = slice(left * channels, left * channels + span)
            for row in range(3):
                pixels, to_pixels = x[item, top + row, window], to_x[item, top + row, window]
                for i in range(span):
                    to_pixels[i] += share * kernels[output, row, i]
                for i in range(span):
                    to_kernels[output, row, i] += share * pixels[i]
