"""The one training loop. Each player in turn takes an AdamW step on its own loss."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic, TypeVar

import numpy as np
import torch
from sklearn.utils import check_random_state

Batch = TypeVar("Batch")
Terms = dict[str, torch.Tensor]
#: The share of the last steps over which the reported loss terms are averaged.
REPORTED_SHARE = 0.1


@dataclass(frozen=True)
class Player(Generic[Batch]):
    """Parameters, and the named, weighted terms whose sum they minimise on a batch."""

    parameters: Sequence[torch.Tensor]
    loss: Callable[[Batch], Terms]
    learning_rate: float
    weight_decay: float = 0.0
    max_norm: float | None = None


def train(
    players: Sequence[Player[Batch]],
    batches: Iterable[Batch],
    steps: int,
    warm_up: float = 0.0,
    decay: bool | Callable[[int], float] = True,
) -> dict[str, float]:
    """Run `steps` steps and return each loss term's mean over the last of them.

    The rate rises linearly over the share `warm_up` of the steps; with `decay` it then falls
    linearly to zero, or by the factor that `decay` gives if it is a function of the step.
    """
    optimizers = [
        torch.optim.AdamW(player.parameters, weight_decay=player.weight_decay, fused=True)
        for player in players
    ]
    history: dict[str, list[torch.Tensor]] = {}
    for step, batch in enumerate(islice(batches, steps)):
        rising = (step + 1) / max(warm_up * steps, 1)
        linear = (1 - step / steps) / (1 - warm_up) if decay else 1.0
        falling = decay(step) if callable(decay) else linear
        for player, optimizer in zip(players, optimizers, strict=True):
            terms = player.loss(batch)
            torch.autograd.backward(list(terms.values()), inputs=player.parameters)
            if player.max_norm:
                torch.nn.utils.clip_grad_norm_(player.parameters, player.max_norm)
            optimizer.param_groups[0]["lr"] = player.learning_rate * min(rising, falling, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            if step + 1 > (1 - REPORTED_SHARE) * steps:
                for name, term in terms.items():
                    history.setdefault(name, []).append(term.detach())
    return {name: torch.stack(terms).mean().item() for name, terms in history.items()}


def shuffled_batches(
    rows: int, size: int, device: torch.device | str = "cpu"
) -> Iterator[torch.Tensor]:
    """Row numbers without end, in full batches; every row comes once before any comes again."""
    size = min(size, rows)
    queue = torch.empty(0, dtype=torch.long, device=device)
    while True:
        if len(queue) < size:
            queue = torch.cat([queue, torch.randperm(rows).to(device)])
        yield queue[:size]
        queue = queue[size:]


@contextmanager
def seeded(random_state: Any, device: torch.device) -> Iterator[None]:
    """Seed torch from a scikit-learn `random_state`, and then restore the caller's streams."""
    devices = [] if device.type == "cpu" else [device]
    with torch.random.fork_rng(devices, device_type=device.type if devices else "cuda"):
        torch.manual_seed(check_random_state(random_state).randint(2**31))
        yield


def weights_of(network: torch.nn.Module) -> dict[str, np.ndarray]:
    """A network's state as arrays, which a model file can hold."""
    return {name: value.detach().cpu().numpy() for name, value in network.state_dict().items()}


def load_weights(network: torch.nn.Module, weights: Mapping[str, np.ndarray]) -> None:
    network.load_state_dict({k: torch.tensor(v) for k, v in weights.items()}, assign=True)
