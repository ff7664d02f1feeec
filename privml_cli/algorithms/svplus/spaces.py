"""A kernel on the training rows, held as a matrix or as features, and ridge regression in it.

Everything works on stacks of functions, one a row.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg.blas import dsymv

from privml_cli.algorithms.svplus.triangular import backward, cholesky, compiled, forward

SINGLE_PRECISION_LIMIT = 3e5  #: rho times the size of the rounding errors, in units of the last bit
KEPT_FACTOR_BYTES = 2**28


@dataclass(frozen=True)
class Functions:
    """Functions with their `values` on the training rows, intercepts included."""

    coef: np.ndarray
    intercept: np.ndarray
    values: np.ndarray


class MatrixSpace:
    """The functions K·coef + intercept."""

    def __init__(self, K: np.ndarray) -> None:
        self.K, (self.size, self.rank), self.scale = K, K.shape, float(K.diagonal().max())
        self._factors: dict[float, np.ndarray] = {}

    @cached_property
    def centred_matrix(self) -> np.ndarray:
        """The kernel of the functions that have mean zero."""
        means = self.K.mean(axis=0)
        return self.K - means - (means - means.mean())[:, None]

    def coefficients(self, weights: np.ndarray) -> np.ndarray:
        """Those of the functions Σ_i weights_i k(x_i, ·)."""
        return weights

    def evaluate(self, coef: np.ndarray) -> np.ndarray:
        values = np.zeros(coef.shape)
        for row, own in zip(coef, values, strict=True):
            if 2 * np.count_nonzero(row) < self.size:
                _add_rows(self.K, row, own)
            else:
                own[:] = dsymv(1.0, self.K.T, row, lower=1)
        return values

    def squared_norm(self, coef: np.ndarray, values: np.ndarray | None = None) -> float:
        """`values` saves work if `evaluate(coef)` is known."""
        return float(np.vdot(coef, self.evaluate(coef) if values is None else values))

    def entries(self, rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, ...]:
        """A matrix that holds the kernel's values at `rows` and `columns`, and where it does."""
        return self.K, rows, columns

    def smoother(self, rho: float, count: int) -> "MatrixSmoother":
        if rho not in self._factors:
            while self._factors and len(self._factors) * self.K.nbytes > KEPT_FACTOR_BYTES:
                del self._factors[next(iter(self._factors))]
            self._factors[rho] = self._factor(rho)
        return MatrixSmoother(self, self._factors[rho], rho, count)

    def _factor(self, rho: float) -> np.ndarray:
        """Of K + I/rho, in single precision where that is enough."""
        if rho * self.scale * np.sqrt(self.size) < SINGLE_PRECISION_LIMIT:
            with suppress(np.linalg.LinAlgError):
                return cholesky(self._shifted(1 / rho, np.float32))
        return cholesky(self._shifted(1 / rho + 1e-15 * self.size * self.scale, np.float64))

    def _shifted(self, ridge: float, dtype: type) -> np.ndarray:
        # The intercept absorbs a constant, and one keeps the factor clear of slow subnormals.
        H: np.ndarray = self.K.astype(dtype)
        H += 1e-7 * self.scale
        H.flat[:: self.size + 1] += ridge
        return H


@compiled
def _add_rows(K: np.ndarray, weights: np.ndarray, total: np.ndarray) -> None:
    for row, weight in enumerate(weights):
        if weight != 0:
            for i in range(len(total)):
                total[i] += weight * K[row, i]


