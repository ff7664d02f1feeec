"""A set of the catalogue, for a command that was given its name in place of files."""

from collections.abc import Sequence
from pathlib import Path

from privml_cli.datasets.registry import dataset_names, entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError, suggest
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.table import Source, is_path


def catalogue_set(
    name: Source, features: str | None = None, device: str = "cpu", instead: str = ""
) -> Dataset:
    """`instead` says what else the user may give, for when there is no such set."""
    if not is_path(name) or str(name) not in dataset_names():
        if not is_path(name) or Path(name).exists():
            raise InputError(f"{instead} Only a set of `privml data list` needs none.")
        problem = "is no file, and no set of `privml data list`"
        raise InputError(f"{name} {problem}. {suggest(str(name), dataset_names())}")
    local = LocalSet(entry_for(str(name)))
    if features and not (local.entry.media and local.entry.features is None):
        raise InputError(f"{name} has no photos or songs that a model could be applied to.")
    if local.entry.lacking(local.files, features):
        raise InputError(f"{name} is not here: {local.entry.remedy()}.")
    return Request(local, features, device=device).load()


def check_known(wanted: Sequence[str], columns: Sequence[str], name: Source) -> None:
    """The set `name` must have each of the `wanted` columns."""
    for column in wanted:
        if column not in columns:
            raise InputError(f"{name} has no '{column}'. {suggest(column, columns)}")
