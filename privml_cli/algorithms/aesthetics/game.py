"""The three-player game of the semi-supervised adversarial method."""

from collections.abc import Iterator
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import mse_loss

from privml_cli.algorithms.aesthetics.losses import discriminator_loss, fooling_loss, masked_mse
from privml_cli.algorithms.aesthetics.networks import PairNetwork, Predictor
from privml_cli.algorithms.neural.loop import Player, Terms, shuffled_batches


@dataclass(frozen=True)
class LossWeights:
    attribute: float
    adversarial: float
    reconstruction: float


class Game:
    """`labels` has the score, then the attributes, all standardised and NaN where unknown."""

    def __init__(self, predictor: Predictor, x: Tensor, labels: Tensor, weights: LossWeights):
        self.predictor, self.x, self.weights = predictor, x, weights
        self.known, self.labels = (~labels.isnan()).float(), labels.nan_to_num()
        self.annotated = self.known.all(dim=1).nonzero()[:, 0]
        self.is_adversarial = bool(weights.adversarial and len(self.annotated))
        features, outputs = x.shape[1], labels.shape[1]
        self.generator = PairNetwork(outputs + predictor.body.out_features, features).to(x.device)
        self.discriminator = PairNetwork(features + outputs, 1).to(x.device)
        self._fakes: list[Tensor] = []

    def batches(self, size: int) -> Iterator[tuple[Tensor, Tensor]]:
        """Rows of any kind, and for the discriminator a few rows that have every label."""
        real = shuffled_batches(len(self.annotated), size // 2, self.x.device)
        for rows in shuffled_batches(len(self.x), size, self.x.device):
            yield rows, self.annotated[next(real)] if self.is_adversarial else rows[:0]

    def players(self, learning_rate: float, weight_decay: float) -> list[Player]:
        """R and G minimise one sum, whose gradient for each is that of its own objective."""
        learners = [*self.predictor.parameters(), *self.generator.parameters()]
        players = [Player(learners, self._learner_terms, learning_rate, weight_decay)]
        if self.is_adversarial:
            critic = list(self.discriminator.parameters())
            players.append(Player(critic, self._discriminator_terms, learning_rate, weight_decay))
        return players

    def _learner_terms(self, batch: tuple[Tensor, Tensor]) -> Terms:
        rows, real = batch
        x, labels, known, weights = self.x[rows], self.labels[rows], self.known[rows], self.weights
        predicted, hidden = self.predictor(x)
        terms = {"score": masked_mse(predicted[:, 0], labels[:, 0], known[:, 0])}
        if weights.attribute:
            error = masked_mse(predicted[:, 1:], labels[:, 1:], known[:, 1:])
            terms["attribute"] = weights.attribute * error
        if weights.reconstruction:
            error = mse_loss(self.generator(predicted, hidden), x)
            terms["reconstruction"] = weights.reconstruction * error
        if self.is_adversarial:
            with torch.no_grad():
                real_hidden = self.predictor(self.x[real])[1]
            generated = self.generator(self.labels[real], real_hidden)
            fakes = torch.cat([x, generated]), torch.cat([predicted, self.labels[real]])
            of_predictor, of_generator = self.discriminator(*fakes).split([len(rows), len(real)])
            terms["adversarial"] = weights.adversarial * fooling_loss(of_predictor)
            terms["generator"] = fooling_loss(of_generator)
            self._fakes = [part.detach() for part in fakes]
        return terms

    def _discriminator_terms(self, batch: tuple[Tensor, Tensor]) -> Terms:
        rows, real = batch
        x, labels = self._fakes
        logits = self.discriminator(
            torch.cat([self.x[real], x]), torch.cat([self.labels[real], labels])
        )
        return {
            "discriminator": discriminator_loss(*logits.split([len(real), len(rows), len(real)]))
        }
