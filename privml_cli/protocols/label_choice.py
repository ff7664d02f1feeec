"""Fills in a user's missing labels with the method that best recovers some of the known ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.algorithms.multilabel.base import (
    LabelEstimator,
    Labelling,
    frequencies,
    labelled_rows,
)
from privml_cli.algorithms.multilabel.scaling import Scale, looks_like_counts, rescale
from privml_cli.metrics.multilabel import entry_error
from privml_cli.progress import track
from privml_cli.protocols.hidden_entries import hide

HIDDEN = 0.2
#: The hiding is repeated until this many entries are tested, but no more often than that.
ENOUGH_ENTRIES, MAX_DRAWS = 3000, 5


@dataclass(frozen=True)
class Choice:
    """Errors are over `tested` hidden entries. The naive guess is a label's commoner value."""

    method: str
    scale: Scale
    labelling: Labelling
    tested: int
    error: float
    naive_error: float


def fill_in(
    X: np.ndarray,
    Y: np.ndarray,
    candidates: Sequence[tuple[str, LabelEstimator]],
    seed: int = 0,
) -> Choice:
    """Whole rows are hidden if that is how most of the missing entries are missing."""
    rng, unknown = np.random.default_rng(seed), np.isnan(Y)
    by_rows = 2 * unknown[~labelled_rows(Y)].sum() >= unknown.sum()
    count = min(math.ceil(ENOUGH_ENTRIES / (HIDDEN * (~unknown).sum())), MAX_DRAWS)
    draws = [hide(Y, HIDDEN, rng, by_rows) for _ in range(count)]
    truth = np.where(np.isnan(draws), Y, np.nan)
    scaled = {scale: rescale(X, scale) for scale in _scales(X)}
    trials = [(scale, *candidate) for scale in scaled for candidate in candidates]
    errors = [
        entry_error(truth, np.array([model.fit(scaled[scale], y).complete().labels for y in draws]))
        for scale, _, model in track(trials, "Testing methods", len(trials))
    ]
    scale, method, model = trials[int(np.argmin(errors))]
    commoner = np.array([frequencies(y) > 0.5 for y in draws])[:, None]
    return Choice(
        method,
        scale,
        model.fit(scaled[scale], Y).complete(),
        int((~np.isnan(truth)).sum()),
        min(errors),
        entry_error(truth, commoner),
    )


def _scales(X: np.ndarray) -> list[Scale]:
    """Sparse features may be counts of words or indicators of categories, so both are tried."""
    if X.dtype == object:
        return ["unit", "min-max"] if looks_like_counts(np.concatenate(X)) else ["min-max"]
    return ["tf-idf", "min-max"] if looks_like_counts(X) else ["min-max"]
