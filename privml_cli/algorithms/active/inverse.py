"""The dense inverse of a sparse positive definite matrix."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike
from scipy import sparse
from scipy.sparse.linalg import splu

from privml_cli.compiling import njit

BAND = 16


@dataclass(frozen=True)
class Reordered:
    """A symmetric matrix whose entry (i, j) is stored at values[place[i], place[j]]."""

    values: np.ndarray
    place: np.ndarray

    def diagonal(self) -> np.ndarray:
        return self.values.diagonal()[self.place]

    def add_to(self, total: np.ndarray, scale: np.ndarray) -> None:
        """Add scale[i] scale[j] times entry (i, j) to total[i, j]."""
        _add_scaled(self.values, self.place.astype(np.uint32), scale.astype(total.dtype), total)


def sparse_inverse(matrix: sparse.csr_array, dtype: DTypeLike = float) -> Reordered:
    """From L D Lᵀ, in an order that keeps L sparse. It takes O(n) time for each entry of L."""
    unpivoted = {"DiagPivotThresh": 0.0, "SymmetricMode": True, "Equil": False}
    factors = splu(matrix.tocsc(), "MMD_AT_PLUS_A", relax=1, panel_size=2, options=unpivoted)
    L, Z = factors.L, np.zeros(matrix.shape, dtype)
    _fill_inverse(L.indptr, L.indices, L.data.astype(dtype), factors.U.diagonal(), Z)
    return Reordered(Z, factors.perm_c)


@njit(cache=True, nogil=True, fastmath={"contract"})
def _fill_inverse(
    starts: np.ndarray, rows: np.ndarray, L: np.ndarray, D: np.ndarray, Z: np.ndarray
) -> None:
    """Takahashi's recurrence Z = D⁻¹ L⁻¹ + (I − Lᵀ) Z, from the last row up. L goes by columns.

    A band of rows is mirrored into the lower triangle at once, a cache line at a time.
    """
    for end in range(len(Z), 0, -BAND):
        top = max(end - BAND, 0)
        for i in range(end - 1, top - 1, -1):
            own, entries = Z[i, end:], range(starts[i], starts[i + 1])
            for entry in entries:
                if rows[entry] > i:
                    weight, later = L[entry], Z[rows[entry], end:]
                    for j in range(len(own)):
                        own[j] -= weight * later[j]
            for j in range(end - 1, i - 1, -1):
                value = (j == i) / D[i]
                for entry in entries:
                    if rows[entry] > i:
                        value -= L[entry] * Z[j, rows[entry]]
                Z[i, j] = Z[j, i] = value
        for j in range(end, len(Z)):
            for i in range(top, end):
                Z[j, i] = Z[i, j]


@njit(cache=True, nogil=True)
def _add_scaled(
    values: np.ndarray, place: np.ndarray, scale: np.ndarray, total: np.ndarray
) -> None:
    for i in range(len(total)):
        row, own = values[place[i]], scale[i]
        for j in range(len(total)):
            total[i, j] += own * scale[j] * row[place[j]]
