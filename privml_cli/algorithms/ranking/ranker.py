"""One estimator for GMLR, LSEP and CRPC, on features or on images."""

import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import replace
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any, Self

import numpy as np
import torch
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_array, check_consistent_length, check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data
from torch import Tensor

from privml_cli.algorithms.ranking.losses import LOSSES, Ranking, RankingLoss
from privml_cli.algorithms.ranking.networks import RECIPES, Network, Recipe
from privml_cli.algorithms.shared.devices import checked_device, has_bfloat16
from privml_cli.algorithms.shared.privileged import moments
from privml_cli.algorithms.shared.training_loop import (
    Player,
    Terms,
    load_weights,
    seeded,
    shuffled_batches,
    train,
    weights_of,
)
from privml_cli.metrics.ranking import tau_b

#: Unless `epochs` is given, a small set is gone through often enough for this many steps.
LEAST_STEPS = 500
ROWS_PER_PASS = 256
#: From row numbers to the network's input.
Inputs = Callable[[Tensor], Tensor]


class MultiLabelRanker(BaseEstimator):
    """Finds an item's labels and their order, by minimising `GMLRLoss`, `LSEPLoss` or `CRPCLoss`.

    `y` has a column a label: 0 is absent and larger is more significant. `X` is a matrix of
    features, or images of shape (items, height, width[, channels]), which are divided by the
    largest training pixel.

    Parameters
    ----------
    method : {"gmlr", "lsep", "crpc"}, default="gmlr"
        The loss.
    strong : bool, default=True
        Whether the order of the present labels is learned, or only their presence.
    network : {"perceptron", "small", "resnet18"} or None, default=None
        By default "perceptron" for features and "small" for images. "resnet18" is the paper's,
        which keeps a seventh of the rows to choose the best epoch.
    standardize : bool, default=True
        Whether each feature is standardised. Otherwise all are divided by their common deviation,
        which suits the output of a pretrained network better.
    epochs : int or None, default=None
        By default the network's own, or as many as make 500 steps.
    batch_size : int, default=64
        Items in a step.
    learning_rate : float or None, default=None
        AdamW's rate; by default the network's own.
    weight_decay : float or None, default=None
        AdamW's decay; by default the network's own.
    bfloat16 : bool, default=True
        Whether convolutions train in that type, where the device has it natively.
    device : str, default="cpu"
        The torch device to train on.
    random_state : int, RandomState or None, default=None
        Seeds the weights and the batches.

    Attributes
    ----------
    network_ : str
        The network that was used.
    n_labels_ : int
        The number of y's columns.
    item_shape_ : tuple of int
        The shape of one item of X.
    moments_ : tuple
        What is taken from X, and what it is then divided by.
    weights_ : dict of ndarray
        The network's state.
    diagnostics_ : dict of float
        The final value of each weighted term of the loss.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MultiLabelRanker
    >>> X = np.random.default_rng(0).normal(size=(200, 3))
    >>> ranks = X.clip(min=0)
    >>> model = MultiLabelRanker(epochs=30, random_state=0).fit(X, ranks)
    >>> model.rank([[2, -2, 0.7]]).scores.argsort().tolist()
    [[1, 2, 0]]
    """

    def __init__(
        self,
        method: str = "gmlr",
        strong: bool = True,
        network: str | None = None,
        standardize: bool = True,
        epochs: int | None = None,
        batch_size: int = 64,
        learning_rate: float | None = None,
        weight_decay: float | None = None,
        bfloat16: bool = True,
        device: str = "cpu",
        random_state: Any = None,
    ) -> None:
        self.method = method
        self.strong = strong
        self.network = network
        self.standardize = standardize
        self.epochs = epochs
        self.batch_size = batch_size
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.bfloat16 = bfloat16
        self.device = device
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        if y is None:
            raise ValueError("This estimator requires y to be passed, but the target y is None.")
        X = self._validated(X, reset=True)
        ranks = check_array(y, dtype=np.float32, ensure_non_negative=True, input_name="y")
        check_consistent_length(X, ranks)
        self.network_ = self.network or ("perceptron" if X.ndim == 2 else "small")
        self._check_parameters(is_image=X.ndim > 2)
        self.item_shape_, self.n_labels_ = X.shape[1:], ranks.shape[1]
        self.moments_ = self._moments(X)
        device = checked_device(self.device)
        with seeded(self.random_state, device):
            network = _placed(self._untrained(), device)
            inputs = self._inputs(X, device, halve=self.bfloat16 and has_bfloat16(self.device))
            self.diagnostics_ = self._train(network, inputs, torch.tensor(ranks, device=device))
        self.weights_ = weights_of(network)
        return self

    def rank(self, X: Any) -> Ranking:
        """Each label's rank, significance and threshold and, for GMLR, its uncertainty."""
        check_is_fitted(self)
        X, device = self._validated(X, reset=False), checked_device(self.device)
        if X.shape[1:] != self.item_shape_:
            raise ValueError(f"X has items of shape {X.shape[1:]}, not {self.item_shape_}.")
        with torch.device("meta"):
            network = self._untrained()
        load_weights(network, self.weights_)
        inputs, rows = self._inputs(X, device, halve=False), torch.arange(len(X), device=device)
        outputs = _outputs(_placed(network, device), inputs, rows)
        return Ranking.joined([self._loss().decode(block) for block in outputs])

    def predict(self, X: Any) -> np.ndarray:
        """Like `y`: 0 for an absent label, and larger for a more significant one."""
        return self.rank(X).ranks

    def score(self, X: Any, y: Any) -> float:
        """The mean of Kendall's τ_b."""
        return tau_b(y, self.predict(X))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        tags.target_tags.required = tags.target_tags.positive_only = True
        tags.target_tags.multi_output, tags.target_tags.single_output = True, False
        return tags

    def _validated(self, X: Any, reset: bool) -> np.ndarray:
        X = validate_data(
            self, X, reset=reset, dtype=[np.float32, np.uint8], allow_nd=True, order="C",
            force_writeable=True, ensure_min_samples=2 if reset else 1,
        )  # fmt: skip
        if X.ndim > 4:
            raise ValueError("X must hold features, or images as (items, height, width, channels).")
        return X.astype(np.float32, copy=False) if X.ndim == 2 else X.reshape(*X.shape[:3], -1)

    def _check_parameters(self, is_image: bool) -> None:
        networks = [name for name in RECIPES if (name != "perceptron") == is_image]
        if self.network_ not in networks:
            raise ValueError(f"For this X, network must be in {networks}, not {self.network!r}.")
        if self.method not in LOSSES:
            raise ValueError(f"method must be in {list(LOSSES)}, not {self.method!r}.")
        check_scalar(self.batch_size, "batch_size", Integral, min_val=2)
        if self.epochs is not None:
            check_scalar(self.epochs, "epochs", Integral, min_val=1)

    def _moments(self, X: np.ndarray) -> tuple[Any, Any]:
        """What to subtract from X, and what to divide it by."""
        if X.ndim == 2 and self.standardize:
            return moments(X)
        return 0.0, float(X.std() if X.ndim == 2 else X.max()) or 1.0

    def _loss(self) -> RankingLoss:
        return LOSSES[self.method](self.strong)

    def _untrained(self) -> Network:
        outputs = self._loss().width(self.n_labels_)
        return RECIPES[self.network_].build(self.item_shape_[-1], outputs)

    def _inputs(self, X: np.ndarray, device: torch.device, halve: bool) -> Inputs:
        """Images stay as they are until a batch needs them; `halve` makes it bfloat16."""
        items, (mean, scale) = torch.from_numpy(X).to(device), self.moments_
        if X.ndim == 2:
            standard = (items - items.new_tensor(mean)).div_(items.new_tensor(scale))
            return partial(standard.index_select, 0)
        dtype = torch.bfloat16 if halve else torch.float32
        return lambda rows: items.index_select(0, rows).to(dtype).div_(scale).permute(0, 3, 1, 2)

    def _recipe(self) -> Recipe:
        given = {key: getattr(self, key) for key in ("epochs", "learning_rate", "weight_decay")}
        return replace(RECIPES[self.network_], **{k: v for k, v in given.items() if v is not None})

    def _train(self, network: Network, inputs: Inputs, ranks: Tensor) -> dict[str, float]:
        recipe, loss = self._recipe(), self._loss()
        order = torch.randperm(len(ranks)).to(ranks.device)
        held, used = order.tensor_split([round(recipe.validation * len(ranks))])
        per_epoch = math.ceil(len(used) / self.batch_size)
        epochs = self.epochs or max(recipe.epochs, math.ceil(LEAST_STEPS / per_epoch))
        best = _BestEpoch(
            network, lambda: loss(torch.cat([*_outputs(network, inputs, held)]), ranks[held]).item()
        )

        def terms(rows: Tensor) -> Terms:
            return loss.terms(network(inputs(rows)), ranks[rows])

        def batches() -> Iterator[Tensor]:
            shuffled = shuffled_batches(len(used), self.batch_size, ranks.device)
            while True:
                yield from (used[rows] for rows in islice(shuffled, per_epoch))
                if len(held):
                    best.consider()

        parameters = list(network.parameters())
        player = Player(
            parameters, terms, recipe.learning_rate, recipe.weight_decay, recipe.max_norm
        )
        factor = recipe.epoch_decay
        decay = True if factor is None else lambda step: factor ** (step // per_epoch)
        final = train([player], batches(), epochs * per_epoch, recipe.warm_up, decay)
        if len(held):
            best.consider()
            network.load_state_dict(best.state)
        return final


class _BestEpoch:
    """The state in which a network had its lowest validation loss."""

    def __init__(self, network: Network, validation_loss: Callable[[], float]) -> None:
        self.network, self.validation_loss = network, validation_loss
        self.loss, self.state = math.inf, network.state_dict()

    def consider(self) -> None:
        if (loss := self.validation_loss()) < self.loss:
            self.loss, self.state = loss, deepcopy(self.network.state_dict())
        self.network.train()


def _placed(network: Network, device: torch.device) -> Network:
    return network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]


@torch.no_grad()
def _outputs(network: Network, inputs: Inputs, rows: Tensor) -> Iterator[Tensor]:
    """A block at a time, as CRPC's outputs far outnumber the labels."""
    network.eval()
    for block in rows.split(ROWS_PER_PASS):
        yield network(inputs(block))
