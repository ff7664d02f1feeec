"""What the active-learning protocols share: random pools, their scaling, and checks on picks."""

from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field
from sklearn.preprocessing import normalize

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Protocol
from privml_cli.protocols.core.blocks import Blocks
from privml_cli.protocols.core.classes import as_classes
from privml_cli.protocols.core.fitting import prepared
from privml_cli.protocols.core.splits import fold_maker
from privml_cli.protocols.core.task import Task


class PoolProtocol(Protocol):
    """Splits the classified rows at random into a pool to pick from and rows to test on."""

    repeats: int = Field(10, ge=1, le=10_000, exclude=True)
    test_size: float = Field(0.2, gt=0, lt=1)
    pool_rows: int | None = Field(None, ge=2)  #: keep at most this many rows in the pool
    standardize: bool = False  #: the columns, by the pool's moments
    unit_length: bool = True  #: the rows, after that

    def splits(self, data: Dataset) -> list[str]:
        if data.X is None:
            raise InputError("This protocol needs features, and one class for each row.")
        as_classes(data)
        return [f"repeat-{number}" for number in range(self.repeats)]

    def shared_rows(self, data: Dataset) -> float:
        """A selector's picks follow from its whole pool, so that counts as the training rows."""
        if data.time is not None:
            return 0.0
        return min(1 - self.test_size, (self.pool_rows or len(data)) / data.labelled.sum())

    def divide(self, data: Dataset, task: Task) -> tuple[Dataset, Dataset]:
        """The pool and the test rows, shuffled so that their order says nothing of the class.

        Their `ids` are their places in `data`.
        """
        if task.tune:
            raise InputError("A selector has no labels to be tuned on. Use `vary`, not `tune`.")
        rng = task.rng(task.split)
        data = replace(as_classes(data), ids=np.arange(len(data)))
        data = data.take(rng.permutation(np.flatnonzero(data.labelled)))
        fold = fold_maker(data).holdout(self.test_size, rng)
        pool = data.take(np.flatnonzero(fold.train)[: self.pool_rows])
        pool, test = prepared(pool, data.take(fold.test), self.standardize)
        return self._scaled(pool), self._scaled(test)

    def blocks(self, data: Dataset, test: Dataset, task: Task) -> Blocks:
        """Those of the test rows that `divide` gave."""
        is_fixed = data.time is not None
        tested = np.isin(np.arange(len(data)), test.ids) if is_fixed else data.labelled
        return Blocks.of(data, task, tested).take(test.ids)

    def _scaled(self, data: Dataset) -> Dataset:
        X = data.X.astype(float)
        return Dataset(
            X=normalize(X) if self.unit_length else X, y=data.y, ids=data.ids, classes=data.classes
        )


def checked_picks(picks: Any, k: int, candidates: np.ndarray) -> np.ndarray:
    picks = np.asarray(picks)
    if picks.shape != (k,) or len(np.intersect1d(picks, candidates)) != k:
        raise InputError(f"select() must return {k} different row numbers, all of them candidates.")
    return picks.astype(np.intp)
