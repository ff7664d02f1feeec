"""The loader of a spec's `file:`."""

from dataclasses import replace

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.supervised import _from_arrays, from_table
from privml_cli.inputs.table import read_table
from privml_cli.spec.model import UserTable


def load(source: Source, table: UserTable) -> Dataset:
    if table.file.suffix.lower() == ".npz":
        return _from_arrays(table)
    cells = read_table(table.file)
    data, _ = from_table(cells, table)
    if table.photo is None:
        return data
    if source.features is None:
        raise InputError(f"{table.file} names photos. Add `features: dinov2-small` to the spec.")
    names = cells.column(table.photo).text
    photos = [table.file.parent / name for name in names]
    return source.with_features(
        replace(data, ids=names), [p if p.is_file() else None for p in photos]
    )
