"""Columns of category codes as indicators, for estimators that take numbers alone."""

from collections.abc import Mapping, Sequence

import numpy as np


def commonest_codes(X: np.ndarray, categorical: Sequence[int], most: int) -> dict[int, np.ndarray]:
    """For each of those columns, the codes that get an indicator: about `most` in all."""
    found = {int(c): np.unique(X[~np.isnan(X[:, c]), c], return_counts=True) for c in categorical}
    share = most
    for left, size in enumerate(sorted(len(codes) for codes, _ in found.values())):
        if size > (share := max(most // (len(found) - left), 1)):
            break
        most -= size
    return {
        column: codes[np.argsort(-counts, kind="stable")[: 1 if len(codes) == 2 else share]]
        for column, (codes, counts) in found.items()
        if len(codes)
    }


def sources(columns: int, indicators: Mapping[int, np.ndarray]) -> np.ndarray:
    """For each column of the `expanded` matrix, the one that it comes from."""
    return np.repeat(range(columns), [len(indicators.get(c, [c])) for c in range(columns)])


def expanded(X: np.ndarray, indicators: Mapping[int, np.ndarray]) -> np.ndarray:
    """X with each column of codes replaced by its indicators. A gap is a gap in all of them."""
    if not indicators:
        return X
    return np.hstack(
        [
            np.where(np.isnan(cells), np.nan, cells == indicators[at])
            if at in indicators
            else cells
            for at, cells in enumerate(X.T[:, :, None])
        ]
    )
