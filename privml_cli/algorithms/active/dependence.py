"""The Hilbert-Schmidt independence criterion (HSIC) between the items and their predictions."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse.linalg import eigs

from privml_cli.algorithms.active.covariance import Covariance

ARNOLDI_FROM = 50


def hsic(K: np.ndarray, L: np.ndarray) -> float:
    """tr(H K H L) / (n − 1)², the biased estimate from two n x n kernel matrices.

    Parameters
    ----------
    K, L : ndarray of shape (n, n)
        The kernel matrices of two variables on the same items.

    Returns
    -------
    float
        0 if the kernels see no dependence between the variables.

    Examples
    --------
    >>> import numpy as np
    >>> from privml_cli.algorithms import hsic
    >>> x, z = np.array([1.0, 1, -1, -1]), np.array([1.0, -1, 1, -1])
    >>> round(hsic(np.outer(x, x), np.outer(x, x)), 2), hsic(np.outer(x, x), np.outer(z, z))
    (1.78, 0.0)
    """
    return float(np.trace(Dependence(Covariance(K), len(K)) @ L))


@dataclass(frozen=True)
class Dependence:
    """The operator B = H K H / (n − 1)², for which fᵀ B f is the HSIC of the items and values f.

    H centres the first n items. Any after them, the queries, have zero rows in B.
    """

    K: Covariance
    n: int

    def __matmul__(self, values: np.ndarray) -> np.ndarray:
        inner = self.K.P @ self.K.to_weights(self._centre(values.astype(float)))
        return self._centre(self.K.to_items(inner / max(self.n - 1, 1) ** 2))

    def _centre(self, values: np.ndarray) -> np.ndarray:
        values[: self.n] -= values[: self.n].mean(axis=0)
        values[self.n :] = 0
        return values


def rewarded(prior: Covariance, B: Dependence, share: float) -> Covariance:
    """The covariance once λ₃ fᵀ B f is taken off the loss.

    It stays positive definite while λ₃ is below 1 / λ_max(G B), and λ₃ is `share` of that limit.
    G B is not symmetric, though its eigenvalues are real.
    """
    product = (prior.on_weights(B) @ prior.P).T
    if len(product) < ARNOLDI_FROM:
        largest = np.linalg.eigvals(product).real.max()
    else:
        start = np.random.default_rng(0).normal(size=len(product))
        largest = eigs(product, 1, v0=start, return_eigenvectors=False)[0].real
    if largest <= 0:
        return prior
    return prior.solved(np.eye(len(product)) - share / largest * product)
