"""Labels every item of a collection from a few."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli import algorithms
from privml_cli.algorithms.expansion.assignment import Assignment, by_committee, by_expansion
from privml_cli.errors import InputError
from privml_cli.inputs.given_classes import Collection, read_collection
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions
from privml_cli.inputs.table import Source

log = logging.getLogger(__name__)
#: The time of the exact neighbour search grows with the square of this.
MAX_ITEMS = 500_000
MAX_MAGNITUDE = 1e30


@dataclass(frozen=True)
class Expanded:
    given: Collection
    found: Assignment

    def records(self) -> list[dict[str, Any]]:
        """A given label stays as it was typed."""
        labels = np.where(
            self.given.codes < 0,
            np.array(self.given.classes, object)[self.found.codes],
            self.given.typed,
        )
        columns = self.given.items.ids, labels, self.found.confidence.round(4), self.found.source
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [
            dict(zip(("id", "label", "confidence", "source"), row, strict=True)) for row in rows
        ]


def expand_labels(
    source: Source,
    labels: Sequence[Source],
    *,
    target: str | None = None,
    classifier: str | None = None,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
    **settings: Any,
) -> Expanded:
    """By the committee, or by the paper's expansion with `classifier` and its `settings`."""
    given = read_collection(source, labels, options, target)
    X, origin = given.items.X, given.items.origin
    if len(X) > MAX_ITEMS:
        raise InputError(f"{origin} has over {MAX_ITEMS:,} items, the limit. Split it.")
    if np.abs(X).max() > MAX_MAGNITUDE:
        raise InputError(f"{origin} has a number beyond ±{MAX_MAGNITUDE:g}. Scale or remove it.")
    if len(given.classes) < 2:
        raise InputError("Label items of at least two classes.")
    if classifier is None:
        found = by_committee(X, given.codes, seed)
    else:
        found = by_expansion(X, given.codes, getattr(algorithms, classifier)(), **settings)
        log.info("Expanded by %s.", found.choices)
    counts = Counter(found.source.tolist())
    log.info("%d given, %d expanded, %d predicted.", *map(counts.__getitem__, found.SOURCES))
    return Expanded(given, found)
