"""The dense inverse of a sparse positive definite matrix."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from scipy import sparse
from scipy.sparse.linalg import splu


@dataclass(frozen=True)
class Reordered:
    """A symmetric matrix whose entry (i, j) is stored at values[place[i], place[j]]."""

    values: np.ndarray
    place: np.ndarray

    def diagonal(self) -> np.ndarray:
        return self.values.diagonal()[self.place]

    def add_to(self, total: np.ndarray, scale: np.ndarray) -> None:
        """Add scale[i] scale[j] times entry (i, j) to total[i, j]."""
        _add_scaled(self.values, self.place.astype(np.uintp), scale, total)


def sparse_inverse(matrix: sparse.csr_array) -> Reordered:
    """From L D Lᵀ, in an order that keeps L sparse. It takes O(n) time for each entry of L."""
    unpivoted = {"DiagPivotThresh": 0.0, "SymmetricMode": True}
    factors = splu(matrix.tocsc(), "MMD_AT_PLUS_A", options=unpivoted)
    L, Z = factors.L, np.zeros(matrix.shape)
    _fill_inverse(L.indptr, L.indices, L.data, factors.U.diagonal(), Z)
    return Reordered(Z, factors.perm_c)


@njit(cache=True, nogil=True)
def _fill_inverse(
    starts: np.ndarray, rows: np.ndarray, L: np.ndarray, D: np.ndarray, Z: np.ndarray
) -> None:
    """Takahashi's recurrence Z = D⁻¹ L⁻¹ + (I − Lᵀ) Z, from the last row up. L goes by columns."""
    for i in range(len(Z) - 1, -1, -1):
        own, entries = Z[i, i + 1 :], range(starts[i], starts[i + 1])
        for entry in entries:
            if rows[entry] > i:
                weight, later = L[entry], Z[rows[entry], i + 1 :]
                for j in range(len(own)):
                    own[j] -= weight * later[j]
        for j in range(len(own)):
            Z[i + 1 + j, i] = own[j]
        diagonal = 1 / D[i]
        for entry in entries:
            diagonal -= L[entry] * Z[i, rows[entry]]
        Z[i, i] = diagonal


@njit(cache=True, nogil=True)
def _add_scaled(
    values: np.ndarray, place: np.ndarray, scale: np.ndarray, total: np.ndarray
) -> None:
    for i in range(len(total)):
        row, own = values[place[i]], scale[i]
        for j in range(len(total)):
            total[i, j] += own * scale[j] * row[place[j]]
