"""What the active-learning protocols share: random pools, their scaling, and checks on picks."""

from typing import Any

import numpy as np
from pydantic import Field
from sklearn.preprocessing import normalize

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Protocol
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
        if data.X is None or not data.classes or data.y.ndim != 1:
            raise InputError("This protocol needs features, and one class for each row.")
        return [f"repeat-{number}" for number in range(self.repeats)]

    def divide(self, data: Dataset, task: Task) -> tuple[Dataset, Dataset]:
        """The pool and the test rows, shuffled so that their order says nothing of the class."""
        if task.tune:
            raise InputError("A selector has no labels to be tuned on. Use `vary`, not `tune`.")
        rng = task.rng(task.split)
        data = data.take(rng.permutation(np.flatnonzero(data.labelled)))
        fold = fold_maker(data).holdout(self.test_size, rng)
        pool = data.take(np.flatnonzero(fold.train)[: self.pool_rows])
        pool, test = prepared(pool, data.take(fold.test), self.standardize)
        return self._scaled(pool), self._scaled(test)

    def _scaled(self, data: Dataset) -> Dataset:
        X = data.X.astype(float)
        return Dataset(X=normalize(X) if self.unit_length else X, y=data.y)


def checked_picks(picks: Any, k: int, candidates: np.ndarray) -> np.ndarray:
    picks = np.asarray(picks)
    if picks.shape != (k,) or len(np.intersect1d(picks, candidates)) != k:
        raise InputError(f"select() must return {k} different row numbers, all of them candidates.")
    return picks.astype(np.intp)
