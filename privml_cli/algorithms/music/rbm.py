"""A restricted Boltzmann machine (RBM) over continuous and binary columns."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_is_fitted, validate_data

from privml_cli.algorithms.shared.privileged import moments


def binary_columns(X: np.ndarray) -> np.ndarray:
    """Which columns hold nothing but 0, 1 and NaN."""
    return ((X == 0) | (X == 1) | np.isnan(X)).all(axis=0)


@dataclass(frozen=True)
class BoltzmannMachine:
    """E(v, h) = Σ_Gaussian v²/2 − a'v − c'h − v'Wh, with binary h and the `binary` units of v.

    The parameters are one matrix, [[W, a], [c', unused]], and so is a gradient.
    """

    parameters: np.ndarray
    binary: np.ndarray

    def inputs(self, visible: np.ndarray) -> np.ndarray:
        """The log-odds of each hidden unit."""
        return visible @ self.parameters[:-1, :-1] + self.parameters[-1, :-1]

    def free_energy(self, visible: np.ndarray) -> np.ndarray:
        """−log Σ_h exp(−E(v, h)) for each row."""
        own = np.square(visible) @ ~self.binary / 2 - visible @ self.parameters[:-1, -1]
        return own - np.logaddexp(0, self.inputs(visible)).sum(axis=1)

    def statistics(self, visible: np.ndarray) -> np.ndarray:
        """The gradient of minus the rows' mean free energy."""
        ones = np.ones((len(visible), 1))
        hidden = expit(self.inputs(visible))
        return np.hstack([visible, ones]).T @ np.hstack([hidden, ones]) / len(visible)

    def gibbs_step(self, visible: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Draw the hidden units given `visible`, and new visible units given those."""
        chances = expit(self.inputs(visible))
        hidden = rng.random(chances.shape) < chances
        drive = hidden @ self.parameters[:-1, :-1].T + self.parameters[:-1, -1]
        bits = rng.random(drive.shape) < expit(drive)
        return np.where(self.binary, bits, drive + rng.standard_normal(drive.shape))

    def gradient(self, visible: np.ndarray, steps: int, rng: np.random.Generator) -> np.ndarray:
        """Contrastive divergence: the mean log-likelihood's gradient, as `steps` grows."""
        drawn = visible
        for _ in range(steps):
            drawn = self.gibbs_step(drawn, rng)
        return self.statistics(visible) - self.statistics(drawn)


class MixedRBM(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Maximises mean log P(v) − weight_decay ‖W‖²/2, where P(v) ∝ Σ_h exp(−E(v, h)) and

        E(v, h) = Σ_Gaussian v²/2 − a'v − c'h − v'Wh.

    Columns of 0 and 1, such as styles, get Bernoulli units. The others, such as musical elements,
    are standardised and get Gaussian units of variance 1. All share one binary hidden layer.
    Training is contrastive divergence on random batches. `transform` gives P(h = 1 | v).

    Parameters
    ----------
    n_components : int, default=16
        The number of hidden units.
    learning_rate : float, default=0.1
        The step size, which falls to 0 over the second half of training.
    weight_decay : float, default=0.0001
        The penalty on W.
    batch_size : int, default=64
        Rows in a step.
    n_iter : int, default=500
        The number of steps.
    gibbs_steps : int, default=1
        The length of the chain in each step.
    random_state : int or None, default=0
        Seeds the weights, the batches and the chains.

    Attributes
    ----------
    binary_ : ndarray of shape (features,)
        Which columns have Bernoulli units.
    mean_ : ndarray of shape (features,)
        What is taken from each column; 0 for a binary one.
    scale_ : ndarray of shape (features,)
        What each is then divided by; 1 for a binary one.
    parameters_ : ndarray of shape (features + 1, n_components + 1)
        W, with a as its last column and c as its last row.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import MixedRBM
    >>> tempo = np.random.default_rng(0).normal(120, 20, 100)
    >>> X = np.column_stack([tempo, tempo > 120])
    >>> model = MixedRBM(n_components=4).fit(X)
    >>> model.binary_.tolist(), model.transform(X).shape
    ([False, True], (100, 4))
    """

    def __init__(
        self,
        n_components: int = 16,
        learning_rate: float = 0.1,
        weight_decay: float = 1e-4,
        batch_size: int = 64,
        n_iter: int = 500,
        gibbs_steps: int = 1,
        random_state: int | None = 0,
    ) -> None:
        self.n_components = n_components
        self.learning_rate = learning_rate
        self.weight_decay = weight_decay
        self.batch_size = batch_size
        self.n_iter = n_iter
        self.gibbs_steps = gibbs_steps
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        for name in ("n_components", "batch_size", "n_iter", "gibbs_steps"):
            check_scalar(getattr(self, name), name, Integral, min_val=1)
        rows = validate_data(self, X, dtype=np.float64)
        rng = np.random.default_rng(self.random_state)
        self.binary_ = binary_columns(rows)
        self.mean_, self.scale_ = np.where(self.binary_, [[0], [1]], moments(rows))
        self.parameters_ = self._start(rows, rng)
        visible, machine = (rows - self.mean_) / self.scale_, self._machine
        for step in range(self.n_iter):
            batch = visible[rng.integers(len(visible), size=self.batch_size)]
            gradient = machine.gradient(batch, self.gibbs_steps, rng)
            gradient[:-1, :-1] -= self.weight_decay * self.parameters_[:-1, :-1]
            # The rate falls to 0 over the second half, which averages out the batches' noise.
            self.parameters_ += self.learning_rate * min(1, 2 - 2 * step / self.n_iter) * gradient
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        visible = self._visible(X)
        return expit(self._machine.inputs(visible))

    def score_samples(self, X: ArrayLike) -> np.ndarray:
        """Each row's log-likelihood, up to a constant."""
        visible = self._visible(X)
        return -self._machine.free_energy(visible)

    @property
    def _n_features_out(self) -> int:
        return self.parameters_.shape[1] - 1

    @property
    def _machine(self) -> BoltzmannMachine:
        return BoltzmannMachine(self.parameters_, self.binary_)

    def _visible(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return (validate_data(self, X, dtype=np.float64, reset=False) - self.mean_) / self.scale_

    def _start(self, X: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        """Small random weights, and biases that give each binary unit its frequency."""
        parameters = np.zeros((X.shape[1] + 1, self.n_components + 1))
        parameters[:-1, :-1] = rng.normal(0, 0.1, (X.shape[1], self.n_components))
        frequencies = (X[:, self.binary_].sum(axis=0) + 1) / (len(X) + 2)
        parameters[:-1, -1][self.binary_] = logit(frequencies)
        return parameters
