"""Order constraints from a matrix of importances, in which NaN marks what has none.

A pair (a, b) holds two positions in the flattened matrix, the more important first.
"""

import numpy as np

NO_PAIRS = np.empty((0, 2), np.intp)
PARTNERS = 2


def pairs_within_rows(importance: np.ndarray) -> np.ndarray:
    """Every two classes of one photo that differ in importance."""
    places = np.flatnonzero(~np.isnan(importance))
    rows = places // importance.shape[1]
    found = [NO_PAIRS]
    for distance in range(1, np.bincount(rows).max(initial=0)):
        firsts = np.flatnonzero(rows[:-distance] == rows[distance:])
        found.append(np.column_stack([places[firsts], places[firsts + distance]]))
    return _oriented(np.concatenate(found), importance)


def pairs_within_columns(importance: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each photo of a class with a few random others of that class."""
    found = [NO_PAIRS]
    for column, values in enumerate(importance.T):
        places = np.flatnonzero(~np.isnan(values)) * importance.shape[1] + column
        found += [np.column_stack([places, rng.permutation(places)]) for _ in range(PARTNERS)]
    return _oriented(np.concatenate(found), importance)


def _oriented(pairs: np.ndarray, importance: np.ndarray) -> np.ndarray:
    first, second = importance.ravel()[pairs.T]
    return np.concatenate([pairs[first > second], pairs[first < second, ::-1]])
