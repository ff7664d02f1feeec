"""The dense inverse of a sparse positive definite matrix."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import reverse_cuthill_mckee

BLOCK = 32


@dataclass(frozen=True)
class Reordered:
    """A symmetric matrix whose entry (i, j) is stored at values[place[i], place[j]]."""

    values: np.ndarray
    place: np.ndarray

    def diagonal(self) -> np.ndarray:
        return self.values.diagonal()[self.place]

    def rows(self, rows: slice) -> np.ndarray:
        return self.values[self.place[rows]].take(self.place, axis=1)


def sparse_inverse(matrix: sparse.csr_array) -> Reordered:
    """Block elimination and Takahashi's recurrence, in an order that gathers entries in a band.

    For a band of width b it takes O(n² b) time rather than O(n³).
    """
    n = matrix.shape[0]
    order = reverse_cuthill_mckee(matrix, symmetric_mode=True)
    place, entries = np.argsort(order), matrix.tocoo()
    A = np.zeros((n, n))
    A[place[entries.row], place[entries.col]] = entries.data
    last = np.maximum.reduceat(place[matrix.indices], matrix.indptr[:-1])
    reach = np.maximum.accumulate(last[order]) + 1
    steps = []
    for top in range(0, n, BLOCK):
        own = slice(top, min(top + BLOCK, n))
        band = slice(own.stop, reach[own.stop - 1])
        pivot = np.linalg.inv(A[own, own])
        multipliers = pivot @ A[own, band]
        A[band, band] -= A[band, own] @ multipliers
        steps.append((own, band, pivot, multipliers))
    for own, band, pivot, multipliers in reversed(steps):
        rest = slice(own.stop, n)
        A[own, rest] = -multipliers @ A[band, rest]
        A[rest, own] = A[own, rest].T
        A[own, own] = pivot - multipliers @ A[band, own]
    return Reordered(A, place)
