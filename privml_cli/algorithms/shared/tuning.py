"""Chooses among settings by their answers on held-out rows. All tuning in privml is done here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from privml_cli.errors import InputError

S = TypeVar("S")


@dataclass(frozen=True)
class Attempt:
    """One fold's held-out truth, and each setting's answers for it, in order and perhaps lazily."""

    truth: np.ndarray
    answers: Iterable[np.ndarray]


@dataclass(frozen=True)
class Tuning(Generic[S]):
    setting: S
    loss: float
    losses: np.ndarray  #: of every setting
    truth: Any = None  #: if pooled: the folds' truths, end to end
    answers: Any = None  #: and the chosen setting's answers for them


def tune(
    settings: Sequence[S],
    attempts: Iterable[Attempt],
    loss: Callable[[np.ndarray, np.ndarray], float],
    *,
    pooled: bool = False,
    tied: float = 0.0,
) -> Tuning[S]:
    """The setting with the least `loss(truth, answers)`, averaged over the folds that have one.

    `pooled` scores all folds' answers at once, which suits folds too small to score alone. Losses
    within the share `tied` of the least count as equal, and the first of equals wins.
    """
    if not pooled:
        table = np.array([[loss(a.truth, own) for own in a.answers] for a in attempts])
        scored = table[~np.isnan(table).all(axis=1)]
        losses = scored.mean(axis=0) if len(scored) else table[0]
        best = _first_best(losses, tied)
        return Tuning(settings[best], float(losses[best]), losses)
    made = [Attempt(attempt.truth, list(attempt.answers)) for attempt in attempts]
    truth = np.concatenate([attempt.truth for attempt in made])
    answers = [np.concatenate(own) for own in zip(*(a.answers for a in made), strict=True)]
    losses = np.array([loss(truth, own) for own in answers])
    best = _first_best(losses, tied)
    return Tuning(settings[best], float(losses[best]), losses, truth, answers[best])


def _first_best(losses: np.ndarray, tied: float) -> int:
    if np.isnan(losses).all():
        raise InputError("No setting could be scored in tuning. Tune on another metric.")
    least = np.nanmin(losses)
    return int(np.argmax((losses == least) | (losses <= least + tied * abs(least))))
