"""Trains on generated Ranked MNIST images, and probes what the network makes of significance."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from pydantic import Field, field_validator

from privml_cli.datasets import digit_scenes
from privml_cli.datasets.digit_scenes import FRAMES, VARIANTS, Glyphs, Scenes
from privml_cli.errors import suggest
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.prediction import pearson
from privml_cli.protocols.base import Outcome, Protocol
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.references import resolve

ROLES = ("growing", "constant", "shrinking")
#: How many test images the bar charts get, and how many digits they have.
EXAMPLES, EXAMPLE_DIGITS = 3, (3, 4, 5)


@dataclass(frozen=True)
class _Trial:
    estimator: Any
    outcome: Outcome
    epochs: int
    task: Task

    def add(self, metric: str, value: float, **at: Any) -> None:
        self.outcome.add(metric, value, epochs=self.epochs, **at)

    def measure(self, metric: str, function: Callable[..., float], *arrays: np.ndarray) -> None:
        """Record `function` of arrays whose rows are independent test items."""
        blocks = Blocks.of(Dataset(y=arrays[0]), self.task)
        self.outcome.add_by_block(metric, blocks.scores(function, *arrays), epochs=self.epochs)

    def answers(self, images: np.ndarray) -> dict[str, np.ndarray]:
        """`ranks` and `scores`, and whatever else the estimator knows."""
        if hasattr(self.estimator, "rank"):
            return self.estimator.rank(images).arrays
        ranks = respond(
            self.estimator, Scorer("ranks", response="ranks"), Dataset(X=images, y=images)
        )
        return {"ranks": ranks, "scores": ranks}


class RankedMnist(Protocol):
    """Calls `fit(images, ranks)` and `predict(images)`; the data set supplies the digits.

    Images are bytes of shape (n, canvas, canvas, 1 or 3). Ranks and predictions have a column a
    digit, with 0 for absent and larger for more significant. An estimator with an `epochs`
    parameter gets this protocol's, unless its method sets one. If it has `rank(images)`, as
    MultiLabelRanker does, the probes read the scores before their threshold.

    Beside the spec's metrics, each trial measures
    - `calibration`: Pearson's r of score and true factor, over the digits of the test images;
    - `change` of a growing, a constant and a shrinking `digit`'s mean score from the first frame
      to the last, as a share of the three curves' range, and their `linearity`, r with the factor;
    - `score_mean` and `score_sd` of digits at each of four levels of `scale` or `brightness`.
    """

    variant: str = "gray-s"
    canvas: int = Field(64, ge=32, le=1024)
    train_images: int = Field(60_000, ge=2, le=1_000_000)
    test_images: int = Field(2000, ge=1, le=1_000_000)
    probes: int = Field(50, ge=2, le=10_000)  #: sequences, and images with one digit a level
    epochs: int = Field(6, ge=1)
    repeats: int = Field(1, ge=1, le=1000, exclude=True)  #: seeds; the images stay the same

    @field_validator("variant")
    @classmethod
    def _known(cls, name: str) -> str:
        if name not in VARIANTS:
            raise ValueError(f"there is no such set. {suggest(name, VARIANTS)}")
        return name

    def splits(self, data: Dataset) -> list[str]:
        for part in ("train", "test"):
            Glyphs.of(data, part)
        return [f"repeat-{number}" for number in range(self.repeats)]

    def describe(self, data: Dataset) -> str:
        runs = f"{self.repeats} seeds" if self.repeats > 1 else "one run"
        return (
            f"Each set has {self.train_images:,} training and {self.test_images:,} test images of "
            f"{self.canvas} × {self.canvas} pixels, made from separate glyphs; {runs}."
        )

    def run(self, data: Dataset, task: Task) -> Outcome:
        def scenes(make: Callable[..., Scenes], part: str, count: int) -> Scenes:
            rng = task.rng(make.__name__, part)
            return make(variant, glyphs[part], self.canvas, count, rng)

        variant = VARIANTS[self.variant]
        glyphs = {part: Glyphs.of(data, part) for part in ("train", "test")}
        epochs = task.params.get("epochs") or self.epochs
        accepted = inspect.signature(resolve(task.estimator)).parameters if task.estimator else ()
        estimator = task.build(epochs=epochs) if "epochs" in accepted else task.build()
        train = scenes(digit_scenes.random_scenes, "train", self.train_images)
        estimator.fit(train.render(), train.ranks)
        diagnostics = dict(getattr(estimator, "diagnostics_", {}))
        trial = _Trial(estimator, Outcome(diagnostics=diagnostics), epochs, task)
        _test(trial, scenes(digit_scenes.random_scenes, "test", self.test_images), task.metrics)
        _follow(trial, scenes(digit_scenes.sequences, "test", self.probes))
        _calibrate(trial, scenes(digit_scenes.ladders, "test", self.probes), variant.factor)
        return trial.outcome


def _test(trial: _Trial, scenes: Scenes, metrics: list[Scorer]) -> None:
    images, ranks = scenes.render(), scenes.ranks
    answers = trial.answers(images)
    for scorer in metrics:
        if scorer.function:
            trial.measure(scorer.id, scorer, ranks, answers["ranks"])
    trial.measure("calibration", _calibration, ranks > 0, scenes.significance, answers["scores"])
    shown = np.flatnonzero(np.isin(ranks.max(axis=1), EXAMPLE_DIGITS))[:EXAMPLES]
    examples = answers | {"images": images, "truth": ranks}
    trial.outcome.artifacts |= {f"example_{name}": array[shown] for name, array in examples.items()}


def _calibration(is_present: np.ndarray, factors: np.ndarray, scores: np.ndarray) -> float:
    return pearson(factors[is_present], scores[is_present])


def _follow(trial: _Trial, scenes: Scenes) -> None:
    """Mean curves over the sequences, with a row a frame and a column a role."""
    sequences = {
        name: np.take_along_axis(values, scenes.digits, 1).reshape(-1, FRAMES, len(ROLES))
        for name, values in trial.answers(scenes.render()).items()
    }
    curves = {name: values.mean(axis=0) for name, values in sequences.items()}
    scores, factors = curves["scores"], scenes.factors[:FRAMES]
    for role, change in zip(ROLES, (scores[-1] - scores[0]) / (np.ptp(scores) or 1), strict=True):
        trial.add("change", change, digit=role)
    trial.measure(
        "linearity",
        lambda own: pearson(factors.ravel(), own.mean(axis=0).ravel()),
        sequences["scores"],
    )
    trial.outcome.artifacts |= {f"curve_{name}": curve for name, curve in curves.items()}


def _calibrate(trial: _Trial, scenes: Scenes, factor: str) -> None:
    scores = np.take_along_axis(trial.answers(scenes.render())["scores"], scenes.digits, 1)
    for level, values in zip(scenes.factors[0], scores.T, strict=True):
        trial.add("score_mean", values.mean(), **{factor: level})
        trial.add("score_sd", values.std(ddof=1), **{factor: level})
