"""Chooses the items to label next."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from privml_cli import algorithms
from privml_cli.algorithms.active.selector import TooFewItems
from privml_cli.errors import InputError
from privml_cli.inputs.given_classes import Collection, read_pool
from privml_cli.inputs.items import USUAL_OPTIONS, ItemOptions, Items
from privml_cli.inputs.table import Source

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Selected:
    pool: Collection
    X: np.ndarray  #: as the selector saw it
    rows: np.ndarray  #: the picks, the most useful first

    @property
    def ids(self) -> list[str]:
        return self.pool.items.ids[self.rows].tolist()


def select_items(
    source: Source,
    k: int = 20,
    labelled: Sequence[Source] = (),
    *,
    selector: str = "GraphTED",
    scale: str | None = None,
    options: ItemOptions = USUAL_OPTIONS,
    seed: int = 0,
) -> Selected:
    """The `k` items of `source` that are most worth a label, beside those in `labelled`."""
    pool = read_pool(source, labelled, options)
    X = _scaled(pool.items, scale)
    fitted = getattr(algorithms, selector)(random_state=seed).fit(X)
    if copies := len(X) - fitted.n_items_:
        log.info("%d of %d items have the features of another, and count once.", copies, len(X))
    try:
        return Selected(pool, X, fitted.select(k, np.flatnonzero(pool.is_listed)))
    except TooFewItems as error:
        remedy = f"Pass -k {error.left} or less." if error.left else "Nothing is left to label."
        raise InputError(f"{error} {remedy}") from None


def _scaled(items: Items, scale: str | None) -> np.ndarray:
    scale = scale or ("length" if items.files else "range")
    if scale == "none":
        return items.X
    return algorithms.rescale(items.X, "unit" if scale == "length" else "min-max")
