"""Fills in missing labels with the method that best recovers some of the known ones."""

import logging
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.algorithms.multilabel.base import (
    CachedItems,
    LabelEstimates,
    LabelEstimator,
    frequencies,
    labelled_rows,
)
from privml_cli.algorithms.multilabel.scaling import Scale, looks_like_counts, rescale
from privml_cli.algorithms.shared.copies import units_of
from privml_cli.algorithms.shared.folds import FoldMaker
from privml_cli.algorithms.shared.tuning import Attempt, tune
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.rewriting import Rewritten
from privml_cli.inputs.table import Table
from privml_cli.inputs.yes_no import LabelMatrix
from privml_cli.metrics.multilabel import entry_error
from privml_cli.progress import track

log = logging.getLogger(__name__)
MIN_LABELLED = 5
HIDDEN = 0.2
#: The hiding is repeated until this many entries are tested, but no more often than that.
ENOUGH_ENTRIES, MAX_DRAWS = 3000, 5
#: A larger set is tested on a sample with at least this many rows, and this many labelled ones.
ENOUGH_ROWS, ENOUGH_LABELLED = 5000, 2000

Candidates = Sequence[tuple[str, LabelEstimator]]


@dataclass(frozen=True)
class Filling:
    """Errors are over `tested` hidden entries. The constant answers a label's commoner value."""

    known: LabelMatrix
    estimates: LabelEstimates
    method: str
    scale: Scale
    tested: int
    error: float
    constant_error: float

    def written_into(self, table: Table, names: Sequence[str], with_scores: bool) -> Rewritten:
        """Known labels stay as they are. Scores get columns of their own, empty beside those."""
        is_gap, nothing = np.isnan(self.known.Y), np.array(None)
        words = self.known.spellings.astype(object)[np.arange(len(names)), self.estimates.labels]
        filled = dict(zip(names, np.where(is_gap, words, nothing).T, strict=True))
        scores = np.where(
            is_gap, self.estimates.scores.astype(float).round(6).astype(object), nothing
        )
        added = {f"{name} score": own for name, own in zip(names, scores.T, strict=True)}
        return Rewritten(table, filled, added if with_scores else {})


def refuse_over(count: int, limit: int, what: str, remedy: str) -> None:
    if count > limit:
        raise InputError(f"{count:,} {what} are more than the limit of {limit:,}. {remedy}.")


def chosen_methods(
    method: str, models: Mapping[str, Sequence[Any]], usual: Sequence[str]
) -> Candidates:
    if method != "auto" and method not in models:
        raise InputError(f"There is no method '{method}'. {suggest(method, models)}")
    return [
        (name, model)
        for name in (usual if method == "auto" else [method])
        for model in models[name]
    ]


def fill_in(
    origin: Path, X: np.ndarray, known: LabelMatrix, candidates: Candidates, seed: int
) -> Filling:
    Y, rng = known.Y, np.random.default_rng(seed)
    if not np.isnan(Y).any():
        raise InputError(f"{origin} has no missing label. Leave those to fill in empty, or ?.")
    if labelled_rows(Y).sum() < MIN_LABELLED:
        raise InputError(f"{origin} needs known labels for at least {MIN_LABELLED} items.")
    share = max(ENOUGH_ROWS / len(Y), ENOUGH_LABELLED / labelled_rows(Y).sum())
    rows = rng.random(len(Y)) < share
    draws = _draws(X[rows], Y[rows], rng)
    scaled = {scale: CachedItems(items) for scale, items in _scaled(X).items()}
    tested = (
        scaled if rows.all() else {k: CachedItems(items.X[rows]) for k, items in scaled.items()}
    )
    settings = list(product(scaled, candidates))
    attempts = (
        Attempt(
            np.where(np.isnan(shown), Y[rows], np.nan),
            [model.fit_complete(tested[scale], shown).labels for scale, (_, model) in settings],
        )
        for shown in track(draws, "Testing methods", len(draws))
    )
    best = tune(settings, attempts, entry_error, pooled=True)
    scale, (method, model) = best.setting
    commoner = np.repeat([frequencies(shown) > 0.5 for shown in draws], rows.sum(), axis=0)
    filling = Filling(
        known,
        model.fit_complete(scaled[scale], Y),
        method,
        scale,
        int((~np.isnan(best.truth)).sum()),
        best.loss,
        entry_error(best.truth, commoner),
    )
    _report(filling)
    return filling


def _report(filling: Filling) -> None:
    log.info(
        "Filled in %s labels by %s, on %s features. It got %.1f%% of %s known labels wrong when "
        "they were hidden; each label's commoner value gets %.1f%% wrong.",
        f"{np.isnan(filling.known.Y).sum():,}", filling.method, filling.scale, 100 * filling.error,
        f"{filling.tested:,}", 100 * filling.constant_error,
    )  # fmt: skip
    if filling.error >= filling.constant_error:
        log.warning("That is no better than guessing, so do not rely on these labels.")


def _draws(X: np.ndarray, Y: np.ndarray, rng: np.random.Generator) -> list[np.ndarray]:
    """Y with more hidden: whole rows, if that is how most gaps are. Copies of a row hide alike."""
    unknown, units = np.isnan(Y), units_of(X)
    by_rows = 2 * unknown[~labelled_rows(Y)].sum() >= unknown.sum()
    rows, labels = np.nonzero(~unknown)
    entries = (np.arange(len(Y)) if units is None else units)[rows] * Y.shape[1]
    maker = FoldMaker(len(rows), entries if by_rows else entries + labels)
    draws = [
        Y.copy() for _ in range(min(math.ceil(ENOUGH_ENTRIES / (HIDDEN * len(rows))), MAX_DRAWS))
    ]
    for shown in draws:
        hidden = maker.holdout(HIDDEN, rng).test
        shown[rows[hidden], labels[hidden]] = np.nan
    return draws


def _scaled(X: np.ndarray) -> dict[Scale, np.ndarray]:
    """Sparse features may be counts of words or indicators of categories, so both are tried."""
    has_bags = X.dtype == object
    scales: list[Scale] = ["min-max"]
    if looks_like_counts(np.concatenate(X) if has_bags else X):
        scales.append("unit" if has_bags else "tf-idf")
    # Scaled values fit float32 exactly, and their neighbours are then found twice as fast.
    return {scale: rescale(X, scale).astype(object if has_bags else np.float32) for scale in scales}