class MatrixSmoother:
    """Maps targets u to the values of the functions f that minimise ‖f‖² + rho ‖f − u‖².

    It solves for the step from the functions last settled. That is iterative refinement, so a
    factor in single precision costs no accuracy in the end.
    """

    def __init__(self, space: MatrixSpace, R: np.ndarray, rho: float, count: int) -> None:
        self.space, self.R, self.rho = space, R, rho
        self._coef, self._origin, self._step = np.zeros((3, count, space.size))
        self._intercept, self._shift = np.zeros((2, count))
        ones = np.ones((1, space.size), R.dtype)
        forward(R, ones)
        backward(R, ones)
        self._ones = ones[0].astype(np.float64)

    def __call__(self, targets: np.ndarray, values: np.ndarray) -> None:
        state = self._ones, self._origin, self._coef, self._step, self._shift
        _smooth(self.R, self.rho, *state, targets, values)

    def settle(self) -> Functions:
        """The functions of the last call, evaluated in full precision."""
        self._coef, self._intercept = self._coef + self._step, self._intercept + self._shift
        values = self.space.evaluate(self._coef) + self._intercept[:, None]
        self._origin = values + self._coef / self.rho
        return Functions(self._coef, self._intercept, values)


@compiled
def _smooth(
    R: np.ndarray, rho: float, ones: np.ndarray, origin: np.ndarray, coef: np.ndarray,
    step: np.ndarray, shift: np.ndarray, targets: np.ndarray, values: np.ndarray,
) -> None:  # fmt: skip
    count, size = targets.shape
    solved = np.empty((count, size), R.dtype)
    for k in range(count):
        for i in range(size):
            solved[k, i] = targets[k, i] - origin[k, i]
    forward(R, solved)
    backward(R, solved)
    for k in range(count):
        excess, total = 0.0, 0.0
        for i in range(size):
            excess, total = excess + coef[k, i] + solved[k, i], total + ones[i]
        shift[k] = excess / total
        for i in range(size):
            step[k, i] = solved[k, i] - shift[k] * ones[i]
            values[k, i] = targets[k, i] - (coef[k, i] + step[k, i]) / rho


class FeatureSpace:
    """The functions G·coef + intercept. It takes `G` over, and centres it."""

    def __init__(self, G: np.ndarray) -> None:
        self.G, (self.size, self.rank) = G, G.shape
        self.centre = G.mean(axis=0, dtype=np.float64).astype(G.dtype)
        G -= self.centre
        self.scale = float(np.einsum("ij,ij->i", G, G).max())

    @cached_property
    def centred_matrix(self) -> np.ndarray:
        return self.G @ self.G.T

    def coefficients(self, weights: np.ndarray) -> np.ndarray:
        return np.array([row @ self.G for row in weights.astype(self.G.dtype)], np.float64)

    def evaluate(self, coef: np.ndarray) -> np.ndarray:
        return np.array([self.G @ row for row in coef.astype(self.G.dtype)], np.float64)

    def squared_norm(self, coef: np.ndarray, values: np.ndarray | None = None) -> float:
        return float(np.vdot(coef, coef))

    def entries(self, rows: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, ...]:
        products = self.G[rows].astype(np.float64) @ self.G[columns].astype(np.float64).T
        return products, np.arange(len(rows)), np.arange(len(columns))

    def smoother(self, rho: float, count: int) -> "FeatureSmoother":
        spectrum, basis = self._spectrum
        return FeatureSmoother(self, basis / (spectrum + 1 / rho) @ basis.T)

    @cached_property
    def _spectrum(self) -> tuple[np.ndarray, np.ndarray]:
        values, vectors = np.linalg.eigh((self.G.T @ self.G).astype(np.float64))
        return values.clip(np.finfo(self.G.dtype).eps * values.max(initial=0)), vectors


class FeatureSmoother:
    """The same map as a `MatrixSmoother`, in two passes over the features."""

    def __init__(self, space: FeatureSpace, inverse: np.ndarray) -> None:
        self.space, self.inverse = space, inverse

    def __call__(self, targets: np.ndarray, values: np.ndarray) -> None:
        mean = targets.mean(axis=1, keepdims=True)
        coef = self.space.coefficients(targets - mean) @ self.inverse
        self._last = Functions(coef, mean[:, 0], self.space.evaluate(coef) + mean)
        values[:] = self._last.values

    def settle(self) -> Functions:
        return self._last


Space = MatrixSpace | FeatureSpace
