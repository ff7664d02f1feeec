"""The items that a trained model is asked about, read as its training items were."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.features import audio, photos
from privml_cli.inputs.feature_columns import description
from privml_cli.inputs.id_columns import naming_column
from privml_cli.inputs.items import row_names
from privml_cli.inputs.kinds import Number
from privml_cli.inputs.media import MUSIC, Media, read_media
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import Source, Table, is_path, read_table

log = logging.getLogger(__name__)
MEDIA_SUFFIXES = {*photos.SUFFIXES, *audio.SUFFIXES}


@dataclass(frozen=True)
class NewItems:
    ids: list[str]
    X: np.ndarray
    notes: list[str]
    table: Table | None = None
    id_name: str | None = None
    files: list[Path] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)


def read_new_items(
    sources: Sequence[Source],
    recipe: Schema | Media,
    id_column: str | None = None,
    usual_id: str | None = None,
    targets: Sequence[str] = (),
    device: str = "cpu",
) -> NewItems:
    """Every row of one table, an empty one too, or the files of any number of paths."""
    if not sources:
        raise InputError("Give the items to predict: a table, a data frame, an array or files.")
    are_media = all(map(_is_media, sources))
    if isinstance(recipe, Media) and (are_media or recipe.features == MUSIC):
        found = read_media([Path(source) for source in sources], recipe, device)
        notes = [""] * len(found.ids)
        return NewItems(
            found.ids.tolist(), found.X, notes, files=found.files, unreadable=found.unreadable
        )
    if are_media:
        raise InputError(
            f"The model was trained on a table of features. Give one in place of {sources[0]}."
        )
    if len(sources) > 1:
        raise InputError("Give one table at a time.")
    table = read_table(sources[0], empty_rows=True)
    schema = recipe if isinstance(recipe, Schema) else _of_stored_features(recipe, table)
    others = table.without([*schema.columns, *targets])
    name = id_column or (usual_id if usual_id and usual_id in table else None)
    names = naming_column(table if name else others, name)
    not_features = [*targets, *([] if names is None else [names.name])]
    X, remarks = schema.matrix(table, not_features), schema.remarks(table, not_features)
    doubtful = f"rows with a note: {len(remarks):,}" if remarks else ""
    log.info("%s", description(table, schema.as_applied(), doubtful))
    notes = ["; ".join(remarks.get(row, ())) for row in range(len(table))]
    id_name = None if names is None else names.name
    return NewItems(row_names(table, names).tolist(), X, notes, table, id_name)


def _is_media(source: Source) -> bool:
    return is_path(source) and (
        Path(source).is_dir() or Path(source).suffix.lower() in MEDIA_SUFFIXES
    )


def _of_stored_features(recipe: Media, table: Table) -> Schema:
    """A photo's features may have been extracted before."""
    numeric = (column for column in table.columns.values() if column.is_numeric)
    if len(table.arrays.get("x", list(numeric))) not in (recipe.width, recipe.width + 1):
        raise InputError(
            f"The model was trained on photos. Give a photo folder in place of {table.path}."
        )
    columns = {f"X{n + 1}": Number() for n in range(recipe.width)}
    return Schema(dict(columns), by_position=True)
