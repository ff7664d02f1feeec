"""What the estimators here share: a `Predictor` over features, its schedule and its storage."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.aesthetics.networks import Predictor
from privml_cli.algorithms.shared.privileged import PrivilegedMixin
from privml_cli.algorithms.shared.training_loop import Player, load_weights, train

#: A small set gets smaller batches, or else its epochs would be too few steps to learn from.
LEAST_BATCHES = 5
PREDICTION_BLOCK = 4096


@dataclass(kw_only=True, repr=False, eq=False)
class NetworkRegressor(PrivilegedMixin, RegressorMixin, BaseEstimator):
    """A subclass's `fit` stores the predictor as `weights_`."""

    hidden: int = 256
    dropout: float = 0.6
    epochs: int = 20
    batch_size: int = 128
    learning_rate: float = 5e-3
    weight_decay: float = 50.0
    device: str = "cpu"
    random_state: Any = None

    def _features(self, X: Any, *, reset: bool) -> torch.Tensor:
        """X as a tensor; an array of float32 is not copied."""
        options = {"dtype": np.float32, "order": "C", "force_writeable": True}
        return torch.from_numpy(validate_data(self, X, reset=reset, **options))

    def _new_predictor(self, features: torch.Tensor, outputs: int) -> Predictor:
        if min(self.hidden, self.epochs, self.batch_size) < 1 or not 0 <= self.dropout < 1:
            raise ValueError(
                "hidden, epochs and batch_size must be positive, and dropout in [0, 1)."
            )
        predictor = Predictor(features.shape[1], self.hidden, outputs, self.dropout)
        predictor.to(features.device).calibrate(features)
        return predictor

    def _train(
        self,
        players: Callable[[float, float], Sequence[Player[Any]]],
        batches: Callable[[int], Iterable[Any]],
        rows: int,
    ) -> None:
        """`players` takes a learning rate and a weight decay, and `batches` a size."""
        per_epoch = max(-(-rows // self.batch_size), LEAST_BATCHES)
        self.diagnostics_ = train(
            players(self.learning_rate, self.weight_decay / per_epoch),
            batches(-(-rows // per_epoch)),
            self.epochs * per_epoch,
        )

    def _outputs(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        features = self._features(X, reset=False)
        outputs, hidden = self.weights_["head.weight"].shape
        with torch.random.fork_rng([]):
            predictor = Predictor(features.shape[1], hidden, outputs, self.dropout).eval()
        load_weights(predictor, self.weights_)
        predictor.double()  # float32's rounding would depend on the rows that share a block
        with torch.inference_mode():
            blocks = features.split(PREDICTION_BLOCK)
            return torch.cat([predictor(rows.double()) for rows in blocks]).numpy()
