"""The attribute-aware aesthetics network as a scikit-learn regressor."""

from dataclasses import asdict, dataclass, fields
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import column_or_1d

from privml_cli.algorithms.aesthetics.base import NetworkRegressor
from privml_cli.algorithms.aesthetics.fine_tuning import FineTuning
from privml_cli.algorithms.aesthetics.game import ADVERSARIES, Game
from privml_cli.algorithms.aesthetics.objective import LossWeights
from privml_cli.algorithms.aesthetics.targets import LabelTensors, RatingScale
from privml_cli.algorithms.aesthetics.teacher import taught_scores
from privml_cli.algorithms.shared.devices import checked_device
from privml_cli.algorithms.shared.privileged import check_privileged
from privml_cli.algorithms.shared.training_loop import seeded, weights_of


@dataclass(kw_only=True, repr=False, eq=False)
class AttributeNet(NetworkRegressor):
    """Predicts a score from a backbone's features, learning from attributes that some rows have.

    With features x, labels t = (score, attributes) and a predictor R with hidden layer h:

        R: min  MSE(score) + attribute_weight error(attributes)
                + ranking_weight L_rank + hinge_weight L_hinge
                + similarity_weight L_sim + prior_weight L_prior
                - adversarial_weight E log D(x, R(x)) + reconstruction_weight L_rec
        G: min  -adversarial_weight E log D(G(t, h), t) + reconstruction_weight L_rec
        D: max  E log D(x, t) + E log(1 - D(x, R(x))) / 2 + E log(1 - D(G(t, h), t)) / 2

    L_rec = MSE(G(R(x), h), x), and `losses.py` defines the other terms. The error is squared for a
    numeric attribute, and cross-entropy for one with two values. With `adversary="labels"`, D sees
    t or R(x) alone and G is no player; "labels-deep" gives that D a second hidden layer. These
    terms are a reconstruction of Shu's two methods from their abstracts.

    Features and labels are standardised on the training rows. NaN in `X_priv` or `y` marks a
    missing label. With `teacher`, a row that has attributes but no score is given one by a kernel
    regression that sees both features and attributes. If no term reads the attributes, the network
    has no outputs for them and needs no `X_priv`.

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
    attribute_weight : float, default=1.0
        Of the error in the attributes.
    ranking_weight : float, default=0.0
        Of the squared error in the differences between two rows' scores.
    hinge_weight : float, default=0.0
        Of Kong's hinge on pairs whose scores differ clearly.
    similarity_weight : float, default=0.0
        Of the error in the distances between two rows' attributes.
    prior_weight : float, default=0.0
        Of the term that keeps a score on the side that its attributes suggest.
    adversarial_weight : float, default=0.0
        Of the game against the discriminator.
    reconstruction_weight : float, default=0.0
        Of the generator's error in the features.
    adversary : {"joint", "labels", "labels-deep"}, default="joint"
        What the discriminator sees, and how deep it is.
    teacher : bool, default=True
        Whether rows with attributes but no score are given one.

    Attributes
    ----------
    weights_ : dict of ndarray
        The network's state.
    diagnostics_ : dict of float
        The final value of each weighted term of the loss.
    scale_ : dict of ndarray
        Each label's range, mean and deviation, and whether it is binary.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import AttributeNet
    >>> X = np.random.default_rng(0).normal(size=(200, 8))
    >>> attributes = X[:, :2]
    >>> model = AttributeNet(random_state=0).fit(X, attributes.sum(axis=1), X_priv=attributes)
    >>> model.score(X, attributes.sum(axis=1)) > 0.6
    True
    >>> model.predict_attributes(X[:3]).shape
    (3, 2)
    """

    attribute_weight: float = 1.0
    ranking_weight: float = 0.0
    hinge_weight: float = 0.0
    similarity_weight: float = 0.0
    prior_weight: float = 0.0
    adversarial_weight: float = 0.0
    reconstruction_weight: float = 0.0
    adversary: str = "joint"
    teacher: bool = True

    def fit(
        self, X: Any, y: Any, *, X_priv: Any = None, fine_tuning: FineTuning | None = None
    ) -> Self:
        """With `fine_tuning`, training then goes on with the layers that made X, which change."""
        weights, device = self._loss_weights(), checked_device(self.device)
        features = self._features(X, reset=True)
        ratings = self._ratings(features.numpy(), y, X_priv)
        scale, features = RatingScale.of(ratings), features.to(device)
        with seeded(self.random_state, device):
            predictor = self._new_predictor(features, ratings.shape[1])
            labels = LabelTensors(ratings, scale, device)
            game = Game(predictor, features.__getitem__, labels, weights, self.adversary)
            self._train(game.players, game.batches, len(features))
            if fine_tuning:
                self.diagnostics_ = fine_tuning.train_with(game)
        self.scale_, self.weights_ = asdict(scale), weights_of(predictor)
        return self

    def predict(self, X: Any) -> np.ndarray:
        return self._predicted_ratings(X)[:, 0]

    def predict_attributes(self, X: Any) -> np.ndarray:
        """The attributes on the scale of `X_priv`; for one rated 0 or 1, the chance of a 1."""
        return self._predicted_ratings(X)[:, 1:]

    def _predicted_ratings(self, X: Any) -> np.ndarray:
        outputs = self._outputs(X)
        return RatingScale(**self.scale_).to_ratings(outputs)

    def _loss_weights(self) -> LossWeights:
        if self.adversary not in ADVERSARIES:
            raise ValueError(f"adversary must be one of {ADVERSARIES}, not {self.adversary!r}.")
        weights = {term.name: getattr(self, f"{term.name}_weight") for term in fields(LossWeights)}
        if negative := [name for name, weight in weights.items() if weight < 0]:
            raise ValueError(f"{negative[0]}_weight must not be negative.")
        return LossWeights(**weights)

    def _ratings(self, X: np.ndarray, y: Any, X_priv: Any) -> np.ndarray:
        """The score, then the attributes if a term reads them."""
        score = column_or_1d(y, dtype=np.float64, warn=True)
        if len(score) != len(X) or np.isnan(score).all() or np.isinf(score).any():
            raise ValueError("y needs one finite score or NaN for each row of X, not all NaN.")
        if not (self.attribute_weight or self.similarity_weight or self.prior_weight):
            return score[:, None]
        attributes = check_privileged(X_priv, len(X), allow_nan=True)
        if self.teacher:
            score = taught_scores(X, attributes, score)
        return np.column_stack([score, attributes])
