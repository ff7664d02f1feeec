"""NIMA (Talebi and Milanfar) as a head on a backbone's features."""

from functools import partial
from typing import Any, Self

import numpy as np
import torch
from scipy.special import softmax
from sklearn.utils import check_X_y

from privml_cli.algorithms.aesthetics.base import NetworkRegressor
from privml_cli.algorithms.aesthetics.losses import earth_movers_loss
from privml_cli.algorithms.shared.devices import checked_device
from privml_cli.algorithms.shared.privileged import check_privileged
from privml_cli.algorithms.shared.training_loop import (
    Player,
    Terms,
    seeded,
    shuffled_batches,
    weights_of,
)


class NIMA(NetworkRegressor):
    """Predicts how a photo's votes are distributed, and scores it by their mean.

        min  E sqrt(mean_k (CDF_p(k) - CDF_q(k))²)

    p is the network's softmax, and q the photo's votes. `X_priv` holds their counts, a column for
    each grade from the worst to the best. The grades are evenly spaced, and `y` only sets their
    scale. The network and its schedule are those of `AttributeNet`.

    Parameters
    ----------
    hidden : int, default=256
        The width of the hidden layer.
    dropout : float, default=0.6
        The hidden layer's dropout rate. That of the features is 0.6 times as much.
    epochs : int, default=20
        Passes over the rows.
    batch_size : int, default=128
        The most rows in a step. A small set is cut into five batches.
    learning_rate : float, default=0.005
        AdamW's first rate, which falls linearly to zero.
    weight_decay : float, default=50.0
        The decay of a whole epoch, so that it counts for less as the data grows.
    device : str, default="cpu"
        The torch device to train on.
    random_state : int, RandomState or None, default=None
        Seeds the weights, the batches and the dropout.

    Attributes
    ----------
    weights_ : dict of ndarray
        The network's state.
    diagnostics_ : dict of float
        The final value of each weighted term of the loss.
    grades_ : ndarray of shape (grades,)
        The score that each grade stands for.
    offsets_ : ndarray of shape (grades,)
        The logarithm of each grade's share of all votes.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import NIMA
    >>> X = np.random.default_rng(0).normal(size=(200, 8))
    >>> votes = np.where(X[:, :1] > 0, [1, 2, 7], [7, 2, 1])
    >>> model = NIMA(random_state=0).fit(X, votes @ [1, 2, 3] / 10, X_priv=votes)
    >>> model.grades_.round(2)
    array([1., 2., 3.])
    >>> model.predict_votes(X[:4]).shape
    (4, 3)
    """

    def fit(self, X: Any, y: Any, *, X_priv: Any = None) -> Self:
        device = checked_device(self.device)
        features = self._features(X, reset=True)
        y = check_X_y(features.numpy(), y, y_numeric=True, estimator=self)[1]
        features = features.to(device)
        shares = _shares(check_privileged(X_priv, len(features)))
        grades = np.arange(shares.shape[1])
        line = np.linalg.lstsq(np.vander(shares @ grades, 2), y)[0]
        self.grades_ = np.polyval(line, grades)
        # Outputs of zero stand for the votes on all photos together.
        self.offsets_ = np.log(shares.mean(axis=0) + 1e-6)
        votes, offsets = features.new_tensor(shares), features.new_tensor(self.offsets_)
        with seeded(self.random_state, device):
            predictor = self._new_predictor(features, len(grades))

            def terms(rows: torch.Tensor) -> Terms:
                predicted = (predictor(features[rows]) + offsets).softmax(dim=1)
                return {"earth movers": earth_movers_loss(predicted, votes[rows])}

            self._train(
                lambda rate, decay: [Player(list(predictor.parameters()), terms, rate, decay)],
                partial(shuffled_batches, len(features), device=device),
                len(features),
            )
        self.weights_ = weights_of(predictor)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self.predict_votes(X) @ self.grades_

    def predict_votes(self, X: Any) -> np.ndarray:
        """Each grade's share of the votes."""
        return softmax(self._outputs(X) + self.offsets_, axis=1)


def _shares(counts: np.ndarray) -> np.ndarray:
    totals = counts.sum(axis=1, keepdims=True)
    if counts.shape[1] < 2 or (counts < 0).any() or not totals.all():
        raise ValueError("X_priv must count each row's votes, with a column for each grade.")
    return counts / totals
