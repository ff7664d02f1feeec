"""The one shape of a trained model, whichever command trained it."""

import logging
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from privml_cli.errors import InputError
from privml_cli.inputs.media import Media
from privml_cli.inputs.new_items import read_new_items
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Source
from privml_cli.storage.models import damage_reported, read_model_file, write_model_file
from privml_cli.workflows.answerers import TASKS, Answerer
from privml_cli.workflows.migrations import upgraded
from privml_cli.workflows.predictions import Predictions
from privml_cli.workflows.scores import Score

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Model:
    """A fitted estimator, with all that it takes to answer for new items.

    Attributes
    ----------
    task : str
        What is answered: regression, classification, ratings, emotions, ranking, tags or labels.
    estimator : object
        Fitted. For some tasks it is a mapping of several.
    recipe : Schema or Media
        How items become features: a table's columns, or the extractor for photos or songs.
    targets : list of str
        The names of the target columns, or the labels that are ranked or tagged.
    classes : list of str
        The labels, as typed, that a classifier's codes stand for.
    id_name : str, optional
        The training table's column of names.
    holds_rows : bool
        Whether training rows can be read back from the estimator, as from a kernel machine.
    about : dict
        What else the task or the training command keeps.
    """

    task: str
    estimator: Any
    recipe: Schema | Media
    targets: Sequence[str]
    classes: Sequence[str] = ()
    id_name: str | None = None
    holds_rows: bool = False
    about: dict[str, Any] = field(default_factory=dict)

    def predict(
        self, *sources: Source, id_column: str | None = None, device: str = "cpu"
    ) -> Predictions:
        """One answer for each row of a table, data frame or array, or for each photo or song.

        No privileged information is read. If the table has the target, the answers are scored.
        """
        answerer = self._answerer(device)
        new = read_new_items(sources, self.recipe, id_column, self.id_name, self.targets, device)
        return Predictions.of(answerer, new, is_named=id_column is not None)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model whole, without a pickle."""
        is_table = isinstance(self.recipe, Schema)
        recipe = (
            {"table": self.recipe.stored()}
            if isinstance(self.recipe, Schema)
            else {"media": asdict(self.recipe)}
        )
        write_model_file(Path(path), vars(self) | {"recipe": recipe}, private=self.holds_rows)
        if self.holds_rows:
            log.info(
                "The features of training %s can be read back from %s, as from any kernel or "
                "neighbour model. So only you may read it.",
                "rows" if is_table else "items", path,
            )  # fmt: skip

    def _answerer(self, device: str) -> Answerer:
        if self.task not in TASKS:
            raise InputError(f"A model's task cannot be '{self.task}'. Upgrade privml.")
        return TASKS[self.task](
            self.estimator, list(self.targets), list(self.classes), self.about, device
        )


@dataclass(frozen=True)
class Trained:
    """A model, and how its method scored on training items that were held out from it."""

    model: Model
    scores: list[Score]


def load_model(path: str | PathLike[str]) -> Model:
    """Open a model file of this or any earlier release. No code of the file's choosing runs."""
    with damage_reported(Path(path)):
        content = upgraded(*read_model_file(Path(path)))
        ((kind, recipe),) = content.pop("recipe").items()
        recipe = Schema.from_stored(recipe) if kind == "table" else Media(**recipe)
        return Model(recipe=recipe, **content)
