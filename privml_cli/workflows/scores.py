"""How good a model's answers are, beside those of a constant."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.splits import fold_maker

#: With fewer labelled items nothing is held out, and with few, each of them is in turn.
LEAST_ITEMS, FEW_ITEMS = 10, 100
FOLDS, TEST_SHARE = 4, 0.2

Metric = Callable[[np.ndarray, np.ndarray], float]


@dataclass(frozen=True)
class Score:
    metric: str
    value: float
    constant: float  #: the score of giving every item the same answer
    items: int
    target: str = ""

    @classmethod
    def of(
        cls,
        name: str,
        metric: Metric,
        truth: np.ndarray,
        answers: np.ndarray,
        constant: Any,
        target: str = "",
    ) -> "Score":
        same = np.broadcast_to(constant, np.shape(answers))
        return cls(
            name, float(metric(truth, answers)), float(metric(truth, same)), len(truth), target
        )

    def __str__(self) -> str:
        name = f"{self.target}: {self.metric}" if self.target else self.metric
        style = ".4g" if self.metric == "RMSE" else "z.3f"  # the others have no unit
        ours = f"{name} {self.value:{style}} on {self.items:,} items"
        return f"{ours}, where a constant has {self.constant:{style}}"


@dataclass(frozen=True)
class HeldOut:
    """For each item that was held out: the truth, the model's answer and a constant's."""

    truth: np.ndarray
    answers: np.ndarray
    constants: np.ndarray

    def score(self, name: str, metric: Metric, target: str = "") -> Score:
        return Score.of(name, metric, self.truth, self.answers, self.constants, target)


def hold_out(
    data: Dataset,
    answer: Callable[[Dataset, Dataset], np.ndarray],
    constant: Callable[[np.ndarray], Any],
    seed: int,
    is_slow: bool = False,
) -> HeldOut | None:
    """`answer(training, test)` and `constant(training labels)`, on items that neither has seen."""
    maker, rng = fold_maker(data), np.random.default_rng(seed)
    count = min(
        data.labelled.sum(), len(data) if maker.units is None else len(np.unique(maker.units))
    )
    if count < LEAST_ITEMS:
        return None
    is_once = is_slow or data.labelled.sum() >= FEW_ITEMS
    parts = []
    for fold in [maker.holdout(TEST_SHARE, rng)] if is_once else maker.folds(FOLDS, rng):
        training, test = data.take(fold.train), data.take(fold.test & data.labelled)
        if len(test) and training.labelled.sum() > 1:
            same = np.broadcast_to(constant(training.y[training.labelled]), test.y.shape)
            parts.append((test.y, answer(training, test), same))
    return HeldOut(*map(np.concatenate, zip(*parts, strict=True))) if parts else None
