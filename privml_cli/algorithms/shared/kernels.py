"""Kernel matrices and Nyström features."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

KERNELS = ("linear", "rbf", "poly")
BLOCK_CELLS = 2**17  #: kernel values computed at a time, so that a block stays in the cache
#: From this many columns, it pays that the product of a matrix with itself takes half the work.
WIDE = 128


@dataclass(frozen=True)
class Kernel:
    """⟨a, b⟩, exp(−gamma ‖a − b‖²) or (gamma ⟨a, b⟩ + coef0)^degree, as in scikit-learn."""

    name: str = "rbf"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in KERNELS:
            raise ValueError(f"The kernel must be one of {', '.join(KERNELS)}, not {self.name!r}.")

    def __call__(self, A: np.ndarray, B: np.ndarray | None = None) -> np.ndarray:
        """The matrix between the rows of `A` and those of `B`, by default `A` again."""
        if B is None and self.name == "rbf" and A.shape[1] >= WIDE:
            centred = A - A.mean(axis=0)
            products = centred @ centred.T
            halves = products.diagonal() / 2
            products -= halves
            products -= halves[:, None]
            products *= 2 * self.gamma
            return self._finish(products)
        B = A if B is None else B
        return self._finish(self._left(A, B.mean(axis=0)) @ self._right(B).T)

    def blocks(
        self, A: np.ndarray, B: np.ndarray, dtype: Any = None
    ) -> Iterator[tuple[slice, np.ndarray]]:
        """The same matrix, a few rows at a time, computed in `dtype`."""
        centre, right = B.mean(axis=0), np.asarray(self._right(B).T, dtype, order="C")
        step = max(BLOCK_CELLS // len(B), 64)
        for start in range(0, len(A), step):
            rows = slice(start, start + step)
            yield rows, self._finish(np.asarray(self._left(A[rows], centre), dtype) @ right)

    def apply(self, A: np.ndarray, B: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """`self(A, B) @ weights`, without holding the matrix."""
        if self.name == "linear" or not len(B):
            return A @ (B.T @ weights)
        return np.concatenate([block @ weights for _, block in self.blocks(A, B)])

    # Two more columns let one product give the RBF's whole exponent. Distances are taken about
    # the centre of B, which keeps them accurate for rows far from the origin.
    def _left(self, A: np.ndarray, centre: np.ndarray) -> np.ndarray:
        if self.name != "rbf":
            return A
        A = A - centre
        return np.column_stack([A, np.einsum("ij,ij->i", A, A), np.ones(len(A), A.dtype)])

    def _right(self, B: np.ndarray) -> np.ndarray:
        if self.name != "rbf":
            return B if self.name == "linear" else self.gamma * B
        B = B - B.mean(axis=0)
        columns = [-2 * B, np.ones(len(B), B.dtype), np.einsum("ij,ij->i", B, B)]
        return -self.gamma * np.column_stack(columns)

    def _finish(self, products: np.ndarray) -> np.ndarray:
        if self.name == "rbf":
            # Far below this floor the values and their products turn subnormal, which is slow.
            floor = np.log(np.finfo(products.dtype).tiny) / 4
            return np.exp(products.clip(floor, 0, out=products), out=products)
        if self.name == "poly":
            products += self.coef0
            products **= self.degree
        return products


def gamma_by_cells(X: np.ndarray, weights: np.ndarray | None = None) -> float:
    """1 / (columns · the variance of all cells): what scikit-learn's SVMs call "scale"."""
    mean = np.average(X.mean(axis=1), weights=weights)
    spread = np.average(np.square(X - mean).sum(axis=1), weights=weights)
    return 1 / float(spread) if spread > 1e-20 * mean**2 else 1.0


def gamma_by_columns(X: np.ndarray) -> float:
    """1 / the sum of the columns' variances. Unlike `gamma_by_cells`, it ignores their means."""
    spread = float(X.var(axis=0).sum())
    return 1 / spread if spread > 0 else 1.0


def refuse_if_too_large(rows: int, matrices: int) -> None:
    """Raise ValueError if that many kernel matrices on `rows` rows cannot fit in memory."""
    if (needed := 8 * matrices * rows**2) > 2**28 and needed > (memory := _memory()):
        raise ValueError(
            f"An exact kernel fit of {rows:,} rows needs about {needed / 1e9:,.0f} GB, and there "
            f"are {memory / 1e9:,.0f} GB. Set n_components=256 to fit on Nyström features."
        )


def _memory() -> int:
    """The machine's bytes of memory, or the container's if it has a limit."""
    limits = [
        os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") if os.name != "nt" else 2**34
    ]
    with suppress(OSError, ValueError):
        limits.append(int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return min(limits)


@dataclass(frozen=True)
class Nystrom:
    """Features `kernel(X, landmarks) @ projection`, whose inner products approximate the kernel."""

    kernel: Kernel
    landmarks: np.ndarray
    projection: np.ndarray

    @classmethod
    def fit(
        cls, kernel: Kernel, X: np.ndarray, rank: int, rng: Any, cutoff: float = 1e-6
    ) -> "Nystrom":
        """Draw `rank` rows; keep the directions with eigenvalues above `cutoff` of the largest."""
        landmarks = X[np.sort(rng.choice(len(X), min(rank, len(X)), replace=False))]
        values, vectors = np.linalg.eigh(kernel(landmarks.astype(np.float64)))
        kept = values > cutoff * max(values[-1], 0)
        return cls(kernel, landmarks, vectors[:, kept] / np.sqrt(values[kept]))

    def transform(self, X: np.ndarray, dtype: Any = np.float64) -> np.ndarray:
        """The features of `X`. Nothing larger than the answer is held."""
        features = np.empty((len(X), self.projection.shape[1]), dtype)
        projection = self.projection.astype(dtype)
        for rows, block in self.kernel.blocks(X, self.landmarks, dtype):
            np.matmul(block, projection, out=features[rows])
        return features
