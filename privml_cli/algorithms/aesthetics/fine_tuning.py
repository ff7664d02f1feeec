"""Fine-tuning: the last layers of a backbone join a head that was fitted on their output."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np
import torch

from privml_cli.algorithms.aesthetics.game import Game
from privml_cli.algorithms.shared.devices import has_bfloat16
from privml_cli.algorithms.shared.training_loop import train

WARM_UP = 0.1


@dataclass(frozen=True)
class FineTuning:
    """`encoder` maps each row of `inputs` to that row's features. It is trained in place.

    `watch` wraps the batches, given their number, to show progress.
    """

    encoder: torch.nn.Module
    inputs: np.ndarray
    epochs: int = 5
    batch_size: int = 32
    learning_rate: float = 1e-4
    watch: Callable[[Iterable[Any], int], Iterable[Any]] = islice

    def train_with(self, game: Game) -> dict[str, float]:
        """Train the encoder and the game's players together; returns the final loss terms."""
        if len(self.inputs) != len(game.labels.known):
            raise ValueError("Fine-tuning needs one input for each row of X.")
        device, encoder = game.device, self.encoder.to(game.device).requires_grad_()

        def features(rows: torch.Tensor) -> torch.Tensor:
            inputs = torch.from_numpy(self.inputs[rows.cpu().numpy()]).to(device).float()
            with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(str(device))):
                return encoder(inputs).float()

        game.features = features
        steps = self.epochs * -(-len(self.inputs) // self.batch_size)
        batches = self.watch(islice(game.batches(self.batch_size), steps), steps)
        players = game.players(self.learning_rate, 0, encoder.parameters())
        return train(players, batches, steps, WARM_UP)
