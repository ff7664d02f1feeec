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
    """Lets `AttributeNet.fit` go on to train the layers that made its features.

    Parameters
    ----------
    encoder : torch.nn.Module
        Maps each row of `inputs` to that row's features. It is trained in place.
    inputs : ndarray
        What the encoder takes in, for each row of X.
    epochs : int, default=5
        Passes over the rows.
    batch_size : int, default=32
        Rows in a step.
    learning_rate : float, default=0.0001
        AdamW's highest rate, which it reaches after a tenth of the steps.
    watch : callable, default=islice
        Wraps the batches, given their number, to show progress.

    Examples
    --------
    >>> import numpy as np
    >>> import torch
    >>> from privml_cli.algorithms import AttributeNet, FineTuning
    >>> inputs = np.random.default_rng(0).normal(size=(64, 5)).astype("float32")
    >>> encoder = torch.nn.Linear(5, 8)
    >>> X = encoder(torch.from_numpy(inputs)).detach().numpy()
    >>> tuning = FineTuning(encoder, inputs, epochs=1)
    >>> model = AttributeNet(attribute_weight=0).fit(X, inputs[:, 0], fine_tuning=tuning)
    >>> np.allclose(encoder(torch.from_numpy(inputs)).detach(), X)
    False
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
