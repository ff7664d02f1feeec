"""How the ensemble does on rows that it has not seen, and which columns it leans on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from privml_cli.algorithms.ensemble.intervals import COVERAGE, intervals
from privml_cli.algorithms.shared.missing_values import standardised
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.supervised import Examples
from privml_cli.metrics.classes import brier_skill
from privml_cli.metrics.paired import block_test
from privml_cli.metrics.prediction import accuracy, r2, rmse
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.splits import fold_maker, with_copies_grouped
from privml_cli.protocols.core.task import Task
from privml_cli.protocols.vsvr.contest import Contender, Contest, as_columns, squared_errors

FOLDS = 5
ENOUGH_TEST_ROWS, ENOUGH_TEST_GROUPS = 1000, 100  #: once so many are tested, the folds stop
SHUFFLED_ROWS, MOST_SHUFFLED_COLUMNS = 8000, 100  #: for the importances, in each fold
MODELS: tuple[Contender, ...] = ("privileged", "plain", "constant")

Metric = Callable[[np.ndarray, np.ndarray], float]
NUMBER_METRICS: dict[str, Metric] = {"RMSE": rmse, "R²": r2}
CLASS_METRICS: dict[str, Metric] = {
    "Brier skill": lambda truth, answers: 100 * brier_skill(truth, answers),
    "Accuracy": lambda truth, answers: 100 * accuracy(truth, answers.argmax(axis=1)),
}


@dataclass(frozen=True)
class Measured:
    value: float
    interval: tuple[float, float] | None  #: 95%, for the chance in which rows or groups exist


@dataclass(frozen=True)
class Assessment:
    """`scores` are by model ("privileged", "plain", "constant") and then by metric.

    `importances` are the columns whose shuffling raises the squared error, with that rise as a
    share of the target's variance. `coverage` is the share of held-out numbers inside their 90%
    interval, and `widening` the factor that would have made it 90%.
    """

    rows: int
    scores: dict[Contender, dict[str, Measured]]
    beats_constant: bool
    plain_error: float
    importances: dict[str, float]
    coverage: float | None = None
    widening: float | None = None


def assess(read: Examples, seed: int) -> Assessment:
    """Repeats the whole fit without each fifth of the rows or groups, or without the latest."""
    data, rng = with_copies_grouped(read.data), np.random.default_rng(seed)
    maker = fold_maker(data)
    folds = maker.folds(FOLDS, rng) if data.time is None else [maker.holdout(1 / FOLDS, rng)]
    tested, found, ranges, rises = [], [], [], []
    for fold in folds:
        if not (rows := np.flatnonzero(fold.test & data.labelled)).size:
            continue
        contest, test = Contest(data.take(fold.train), seed % 2**32), data.take(rows)
        tested.append(rows)
        found.append({name: contest.answers(name, test.X) for name in MODELS})
        rises.append(_rises(partial(contest.answers, "privileged"), test, read.schema.sources, rng))
        if not data.classes:
            ranges.append(intervals(found[-1]["privileged"], contest.bands))
        if _is_enough(data, np.concatenate(tested)):
            break
    rows = np.concatenate(tested)
    truth, answers = (
        data.y[rows],
        {name: np.concatenate([f[name] for f in found]) for name in MODELS},
    )
    blocks = Blocks.of(data, Task(seed=seed), np.isin(np.arange(len(data)), rows)).take(rows)
    metrics = CLASS_METRICS if data.classes else NUMBER_METRICS
    scores = {
        name: {label: _measured(blocks, metric, truth, own) for label, metric in metrics.items()}
        for name, own in answers.items()
    }
    ours, plain, constant = (float(squared_errors(truth, answers[name]).mean()) for name in MODELS)
    variance = as_columns(data.take(rows)).var(axis=0).sum() or 1.0
    shares = (pd.DataFrame(rises).mean() / variance).sort_values(ascending=False)
    importances = shares[shares > 0].to_dict()
    spans = _coverage(truth, answers["privileged"], np.concatenate(ranges)) if ranges else ()
    return Assessment(len(rows), scores, ours < constant, plain, importances, *spans)


def _is_enough(data: Dataset, rows: np.ndarray) -> bool:
    has_groups = data.groups is None or len(np.unique(data.groups[rows])) >= ENOUGH_TEST_GROUPS
    return has_groups and len(rows) >= ENOUGH_TEST_ROWS


def _measured(blocks: Blocks, metric: Metric, truth: np.ndarray, answers: np.ndarray) -> Measured:
    found = blocks.scores(metric, truth, answers)
    interval = block_test(found[:1], found[None, 1:], 0.0).interval
    return Measured(float(found[0]), interval if interval and np.isfinite(interval).all() else None)


def _coverage(truth: np.ndarray, answers: np.ndarray, ranges: np.ndarray) -> tuple[float, float]:
    ends = np.where(truth < answers, ranges[:, 0], ranges[:, 1])
    needed = abs(truth - answers) / np.maximum(abs(ends - answers), 1e-9 * (truth.std() or 1))
    return float(np.mean(needed <= 1)), float(np.quantile(needed, COVERAGE))


def _rises(
    answer: Callable[[np.ndarray], np.ndarray],
    test: Dataset,
    sources: tuple[str, ...],
    rng: np.random.Generator,
) -> dict[str, float]:
    """How much the squared error rises when a column of the table is shuffled."""
    names = _candidates(test, sources)
    rows = rng.permutation(len(test))[: SHUFFLED_ROWS // len(names)]
    copies = np.repeat(test.X[None, rows], len(names) + 1, axis=0)
    for copy, name in zip(copies[1:], names, strict=True):
        own = np.array(sources) == name
        copy[:, own] = np.roll(copy[:, own], 1, axis=0)
    errors = squared_errors(np.tile(test.y[rows], len(copies)), answer(np.concatenate(copies)))
    unchanged, *shuffled = errors.reshape(len(copies), -1).mean(axis=1)
    return dict(zip(names, np.subtract(shuffled, unchanged), strict=True))


def _candidates(test: Dataset, sources: tuple[str, ...]) -> list[str]:
    """Of very many columns, those that go most with the target."""
    if len(names := list(dict.fromkeys(sources))) <= MOST_SHUFFLED_COLUMNS:
        return names
    Y = as_columns(test)
    closeness = np.square(standardised(test.X).T @ (Y - Y.mean(axis=0))).sum(axis=1)
    return list(dict.fromkeys(sources[at] for at in np.argsort(-closeness)))[:MOST_SHUFFLED_COLUMNS]
