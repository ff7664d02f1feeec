"""Fits every learner, and weighs them by their answers for rows that they had not seen."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import nnls

from privml_cli.algorithms.ensemble.boosting import boosted_member
from privml_cli.algorithms.ensemble.design import Design, Inputs, learn_design
from privml_cli.algorithms.ensemble.forest import forest_member
from privml_cli.algorithms.ensemble.problem import Member, Predictor, Problem, Targets
from privml_cli.algorithms.ensemble.smooth import Linear, kernel_member, linear_members
from privml_cli.algorithms.shared.folds import FoldMaker

FOLDS, FOLDS_WHEN_LARGE, LARGE = 5, 3, 10_000
#: Only boosting gains much from more rows than this, or labels than that. The others see a sample.
SAMPLE_ROWS, SAMPLE_LABELS = 20_000, 400_000
FEWEST_BOOSTED_ROWS = 100
HOPELESS = 2.5  #: if the forest's error is this many times the least, boosting will not catch up
GAMMAS = (0.12, 0.6)
PULL, PRIOR_POWER = 20, 4
LEAST_WEIGHT = 0.02
BLOCK_ROWS = 20_000


@dataclass(frozen=True)
class Stack:
    design: Design
    predictors: list[Predictor]
    weights: np.ndarray

    def predict(self, X: np.ndarray) -> np.ndarray:
        blocks = (
            Inputs(self.design, X[at : at + BLOCK_ROWS]) for at in range(0, len(X), BLOCK_ROWS)
        )
        return np.concatenate(
            [np.tensordot(self.weights, [p.predict(b) for p in self.predictors], 1) for b in blocks]
        )


@dataclass(frozen=True)
class FittedStack:
    stack: Stack
    left_out: np.ndarray


def fit_stack(
    X: np.ndarray,
    categorical: Sequence[int],
    targets: Targets,
    rng: np.random.Generator,
    *,
    emphasised: int = 0,
    trees: bool = True,
) -> FittedStack:
    """Without `trees`, only the smooth learners run.

    `emphasised` is as in `learn_design`. It marks a teacher, for which fewer trees will do.
    """
    sampled = np.zeros(len(X), bool)
    sampled[rng.permutation(len(X))[: min(SAMPLE_ROWS, SAMPLE_LABELS // targets.Y.shape[1])]] = True
    design = learn_design(X[sampled], categorical, emphasised)
    is_rough = emphasised > 0
    problem = pose(Inputs(design, X[sampled]), targets.take(sampled), rng, is_rough)
    if not len(design.emphasis):
        return _constant(design, targets)
    members = [*linear_members(problem), *(kernel_member(problem, gamma) for gamma in GAMMAS)]
    if trees:
        members.append(forest_member(problem))
    errors = [problem.targets.error(member.left_out) for member in members]
    is_promising = errors[-1] < HOPELESS * min(errors) or len(X) > LARGE
    if trees and is_promising and len(X) >= FEWEST_BOOSTED_ROWS:
        whole = problem if sampled.all() else pose(Inputs(design, X), targets, rng, is_rough)
        explained = 1 - min(errors) / problem.targets.error(problem.targets.mean)
        if boosted := boosted_member(whole, explained):
            members.append(boosted)
    judged = [m.left_out[sampled] if len(m.left_out) == len(X) else m.left_out for m in members]
    weights = blend_weights(np.array(judged), problem.targets)
    members = [member for member, weight in zip(members, weights, strict=True) if weight]
    stack = Stack(design, [member.predictor for member in members], weights[weights > 0])
    left_out = np.zeros_like(targets.Y)
    for member, weight in zip(members, stack.weights, strict=True):
        left_out += weight * _for_every_row(member, design, X, sampled)
    return FittedStack(stack, left_out)


def _for_every_row(
    member: Member, design: Design, X: np.ndarray, sampled: np.ndarray
) -> np.ndarray:
    """A learner that saw a sample has left the other rows out already."""
    if len(member.left_out) == len(X):
        return member.left_out
    answers = np.empty((len(X), member.left_out.shape[1]))
    answers[sampled] = member.left_out
    answers[~sampled] = Stack(design, [member.predictor], np.ones(1)).predict(X[~sampled])
    return answers


def pose(
    inputs: Inputs, targets: Targets, rng: np.random.Generator, is_rough: bool = False
) -> Problem:
    """The problem with its folds. A single group cannot be left out, so its rows are."""
    rows = len(targets.Y)
    units = rows if targets.units is None else len(np.unique(targets.units))
    if units < 2:
        targets, units = Targets(targets.Y, targets.weights), rows
    strata = targets.Y.argmax(axis=1) if targets.has_classes else None
    count = min(FOLDS if rows < LARGE else FOLDS_WHEN_LARGE, units)
    folds = FoldMaker(rows, targets.units, strata).folds(count, rng)
    return Problem(inputs, targets, folds, rng, is_rough)


def blend_weights(answers: np.ndarray, targets: Targets) -> np.ndarray:
    """min error(w) + PULL/rows · least error · ‖w − prior‖², over w ≥ 0 that add up to 1.

    The prior is equal among equally good learners, and next to nothing for a much worse one.
    """
    errors = targets.error(answers)
    prior = (errors.min() / errors) ** PRIOR_POWER
    prior /= prior.sum()
    residuals = (np.sqrt(targets.weights)[:, None] * (answers - targets.Y)).reshape(len(errors), -1)
    gram = residuals @ residuals.T / (len(targets.Y) * errors.min())
    # As the weights add up to 1, w − prior is (I − prior 1ᵀ) w, and the whole objective is wᵀAw.
    away = np.eye(len(errors)) - prior[:, None]
    gram += PULL / targets.evidence(answers[errors.argmin()]) * away.T @ away
    root = np.linalg.cholesky(gram + 1e-9 * np.diag(gram.diagonal() + 1)).T
    weights = nnls(np.vstack([root, np.ones(len(root))]), np.append(np.zeros(len(root)), 1))[0]
    weights[weights < LEAST_WEIGHT * weights.sum()] = 0
    return weights / weights.sum()


def _constant(design: Design, targets: Targets) -> FittedStack:
    mean = Linear("straight", np.zeros((0, len(targets.mean))), targets.mean)
    return FittedStack(
        Stack(design, [mean], np.ones(1)), np.tile(targets.mean, (len(targets.Y), 1))
    )
