"""The attribute-aware aesthetics network as a scikit-learn regressor."""

from typing import Any, Self

import numpy as np
import torch
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from privml_cli.algorithms.aesthetics.game import Game, LossWeights
from privml_cli.algorithms.aesthetics.networks import Predictor
from privml_cli.algorithms.neural.devices import checked_device
from privml_cli.algorithms.neural.loop import load_weights, seeded, train, weights_of
from privml_cli.algorithms.privileged import PrivilegedMixin, check_privileged, moments


class AttributeNet(PrivilegedMixin, RegressorMixin, BaseEstimator):
    """Predicts a score from frozen features, learning from attributes that some rows have.

    A reconstruction of Shu's semi-supervised adversarial method from its abstract. With features
    x, labels t = (score, attributes), a predictor R with hidden layer h, a generator G and a
    discriminator D:

        R: min  MSE(score) + attribute_weight MSE(attributes)
                - adversarial_weight E log D(x, R(x)) + reconstruction_weight L_rec
        G: min  -E log D(G(t, h), t) + reconstruction_weight L_rec
        D: max  E log D(x, t) + E log(1 - D(x, R(x))) / 2 + E log(1 - D(G(t, h), t)) / 2

    where L_rec = MSE(G(R(x), h), x). Features and labels are standardised on the training rows.
    NaN in `X_priv` or `y` marks a missing label. With `attribute_weight=0` the network has no
    attribute outputs and needs no `X_priv`.

    After fitting, `diagnostics_` holds the final value of each loss term.
    """

    def __init__(
        self,
        attribute_weight: float = 1.0,
        adversarial_weight: float = 0.0,
        reconstruction_weight: float = 0.0,
        hidden: int = 128,
        dropout: float = 0.5,
        epochs: int = 30,
        batch_size: int = 64,
        learning_rate: float = 1e-3,
        weight_decay: float = 0.1,
        device: str = "cpu",
        random_state: Any = None,
    ) -> None:
        self.attribute_weight = attribute_weight
        self.adversarial_weight = adversarial_weight
        self.reconstruction_weight = reconstruction_weight
        self.hidden = hidden
        self.dropout = dropout
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.device = device
        self.random_state = random_state

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        X = validate_data(self, X, dtype=np.float32)
        labels = column_or_1d(y, dtype=np.float64, warn=True)[:, None]
        if len(labels) != len(X) or not np.isfinite(labels).any() or np.isinf(labels).any():
            raise ValueError("y needs one finite score or NaN for each row of X, not all NaN.")
        if self.attribute_weight:
            labels = np.hstack([labels, check_privileged(X_priv, len(X), allow_nan=True)])
        self.feature_moments_, self.label_moments_ = moments(X), moments(labels)
        device = checked_device(self.device)
        weights = LossWeights(
            self.attribute_weight, self.adversarial_weight, self.reconstruction_weight
        )
        with seeded(self.random_state, device):
            predictor = self._predictor().to(device)
            x = _standardised(X, self.feature_moments_, device)
            game = Game(predictor, x, _standardised(labels, self.label_moments_, device), weights)
            self.diagnostics_ = train(
                game.players(self.learning_rate, self.weight_decay),
                game.batches(self.batch_size),
                steps=self.epochs * -(-len(X) // self.batch_size),
            )
        self.weights_ = weights_of(predictor)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self._outputs(X)[:, 0]

    def predict_attributes(self, X: Any) -> np.ndarray:
        """The attributes, on the scale that they had in `X_priv`."""
        return self._outputs(X)[:, 1:]

    def _predictor(self) -> Predictor:
        outputs = len(self.label_moments_[0])
        return Predictor(self.n_features_in_, self.hidden, outputs, self.dropout)

    def _outputs(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float32, reset=False)
        with torch.device("meta"):
            predictor = self._predictor().eval()
        load_weights(predictor, self.weights_)
        with torch.inference_mode():
            outputs, _ = predictor(_standardised(X, self.feature_moments_, torch.device("cpu")))
        mean, deviation = self.label_moments_
        return outputs.numpy() * deviation + mean


def _standardised(values: np.ndarray, moments: Any, device: torch.device) -> torch.Tensor:
    mean, deviation = (moment.astype(values.dtype) for moment in moments)
    centred = values - mean
    centred /= deviation
    return torch.from_numpy(centred).to(device, torch.float32)
