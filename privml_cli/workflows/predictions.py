"""A model's answers for new items."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from privml_cli.errors import InputError
from privml_cli.inputs.new_items import NewItems
from privml_cli.workflows.answerers import Answerer, Columns
from privml_cli.workflows.scores import Score

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Predictions:
    """One answer for each item, in the items' order.

    Attributes
    ----------
    ids : list of str
        The items' names. The rows of a table that names none count from 1.
    columns : dict
        A value for each item, by heading. `predictions["price"]` is one of them as an array.
    notes : list of str
        For each item, why its answer deserves less trust; mostly empty.
    scores : list of Score
        How good the answers are, if the table has the target.
    unreadable : dict
        The photos or songs that have no answer, each with the cause.
    files : list of Path
        Each item's photo or song.
    heading : str, optional
        What a table of the answers calls its column of `ids`, if it has one.
    """

    ids: list[str]
    columns: Columns
    notes: list[str]
    scores: list[Score]
    unreadable: dict[str, str]
    files: list[Path]
    heading: str | None

    @classmethod
    def of(cls, answerer: Answerer, new: NewItems, is_named: bool) -> "Predictions":
        answers = answerer.answer(new.X)
        try:
            scores = [] if new.table is None else answerer.scores(new.table, answers.values)
        except InputError as error:
            log.warning("The answers are not scored. %s", error)
            scores = []
        heading = answerer.heading or ("file" if new.files else new.id_name if is_named else None)
        columns = {f"predicted {k}" if k == heading else k: v for k, v in answers.columns.items()}
        return cls(new.ids, columns, new.notes, scores, new.unreadable, new.files, heading)

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, heading: str) -> np.ndarray:
        return np.asarray(self.columns[heading])

    def take(self, rows: Sequence[int]) -> "Predictions":
        def taken(values: list[Any]) -> list[Any]:
            return [values[row] for row in rows] if values else []

        columns = {name: taken(values) for name, values in self.columns.items()}
        return replace(
            self,
            ids=taken(self.ids),
            columns=columns,
            notes=taken(self.notes),
            files=taken(self.files),
        )

    def table(self) -> Columns:
        """The names, the answers and any notes. Unreadable files come last, with no answer."""
        columns: Columns = {
            name: [*values, *[None] * len(self.unreadable)] for name, values in self.columns.items()
        }
        if self.heading:
            columns = {self.heading: [*self.ids, *self.unreadable], **columns}
        if any(self.notes):
            columns["notes" if "note" in columns else "note"] = self.notes
        return columns

    def records(self) -> list[dict[str, Any]]:
        """`table`, an item at a time."""
        columns = self.table()
        return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]

    def to_frame(self) -> Any:
        """`table`, as a pandas data frame."""
        import pandas as pd

        return pd.DataFrame(self.table())
