"""Labels every item of a collection from a few, and measures how many of those labels are right."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from privml_cli import algorithms
from privml_cli.algorithms.expansion.assignment import Assignment, by_committee, by_expansion
from privml_cli.algorithms.expansion.audit import Audit, confidence_offset, shifted
from privml_cli.errors import InputError, abridge
from privml_cli.inputs.given_classes import UNLABELLED, Collection, read_collection
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, Items
from privml_cli.inputs.table import Source
from privml_cli.workflows.model import Model

log = logging.getLogger(__name__)
#: The committee holds over a thousand numbers an item, and `ws-*` compare every two items.
MAX_ITEMS = 500_000
MAX_MAGNITUDE = 1e30


@dataclass(frozen=True)
class Expanded:
    """A class for every item.

    Attributes
    ----------
    given : Collection
        The items and the labels that people gave, the checked ones among them.
    found : Assignment
        Each item's class, confidence and source.
    audit : Audit or None
        With checked labels: the `accuracy` of the automatic ones, and its `interval`.
    seed : int
        Seeds the draw of an audit.
    """

    given: Collection
    found: Assignment
    audit: Audit | None
    seed: int

    @property
    def automatic(self) -> np.ndarray:
        """The rows whose label no person gave."""
        return np.flatnonzero(self.given.codes == UNLABELLED)

    def records(self) -> list[dict[str, Any]]:
        """A given label stays as it was typed."""
        names = np.array(self.given.classes, object)[self.found.codes]
        labels = np.where(self.given.codes == UNLABELLED, names, self.given.typed)
        columns = self.given.items.ids, labels, self.found.confidence.round(4), self.found.source
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [
            dict(zip(("id", "label", "confidence", "source"), row, strict=True)) for row in rows
        ]

    def drawn(self, count: int) -> np.ndarray:
        """The rows of `count` automatic labels, at random."""
        if not 0 < count <= (most := len(self.automatic)):
            remedy = f"Audit from 1 to {most}." if most else "Nothing is left to check."
            raise InputError(f"Cannot draw {count} of {most} automatic labels. {remedy}")
        return np.random.default_rng([self.seed, most]).permutation(self.automatic)[:count]

    def audit_sheet(self, count: int) -> list[dict[str, str]]:
        """Those rows with their `guess`, and an empty `label` for the true class."""
        ids, classes, codes = self.given.items.ids, self.given.classes, self.found.codes
        return [
            {"id": str(ids[row]), "guess": classes[codes[row]], "label": ""}
            for row in self.drawn(count)
        ]

    def model(self) -> Model:
        """Answers for new items from the nearest of these, so it holds their features."""
        items = self.given.items
        return Model(
            "classification", self.found.classifier(), items.recipe, [self.given.target],
            self.given.classes, items.id_name, holds_rows=True,
        )  # fmt: skip


def expand_labels(
    source: Source,
    labels: Sequence[Source],
    *,
    checked: Sequence[Source] = (),
    target: str | None = None,
    classifier: str | None = None,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
    **settings: Any,
) -> Expanded:
    """A class for every item of `source`, from the few in `labels`.

    Parameters
    ----------
    source : path, data frame or array
        A table of features, or a folder of photos.
    labels : list of paths, data frames or arrays
        Tables of `id` and `label`. An empty label does not count.
    checked : list of paths or data frames
        Filled-in audit sheets. Their items must have been drawn at random. They score a fit
        without them and correct the confidences, and then they join the labels.
    target : str, optional
        The column of `labels` with the classes, if that is not plain.
    classifier : str, optional
        The name of one of privml's classifiers, for the paper's expansion. By default the
        self-training committee gives the classes.
    options : ItemOptions
        How to read the items.
    seed : int, default=0
        The seed of every random choice.
    **settings
        `measure`, `threshold` and `k` of `RankExpansion`.

    Returns
    -------
    Expanded
        The classes, and what the checked labels say of them.
    """
    given = read_collection(source, [*labels, *checked], options, target)
    _check_limits(given.items)

    def assign(codes: np.ndarray) -> Assignment:
        if len(np.unique(codes[codes != UNLABELLED])) < 2:
            beside = ", beside the checked ones" if checked else ""
            raise InputError(f"Label items of at least two classes{beside}.")
        if classifier is None:
            return by_committee(given.items.X, codes, seed)
        estimator = getattr(algorithms, classifier)()
        return by_expansion(given.items.X, codes, seed, estimator, **settings)

    audit, offset = None, 0.0
    if checked:
        audit, offset = _audited(given.codes, np.concatenate(given.named[len(labels) :]), assign)
    found = assign(given.codes)
    _describe(found, given.items)
    return Expanded(
        given, replace(found, confidence=shifted(found.confidence, offset)), audit, seed
    )


def _check_limits(items: Items) -> None:
    if len(items.X) > MAX_ITEMS:
        raise InputError(f"{items.origin} has over {MAX_ITEMS:,} items, the limit. Split it.")
    if np.abs(items.X).max() > MAX_MAGNITUDE:
        raise InputError(
            f"{items.origin} has a number beyond ±{MAX_MAGNITUDE:g}. Scale or remove it."
        )


def _audited(
    codes: np.ndarray, drawn: np.ndarray, assign: Callable[[np.ndarray], Assignment]
) -> tuple[Audit, float]:
    """How a fit without the `drawn` items does on them, and the offset for its confidences."""
    drawn = np.unique(drawn)
    answered, without = drawn[codes[drawn] != UNLABELLED], codes.copy()
    if not len(answered):
        raise InputError("No checked item has a label. Fill in the sheet's column `label`.")
    without[drawn] = UNLABELLED
    found = assign(without)
    is_right = found.codes[answered] == codes[answered]
    audit = Audit(int(is_right.sum()), len(answered), len(drawn) - len(answered))
    return audit, confidence_offset(found.confidence[answered], is_right)


def _describe(found: Assignment, items: Items) -> None:
    if found.choices:
        log.info("Expanded by %s.", found.choices)
    counts = Counter(found.source.tolist())
    log.info("%d given, %d expanded, %d predicted.", *map(counts.__getitem__, found.SOURCES))
    if len(far := items.ids[found.is_far].tolist()):
        log.warning(
            "%d items lie far from every label, and may be of a class that has none: %s.",
            len(far), abridge(far, 3),
        )  # fmt: skip
