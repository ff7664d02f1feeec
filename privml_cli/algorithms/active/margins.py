"""How clearly the labels so far decide each item's class."""

import numpy as np
from scipy.linalg import solve

from privml_cli.algorithms.shared.collection import UNLABELLED, margins, with_clearest

#: A guessed label has this many times the noise of a given one.
GUESS_NOISE = 10
MOST_GUESSES = 400
#: The labels say nothing of an item that correlates less with each. Its guesses would feed on
#: one another.
LEAST_CORRELATION = 0.1


def class_margins(
    G: np.ndarray, labelled: np.ndarray, codes: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Each item's best class score less its second, for prior G and labels with unit noise.

    The scores are the posterior means of the classes' indicators. The margin is the mean of two:
    from the given labels, and after the clearer half of each class has joined with its guess.
    """
    indicators = np.eye(codes.max() + 1) - 1 / (codes.max() + 1)
    first = _means(G, labelled, indicators[codes], np.ones(len(codes)))
    given = np.full(len(G), UNLABELLED)
    given[labelled] = codes
    guesses = with_clearest(given, first, share=0.5)
    joined = rng.permutation(np.flatnonzero(guesses != given))[:MOST_GUESSES]
    targets = indicators[np.append(codes, guesses[joined])]
    noise = np.repeat([1, GUESS_NOISE], [len(codes), len(joined)])
    second = _means(G, np.append(labelled, joined), targets, noise)
    is_reached = G[labelled].max(axis=0) > LEAST_CORRELATION * G.diagonal()
    return np.where(is_reached, (margins(first) + margins(second)) / 2, 0)


def _means(G: np.ndarray, items: np.ndarray, targets: np.ndarray, noise: np.ndarray) -> np.ndarray:
    rows = G[items]
    weights = solve(rows[:, items] + np.diag(noise), targets, assume_a="pos", check_finite=False)
    return rows.T @ weights.astype(G.dtype)
