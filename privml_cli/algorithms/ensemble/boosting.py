"""LightGBM's boosted trees: a model for each fold, all stopped on their joint loss and averaged."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from privml_cli.algorithms.ensemble.calibration import softmax
from privml_cli.algorithms.ensemble.design import Inputs
from privml_cli.algorithms.ensemble.problem import Member, Problem, Targets
from privml_cli.algorithms.shared.folds import Fold

MOST_ROUNDS, ROUNDS_A_CHECK, PATIENCE = 1000, 8, 2
LEAST_PROGRESS = 2e-4  #: of the constant's error, for a check to count as better
THREADED_ROWS = 10_000  #: below this, threads cost more than they save


@dataclass(frozen=True)
class Boosted:
    """`start` has one score for numbers and for two classes, or else one for each class."""

    models: list[str]
    start: np.ndarray
    has_classes: bool

    def predict(self, inputs: Inputs) -> np.ndarray:
        import lightgbm

        threads = _threads(len(inputs.X))
        scores = (
            lightgbm.Booster(model_str=model).predict(inputs.X, raw_score=True, num_threads=threads)
            for model in self.models
        )
        return np.mean([self.answers(np.asarray(own)) for own in scores], axis=0)

    def answers(self, scores: np.ndarray) -> np.ndarray:
        scores = scores.reshape(len(scores), -1) + self.start
        if not self.has_classes:
            return scores
        return softmax(scores) if len(self.start) > 1 else expit(scores * [-1, 1])


def boosted_member(problem: Problem, explained: float) -> Member | None:
    """`explained` is the R² of other learners: the clearer the signal, the larger the trees.

    None if no column has enough different values to split on.
    """
    import lightgbm

    targets, X = problem.targets, problem.inputs.X
    blank = Boosted([], _start(targets), targets.has_classes)
    settings = _settings(len(X), X.shape[1], explained) | {
        "learning_rate": 0.25 if problem.is_rough else 0.1 if 1000 < len(X) < 200_000 else 0.15,
        "num_class": len(blank.start),
        "seed": int(problem.rng.integers(2**31)),
    }
    categorical = problem.inputs.design.categorical
    data = lightgbm.Dataset(X, np.zeros(len(X)), params=settings, categorical_feature=categorical)
    if all(data.construct().feature_num_bin(column) < 2 for column in range(X.shape[1])):
        return None
    runs = [_Run(data, fold, targets, blank, settings) for fold in problem.folds]
    left_out = best = np.tile(targets.mean, (len(X), 1))
    least = constant = targets.error(best)
    rounds, progressed = 0, 0
    for done in range(ROUNDS_A_CHECK, MOST_ROUNDS + 1, ROUNDS_A_CHECK):
        left_out = np.empty_like(left_out)
        for run, fold in zip(runs, problem.folds, strict=True):
            left_out[fold.test] = run.advance(ROUNDS_A_CHECK)
        error = targets.error(left_out)
        if error < least - LEAST_PROGRESS * np.sqrt(least * constant):
            progressed = done
        if error < least or not rounds:
            best, least, rounds = left_out, error, done
        if done >= progressed + PATIENCE * ROUNDS_A_CHECK:
            break
    models = [run.booster.model_to_string(num_iteration=rounds) for run in runs]
    return Member(Boosted(models, blank.start, blank.has_classes), best)


class _Run:
    """One fold's booster. The objective is given from here, as LightGBM's take no soft classes."""

    def __init__(
        self, data: Any, fold: Fold, targets: Targets, blank: Boosted, settings: dict[str, Any]
    ) -> None:
        import lightgbm

        self.blank, self.outputs = blank, len(blank.start)
        self.Y = targets.Y[fold.train, -self.outputs :]
        self.weights = targets.weights[fold.train, None]
        train, held = (data.subset(np.flatnonzero(rows)) for rows in (fold.train, fold.test))
        self.booster = lightgbm.Booster(settings, train).add_valid(held, "held")

    def advance(self, rounds: int) -> np.ndarray:
        """Adds trees, and returns the answers for the held rows."""
        for _ in range(rounds):
            self.booster.update(fobj=self._derivatives)
        found = []

        def keep(scores: np.ndarray, _: Any) -> tuple[str, float, bool]:
            found.append(self.blank.answers(scores))
            return "", 0.0, False

        self.booster.eval_valid(keep)
        return found[0]

    def _derivatives(self, scores: np.ndarray, _: Any) -> tuple[np.ndarray, np.ndarray]:
        answers = self.blank.answers(scores)[:, -self.outputs :]
        curvature = self.weights
        if self.blank.has_classes:
            curvature = curvature * np.maximum(answers * (1 - answers), 1e-6)
        both = self.weights * (answers - self.Y), curvature
        return both if self.outputs > 1 else (both[0].ravel(), both[1].ravel())


def _start(targets: Targets) -> np.ndarray:
    if not targets.has_classes:
        return targets.mean
    logarithms = np.log(targets.mean + 0.5 / len(targets.Y))
    return np.diff(logarithms) if len(logarithms) == 2 else logarithms


def _settings(rows: int, columns: int, explained: float) -> dict[str, Any]:
    leaves = np.clip(np.sqrt(rows) * (0.1 + 0.35 * max(explained, 0)), 4, 96)
    return {
        "objective": "none",
        "metric": "none",
        "num_leaves": int(leaves),
        "min_data_in_leaf": int(np.clip(np.sqrt(rows) / 3, 3, 20)),
        "lambda_l2": 1.0,
        "feature_fraction_bynode": 0.7 if columns < 30 else 0.4,
        "max_bin": 63 if rows < 1000 else 255,
        "min_data_per_group": int(np.clip(rows / 50, 10, 100)),
        "feature_pre_filter": False,
        "force_col_wise": True,
        "deterministic": True,
        "num_threads": _threads(rows),
        "verbosity": -1,
    }


def _threads(rows: int) -> int:
    """0 is as many as OpenMP allows."""
    return 1 if rows < THREADED_ROWS else 0
