"""The contract between the runner and a protocol."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.task import Scorer, Task


@dataclass
class Outcome:
    """What a trial found.

    `artifacts` are arrays for figures. `diagnostics` are numbers that `privml check` guards but no
    table shows, such as final losses. `notes` are printed under the table, once each.
    With the test rows' `blocks`, `measure` also records what the block test needs.
    """

    scores: list[tuple[str, dict[str, Any], float | str]] = field(default_factory=list)
    artifacts: dict[str, np.ndarray] = field(default_factory=dict)
    diagnostics: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    blocks: Blocks | None = None
    without_blocks: dict[int, np.ndarray] = field(default_factory=dict)  #: by place in `scores`

    def add(self, metric: str, value: Any, **at: Any) -> None:
        """Record a number or a text. `at` adds coordinates, such as a class or a round."""
        plain = {key: np.asarray(item).item() for key, item in at.items()}
        self.scores.append((metric, plain, str(value) if isinstance(value, str) else float(value)))

    def measure(self, scorer: Scorer, truth: np.ndarray, answers: np.ndarray, **at: Any) -> None:
        """Record a metric of the answers for the test rows."""
        if self.blocks is None:
            self.add(scorer.id, scorer(truth, answers), **at)
        else:
            self.add_by_block(scorer.id, self.blocks.scores(scorer, truth, answers), **at)

    def add_by_block(self, metric: str, scores: np.ndarray, **at: Any) -> None:
        """Record what `Blocks.scores` gave, or a mean of several such."""
        if len(scores) > 2:
            self.without_blocks[len(self.scores)] = scores[1:]
        self.add(metric, scores[0], **at)

    def include(self, part: "Outcome", **at: Any) -> None:
        """Take over the scores and notes of one of a trial's fits, at further coordinates."""
        self.without_blocks |= {len(self.scores) + i: v for i, v in part.without_blocks.items()}
        for metric, own, value in part.scores:
            self.add(metric, value, **at, **own)
        self.notes += part.notes


class Protocol(BaseModel):
    """A protocol's fields are its options in a spec.

    An option that only says how many splits there are is declared with `Field(exclude=True)`. It
    then stays out of the cache key, and a longer run reuses the trials of a shorter one.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    def splits(self, data: Dataset) -> list[str]:
        """A name for each trial of a method. Raises InputError if the data does not suit."""
        return ["all"]

    def shared_rows(self, data: Dataset) -> float:
        """For the block test: the mean share of a split's labelled training rows that another has.

        It is 0 where the splits differ only in their seeds.
        """
        return 0.0

    def overlap(self, data: Dataset) -> float | None:
        """For scores without blocks: 0 if the splits are independent draws, and test rows over
        training rows if they are random splits of the same rows. With None they are not tested."""
        return None

    def describe(self, data: Dataset) -> str:
        """A sentence for under the table."""
        return ""

    @abstractmethod
    def run(self, data: Dataset, task: Task) -> Outcome:
        """Run one method on one split. Must not change `data`."""
