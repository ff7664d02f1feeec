"""The loss terms. Discriminators give logits, so -log D is softplus(-logit)."""

from torch import Tensor
from torch.nn.functional import softplus


def masked_mse(predicted: Tensor, target: Tensor, known: Tensor) -> Tensor:
    """Mean squared error over the entries where `known` is 1; zero if there are none."""
    return ((predicted - target).square() * known).sum() / known.sum().clamp(min=1)


def fooling_loss(logits: Tensor) -> Tensor:
    """-E log D: small when the discriminator takes these tuples for real."""
    return softplus(-logits).mean()


def discriminator_loss(real: Tensor, predicted: Tensor, generated: Tensor) -> Tensor:
    """-E log D(real) - E log(1 - D(predicted)) / 2 - E log(1 - D(generated)) / 2."""
    return fooling_loss(real) + (fooling_loss(-predicted) + fooling_loss(-generated)) / 2
