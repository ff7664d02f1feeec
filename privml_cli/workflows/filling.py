"""Fills in a user's missing labels with the method that best recovers some of the known ones."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli.algorithms.multilabel.base import (
    LabelEstimator,
    Labelling,
    Studied,
    frequencies,
    labelled_rows,
)
from privml_cli.algorithms.multilabel.scaling import Scale, looks_like_counts, rescale
from privml_cli.metrics.multilabel import entry_error
from privml_cli.progress import track
from privml_cli.protocols.regularized.hidden_entries import hide

HIDDEN = 0.2
#: The hiding is repeated until this many entries are tested, but no more often than that.
ENOUGH_ENTRIES, MAX_DRAWS = 3000, 5
#: A larger set is tested on a sample with at least this many rows, and this many labelled ones.
ENOUGH_ROWS, ENOUGH_LABELLED = 5000, 2000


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
    X: np.ndarray, Y: np.ndarray, candidates: Sequence[tuple[str, LabelEstimator]], seed: int = 0
) -> Choice:
    rng = np.random.default_rng(seed)
    share = max(ENOUGH_ROWS / len(Y), ENOUGH_LABELLED / labelled_rows(Y).sum())
    rows = rng.random(len(Y)) < share
    draws = _draws(Y[rows], rng)
    truth = np.where(np.isnan(draws), Y[rows], np.nan)

    def error(items: Studied, model: LabelEstimator) -> float:
        return entry_error(truth, np.array([model.fit_complete(items, y).labels for y in draws]))

    scaled = {scale: Studied(items) for scale, items in _scaled(X).items()}
    tested = scaled if rows.all() else {scale: Studied(s.X[rows]) for scale, s in scaled.items()}
    trials = [(scale, *candidate) for scale in scaled for candidate in candidates]
    errors = [
        error(tested[scale], model)
        for scale, _, model in track(trials, "Testing methods", len(trials))
    ]
    scale, method, model = trials[int(np.argmin(errors))]
    commoner = np.array([frequencies(y) > 0.5 for y in draws])[:, None]
    return Choice(
        method,
        scale,
        model.fit_complete(scaled[scale], Y),
        int((~np.isnan(truth)).sum()),
        min(errors),
        entry_error(truth, commoner),
    )


def _draws(Y: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """Copies with more hidden: whole rows, if that is how most of the missing entries are."""
    unknown = np.isnan(Y)
    by_rows = 2 * unknown[~labelled_rows(Y)].sum() >= unknown.sum()
    count = min(math.ceil(ENOUGH_ENTRIES / (HIDDEN * (~unknown).sum())), MAX_DRAWS)
    return [hide(Y, HIDDEN, rng, by_rows) for _ in range(count)]


def _scaled(X: np.ndarray) -> dict[Scale, np.ndarray]:
    """Sparse features may be counts of words or indicators of categories, so both are tried."""
    has_bags = X.dtype == object
    scales: list[Scale] = ["min-max"]
    if looks_like_counts(np.concatenate(X) if has_bags else X):
        scales.append("unit" if has_bags else "tf-idf")
    # Scaled values fit float32 exactly, and their neighbours are then found twice as fast.
    return {scale: rescale(X, scale).astype(object if has_bags else np.float32) for scale in scales}
