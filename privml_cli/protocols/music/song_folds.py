"""Cross-validation over songs, with one model for each emotion."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from pydantic import Field
from sklearn.utils.validation import has_fit_parameter

from privml_cli.algorithms.music.rbm import binary_columns
from privml_cli.algorithms.music.scaling import SoftScaler
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.answers import respond
from privml_cli.protocols.core.cross_validation import CrossValidation
from privml_cli.protocols.core.holdout import Holdout
from privml_cli.protocols.core.splits import with_copies_grouped
from privml_cli.protocols.core.task import Task


class SongFolds(CrossValidation):
    """Calls `fit(X, y)`, with `X_priv=` if `fit` has that parameter, and `predict(X)`.

    y is one `target` at a time. PI columns of 0 and 1 are styles, and the others elements. A set
    with its own split is tested on that, `seeds` times. Where a song has several test rows, each
    song is scored by itself and the scores are averaged.
    """

    use: Literal["all", "elements", "styles"] = "all"  #: the PI that the method gets
    one_at_a_time: bool = False  #: fit with each of those columns alone, and name it `column`
    soft_scale: bool = True  #: pass the features through a `SoftScaler` of the training rows
    seeds: int = Field(1, ge=1, le=1000, exclude=True)

    def splits(self, data: Dataset) -> list[str]:
        if data.split is not None:
            self.check(data)
            return Holdout(repeats=self.seeds).splits(data)
        return super().splits(data)

    def partition(self, data: Dataset, task: Task) -> np.ndarray:
        return super().partition(data, task) if data.split is None else data.split

    def is_fixed(self, data: Dataset) -> bool:
        return data.split is not None

    def describe(self, data: Dataset) -> str:
        if data.split is None:
            return super().describe(data)
        return Holdout(repeats=self.seeds).describe(data)

    def run(self, data: Dataset, task: Task) -> Outcome:
        data, outcome = with_copies_grouped(data), Outcome()
        names = data.target_names or ("y",)
        for name, y in zip(names, data.y.reshape(len(data), -1).T, strict=True):
            own = self._scaled(replace(data, y=y), task)
            for at, columns in self._choices(data, task):
                part = CrossValidation.run(
                    self.model_copy(update={"privileged": columns}), own, task
                )
                outcome.include(part, target=name, **at)
        if not outcome.scores:
            outcome.notes.append("left out where a set lacks its privileged information")
        return outcome

    def score(self, estimator: Any, test: Dataset, task: Task, outcome: Outcome) -> None:
        if test.ids is None or outcome.blocks is None or len(set(test.ids)) == len(test):
            return super().score(estimator, test, task, outcome)
        songs, firsts = np.unique(test.ids, return_index=True)
        blocks = outcome.blocks.take(firsts)
        for scorer in task.metrics:
            answer = respond(estimator, scorer, test)
            each = [scorer(test.y[test.ids == song], answer[test.ids == song]) for song in songs]
            outcome.add_by_block(scorer.id, blocks.scores(np.mean, np.array(each)))
        return None

    def _scaled(self, data: Dataset, task: Task) -> Dataset:
        if not self.soft_scale:
            return data
        scaler = SoftScaler().fit(data.X[self._parts(data, task) == "train"])
        return replace(data, X=scaler.transform(data.X))

    def _choices(
        self, data: Dataset, task: Task
    ) -> Iterator[tuple[dict[str, str], list[str] | None]]:
        """The coordinates and the PI columns of each fit."""
        if self.pi == "real" and not has_fit_parameter(task.build(), "X_priv"):
            yield {}, None
        elif data.X_priv is not None:
            kinds = np.where(binary_columns(data.X_priv), "styles", "elements")
            names = [
                name
                for name, kind in zip(data.priv_names, kinds, strict=True)
                if self.use in ("all", kind) and name in (self.privileged or data.priv_names)
            ]
            if self.one_at_a_time:
                yield from (({"column": name}, [name]) for name in names)
            elif names:
                yield {"column": "all"}, names
