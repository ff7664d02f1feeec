"""Who trains against whom: the predictor alone, or with a generator and a discriminator."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import mse_loss

from privml_cli.algorithms.aesthetics.losses import discriminator_loss, fooling_loss
from privml_cli.algorithms.aesthetics.networks import PairNetwork, Predictor, label_discriminator
from privml_cli.algorithms.aesthetics.objective import LossWeights, Supervision
from privml_cli.algorithms.aesthetics.targets import LabelTensors
from privml_cli.algorithms.shared.training_loop import Player, Terms, shuffled_batches

#: The hidden layers of each discriminator that sees labels alone.
LABEL_ADVERSARIES = {"labels": 1, "labels-deep": 2}
ADVERSARIES = ("joint", *LABEL_ADVERSARIES)
#: The discriminator's real rows, as a share of the batch.
REAL_SHARE = 0.25
#: The discriminator's learning rate, as a share of the others'.
CRITIC_RATE = 0.5


@dataclass(frozen=True)
class Batch:
    rows: Tensor
    real: Tensor  #: drawn apart from `rows`, among those that have every label


class Game:
    """`features` gives the features of some rows. A discriminator needs some complete rows."""

    def __init__(
        self,
        predictor: Predictor,
        features: Callable[[Tensor], Tensor],
        labels: LabelTensors,
        weights: LossWeights,
        adversary: str,
    ) -> None:
        self.predictor, self.features, self.labels = predictor, features, labels
        self.weights, self.supervision = weights, Supervision(labels, weights)
        self.is_adversarial = bool(weights.adversarial and len(labels.complete))
        self.is_joint = adversary == "joint"
        self.device = labels.known.device
        inputs, hidden = predictor.body.in_features, predictor.body.out_features
        outputs = predictor.head.out_features
        self.generator = PairNetwork(outputs + hidden, inputs).to(self.device)
        self.discriminator: nn.Module = (
            PairNetwork(inputs + outputs, 1)
            if self.is_joint
            else label_discriminator(outputs, LABEL_ADVERSARIES[adversary])
        ).to(self.device)
        self._judged: tuple[Tensor, ...] = ()

    def batches(self, size: int) -> Iterator[Batch]:
        complete = self.labels.complete
        real = shuffled_batches(len(complete), max(round(REAL_SHARE * size), 1), self.device)
        for rows in shuffled_batches(len(self.labels.known), size, self.device):
            yield Batch(rows, complete[next(real)] if self.is_adversarial else rows[:0])

    def players(
        self, learning_rate: float, weight_decay: float, encoder: Iterable[Tensor] = ()
    ) -> list[Player[Batch]]:
        """R and G minimise one sum, whose gradient for each is that of its own objective."""
        learners = [*encoder, *self.predictor.parameters(), *self.generator.parameters()]
        players = [Player(learners, self._learner_terms, learning_rate, weight_decay)]
        if self.is_adversarial:
            critic = list(self.discriminator.parameters())
            players.append(Player(critic, self._discriminator_terms, CRITIC_RATE * learning_rate))
        return players

    def _learner_terms(self, batch: Batch) -> Terms:
        x = self.predictor.standardised(self.features(batch.rows))
        hidden = self.predictor.hidden(x)
        outputs = self.predictor.outputs(hidden)
        predicted = self.labels.predicted(outputs)
        terms = self.supervision.terms(batch.rows, outputs, predicted)
        if self.weights.reconstruction:
            error = mse_loss(self.generator(predicted, hidden), x.detach())
            terms["reconstruction"] = self.weights.reconstruction * error
        if self.is_adversarial and self.is_joint:
            terms |= self._joint_terms(x.detach(), predicted, batch.real)
        elif self.is_adversarial:
            loss = fooling_loss(self.discriminator(predicted))
            terms["adversarial"] = self.weights.adversarial * loss
            self._judged = (torch.cat([self.labels.standard[batch.real], predicted.detach()]),)
        return terms

    def _joint_terms(self, x: Tensor, predicted: Tensor, real: Tensor) -> Terms:
        labels = self.labels.standard[real]
        with torch.no_grad():
            real_x = self.predictor.standardised(self.features(real))
            hidden = self.predictor.hidden(real_x)
        generated = self.generator(labels, hidden)
        self._judged = (
            torch.cat([real_x, x, generated.detach()]),
            torch.cat([labels, predicted.detach(), labels]),
        )
        weight = self.weights.adversarial
        return {
            "adversarial": weight * fooling_loss(self.discriminator(x, predicted)),
            "generator": weight * fooling_loss(self.discriminator(generated, labels)),
        }

    def _discriminator_terms(self, batch: Batch) -> Terms:
        """On the real rows, R's fakes and, in the joint game, G's, as the learners left them."""
        sizes = [len(batch.real), len(batch.rows)] + [len(batch.real)] * self.is_joint
        logits = self.discriminator(*self._judged)
        return {"discriminator": discriminator_loss(*logits.split(sizes))}
