"""How often the product's own splits and test find a gain that is not there, and one that is.

Usage: python -m benchmarks.calibration [REPLICATES]. docs/verdicts.md has the method and the rates.
"""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from scipy.signal import lfilter
from scipy.spatial.distance import cdist

from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.item_mean import ItemMean
from privml_cli.protocols.base import Protocol
from privml_cli.protocols.core.cross_validation import CrossValidation
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.weak.few_labels import FewLabels
from privml_cli.result import Cell
from privml_cli.runner.samples import Sample, contrast
from privml_cli.vocabulary import Metric

HERE = "benchmarks.calibration"
ROWS, FEATURES, NEIGHBOURS = 400, 6, 7
REPLICATES = 300
#: A fixed split's truth is that of its training rows, which so many replicates have in common.
BATCH = 100
DEVIATIONS = 2.8  #: the true gain at which a test that knew the variance would have 80% power
MOST_FALSE_POSITIVES, LEAST_POWER = 0.07, 0.45
METRICS = {
    "rmse": "privml_cli.metrics.prediction:rmse",
    "srcc": f"{HERE}:spearman",
    "accuracy": f"{HERE}:same_side",
}
LEARNERS = ("ridge", "firmer_ridge", "left_neighbours", "right_neighbours")
PAIRS = (LEARNERS[:2], LEARNERS[2:], ("ridge", "left_neighbours"))


@ItemMean
def same_side(truth: np.ndarray, answers: np.ndarray) -> np.ndarray:
    return 1.0 * ((truth > 0.5) == (answers > 0.5))


def spearman(truth: np.ndarray, answers: np.ndarray) -> float:
    """SRCC without SciPy's checks, which would take most of the suite's time."""
    a, b = _centred_ranks(truth), _centred_ranks(answers)
    return float(a @ b / np.sqrt((a @ a) * (b @ b)))


def _centred_ranks(values: np.ndarray) -> np.ndarray:
    ordered = np.sort(values)
    return ordered.searchsorted(values) + ordered.searchsorted(values, "right") - float(len(values))


