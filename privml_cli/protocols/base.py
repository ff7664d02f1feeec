"""The contract between the runner and a protocol."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from pydantic import BaseModel, ConfigDict

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.task import Task


@dataclass
class Outcome:
    """What a trial found.

    `artifacts` are arrays for figures. `diagnostics` are numbers that `privml check` guards but no
    table shows, such as final losses. `notes` are printed under the table, once each.
    """

    scores: list[tuple[str, dict[str, Any], float | str]] = field(default_factory=list)
    artifacts: dict[str, np.ndarray] = field(default_factory=dict)
    diagnostics: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def add(self, metric: str, value: Any, **at: Any) -> None:
        """Record a number or a text. `at` adds coordinates, such as a class or a round."""
        plain = {key: np.asarray(item).item() for key, item in at.items()}
        self.scores.append((metric, plain, str(value) if isinstance(value, str) else float(value)))


class Protocol(BaseModel):
    """A protocol's fields are its options in a spec.

    An option that only says how many splits there are is declared with `Field(exclude=True)`. It
    then stays out of the cache key, and a longer run reuses the trials of a shorter one.
    """

    model_config = ConfigDict(extra="forbid", frozen=True)

    def splits(self, data: Dataset) -> list[str]:
        """A name for each trial of a method. Raises InputError if the data does not suit."""
        return ["all"]

    def overlap(self, data: Dataset) -> float:
        """Test rows over training rows if the splits share rows, for the corrected t-test."""
        return 0.0

    def describe(self, data: Dataset) -> str:
        """A sentence for under the table."""
        return ""

    @abstractmethod
    def run(self, data: Dataset, task: Task) -> Outcome:
        """Run one method on one split. Must not change `data`."""
