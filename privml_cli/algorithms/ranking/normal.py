"""log Φ, the logarithm of the normal distribution function, with a gradient that never fails."""

import math
from typing import Any

import torch
from torch import Tensor

#: Beyond this many deviations Φ and its density near the least normal float32.
FAR = 12.0
LOG_ROOT_TWO_PI = math.log(2 * math.pi) / 2


def log_phi(z: Tensor) -> Tensor:
    """Several times faster than `torch.special.log_ndtr`, whose gradient overflows far out."""
    return _LogPhi.apply(z)


class _LogPhi(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, z: Tensor) -> Tensor:
        x = z.clamp(-FAR, FAR).mul_(-math.sqrt(0.5))
        phi = x.erfc().mul_(0.5)
        slope = x.square_().neg_().sub_(LOG_ROOT_TWO_PI).exp_().div_(phi)
        value = phi.log_()
        # On an accelerator, looking first would stall the queue for longer than the tail takes.
        if not z.is_cpu or (z.numel() and z.min() < -FAR):
            is_far, depth = z < -FAR, z.neg().clamp_(min=FAR)
            far_slope = depth + 1 / (depth + 2 / (depth + 3 / depth))  # Laplace's fraction
            far_value = -depth.square() / 2 - LOG_ROOT_TWO_PI - far_slope.log()
            value, slope = far_value.where(is_far, value), far_slope.where(is_far, slope)
        context.save_for_backward(slope)
        return value

    @staticmethod
    @torch.autograd.function.once_differentiable
    def backward(context: Any, gradient: Tensor) -> Tensor:
        return gradient * context.saved_tensors[0]