class Learners:
    """Four learners in one, so that they share a trial. With `bagged`, the seed picks the rows."""

    def __init__(self, bagged: bool = False, random_state: int = 0) -> None:
        self.bagged, self.random_state = bagged, random_state

    def fit(self, X: np.ndarray, y: np.ndarray) -> None:
        kept = slice(None)
        if self.bagged:
            kept = np.random.default_rng(self.random_state).random(len(X)) < 0.8
        self.X, self.y = X[kept], y[kept]

    def ridge(self, X: np.ndarray, alpha: float = 1.0) -> np.ndarray:
        centred = self.X - self.X.mean(axis=0)
        weights = np.linalg.solve(centred.T @ centred + alpha * np.eye(FEATURES), self.y @ centred)
        return (X - self.X.mean(axis=0)) @ weights + self.y.mean()

    def firmer_ridge(self, X: np.ndarray) -> np.ndarray:
        return self.ridge(X, alpha=10.0)

    def left_neighbours(self, X: np.ndarray, part: slice = np.s_[: FEATURES // 2]) -> np.ndarray:
        nearest = cdist(X[:, part], self.X[:, part], "sqeuclidean").argpartition(NEIGHBOURS)
        return self.y[nearest[:, :NEIGHBOURS]].mean(axis=1)

    def right_neighbours(self, X: np.ndarray) -> np.ndarray:
        return self.left_neighbours(X, np.s_[FEATURES // 2 :])


def labelled(draws: np.ndarray) -> Dataset:
    """The features, all equally useful, explain half of the target. The last column is noise."""
    X, noise = draws[:, :FEATURES], draws[:, FEATURES]
    return Dataset(X=X, y=0.5 + X.sum(axis=1) / np.sqrt(FEATURES) + noise)


def independent(seed: int) -> Dataset:
    return labelled(np.random.default_rng(seed).normal(size=(ROWS, FEATURES + 1)))


def grouped(seed: int) -> Dataset:
    """Groups of five, which share half of the variance of the features and of the noise."""
    rng, groups = np.random.default_rng(seed), np.arange(ROWS) // 5
    shared, own = rng.normal(size=(2, ROWS, FEATURES + 1))
    return replace(labelled((shared[groups] + own) / np.sqrt(2)), groups=groups)


def two_classes(seed: int) -> Dataset:
    data = independent(seed)
    return replace(data, y=(data.y > 0.5).astype(int), classes=("low", "high"))


def fixed(seed: int) -> Dataset:
    draws = np.random.default_rng(seed).normal(size=(ROWS, FEATURES + 1))
    trains = np.arange(ROWS) < 0.75 * ROWS
    draws[trains] = np.random.default_rng([seed // BATCH, 1]).normal(size=draws[trains].shape)
    return replace(labelled(draws), split=np.where(trains, "train", "test"))


def in_time(data: Dataset) -> Dataset:
    """Each row's features and noise have a correlation of 0.5 with those of the row before."""
    X, y = (lfilter([np.sqrt(0.75)], [1, -0.5], part, axis=0) for part in (data.X, data.y - 0.5))
    return Dataset(X=X, y=y + 0.5, time=np.arange(ROWS))


@dataclass(frozen=True)
class Design:
    protocol: Protocol
    draw: Callable[[int], Dataset] = independent
    bagged: bool = False
    is_fixed: bool = False


DESIGNS = {
    "75/25 holdout, 20 times": Design(Holdout()),
    "5 folds, 4 times": Design(CrossValidation(repeats=4)),
    "5 folds, once": Design(CrossValidation()),
    "holdout, 80 groups of 5": Design(Holdout(), grouped),
    "30 training rows": Design(Holdout(train_rows=30)),
    "10% labelled, 30 draws": Design(Holdout(repeats=30, test_size=0.9)),
    "10 inverted folds": Design(FewLabels(), two_classes),
    "fixed split, 5 seeds": Design(Holdout(repeats=5), fixed, bagged=True, is_fixed=True),
    "fixed split, one run": Design(Holdout(repeats=1), fixed, is_fixed=True),
    "time order, last quarter": Design(
        Holdout(repeats=1), lambda s: in_time(fixed(s)), False, True
    ),
    "time order, 5 folds": Design(CrossValidation(), lambda seed: in_time(independent(seed))),
}


@dataclass(frozen=True)
class Rates:
    """Means over the nine cases of three metrics and three pairs of learners."""

    false_positives: float
    worst_false_positives: float
    power: float

    @property
    def are_good(self) -> bool:
        return self.false_positives <= MOST_FALSE_POSITIVES and self.power >= LEAST_POWER


def intervals(design: Design, seed: int) -> np.ndarray:
    """For one data set: each case's gain, and the half-width of its interval."""
    data, protocol, cases = design.draw(seed), design.protocol, list(product(METRICS, LEARNERS))
    scorers = [Scorer(metric, 1, METRICS[metric], learner) for metric, learner in cases]
    task = partial(Task, estimator=f"{HERE}:Learners", params={"bagged": design.bagged})
    outcomes = [
        protocol.run(data, task(split, metrics=scorers, seed=seed, model_seed=seed))
        for split in protocol.splits(data)
    ]
    sharing = protocol.shared_rows(data), protocol.overlap(data)
    samples = {}
    for place, (metric, learner) in enumerate(cases):
        values = np.array([outcome.scores[place][2] for outcome in outcomes])
        blocks = np.array([outcome.without_blocks[place] for outcome in outcomes])
        cell = Cell(dataset="", method=learner, metric=metric, values=[], mean=values.mean())
        samples[metric, learner] = Sample(
            cell, Metric(id=metric), values, blocks, *sharing, design.bagged
        )
    found = (contrast(samples[m, a], samples[m, b]) for m in METRICS for a, b in PAIRS)
    return np.array(
        [
            (c.differences.mean(), np.ptp(c.estimate.interval) / 2 if c.estimate else np.inf)
            for c in found
        ]
    )


def rates(design: Design, replicates: int) -> Rates:
    """The true gain is the mean over the other replicates, and is taken off each one's own."""
    gains, reaches = np.moveaxis([intervals(design, seed) for seed in range(replicates)], -1, 0)
    batches = np.split(gains, range(BATCH, replicates, BATCH)) if design.is_fixed else [gains]
    errors = [(own - own.mean(axis=0)) * len(own) / (len(own) - 1) for own in batches]
    shifted = np.concatenate([own + DEVIATIONS * own.std(axis=0) for own in errors])
    false_positives = (abs(np.concatenate(errors)) > reaches).mean(axis=0)
    return Rates(false_positives.mean(), false_positives.max(), (shifted > reaches).mean())


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else REPLICATES
    measured = {}
    for name, design in DESIGNS.items():
        measured[name] = found = rates(design, count)
        print(f"{name}: {found.false_positives:.1%} false, {found.power:.0%} power", flush=True)
    stored = {"replicates": count, "designs": {k: asdict(v) for k, v in measured.items()}}
    Path(__file__).with_suffix(".json").write_text(json.dumps(stored, indent=1) + "\n")
    if missed := [name for name, found in measured.items() if not found.are_good]:
        sys.exit(f"Not calibrated: {'; '.join(missed)}.")
