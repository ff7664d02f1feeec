"""Chooses the items to label next."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from privml_cli import algorithms
from privml_cli.algorithms.active.selector import TooFewItems
from privml_cli.errors import InputError
from privml_cli.inputs.given_classes import UNLABELLED, Collection, read_pool
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, Items
from privml_cli.inputs.table import Source

log = logging.getLogger(__name__)
READS_LABELS = "The picks lie where those labels leave the class unclear."
READS_NONE = "Until two classes have a label, the picks spread over what is not yet covered."


@dataclass(frozen=True)
class Selected:
    """The items to label next.

    Attributes
    ----------
    pool : Collection
        The items and their labels so far.
    X : ndarray
        Their features, as the selector saw them.
    rows : ndarray
        The picks, the most useful first.
    """

    pool: Collection
    X: np.ndarray
    rows: np.ndarray

    @property
    def ids(self) -> list[str]:
        return self.pool.items.ids[self.rows].tolist()

    def records(self) -> list[dict[str, Any]]:
        return [{"rank": rank, "id": name} for rank, name in enumerate(self.ids, 1)]

    def sheet(self) -> list[dict[str, str]]:
        """The picks with empty labels, and then the labels so far, so that one file has all."""
        rows = np.append(self.rows, np.flatnonzero(self.pool.codes != UNLABELLED))
        pairs = zip(self.pool.items.ids[rows].tolist(), self.pool.typed[rows], strict=True)
        return [{"id": name, "label": str(label)} for name, label in pairs]


def select_items(
    source: Source,
    k: int = 20,
    labelled: Sequence[Source] = (),
    *,
    target: str | None = None,
    selector: str = "MarginTED",
    scale: str | None = None,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
) -> Selected:
    """The `k` items of `source` that are most worth a label, beside those in `labelled`.

    Parameters
    ----------
    source : path, data frame or array
        A table of features, or a folder of photos.
    k : int, default=20
        How many items to pick.
    labelled : list of paths or data frames
        Tables of `id` and `label`, or mere lists of items. An empty label does not count.
    target : str, optional
        The column with the classes, if it is not `label` or `class`.
    selector : str, default="MarginTED"
        The name of one of privml's selectors. The default reads the labels.
    scale : {"range", "length", "none"}, optional
        By default photos' features get one length, and a table's columns one range.
    options : ItemOptions
        How to read the items.
    seed : int, default=0
        The seed of every random choice.

    Returns
    -------
    Selected
        The picks.
    """
    pool = read_pool(source, labelled, options, target)
    X, known = _scaled(pool.items, scale), np.flatnonzero(pool.is_listed)
    fitted = getattr(algorithms, selector)(random_state=seed).fit(X)
    if copies := len(X) - fitted.n_items_:
        log.info("%d of %d items have the features of another, and count once.", copies, len(X))
    if selector == "MarginTED" and len(known):
        log.info(READS_LABELS if len(pool.classes) > 1 else READS_NONE)
    classes = np.where(pool.codes == UNLABELLED, np.nan, pool.codes)
    table = pool.items.table
    candidates = None if table is None else np.flatnonzero(~table.is_empty)
    try:
        return Selected(pool, X, fitted.select(k, known, classes[known], candidates))
    except TooFewItems as error:
        remedy = f"Pass -k {error.left} or less." if error.left else "Nothing is left to label."
        raise InputError(f"{error} {remedy}") from None


def _scaled(items: Items, scale: str | None) -> np.ndarray:
    scale = scale or ("length" if items.files else "range")
    if scale == "none":
        return items.X
    return algorithms.rescale(items.X, "unit" if scale == "length" else "min-max")
