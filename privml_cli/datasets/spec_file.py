"""The loader of a spec's `file:`. It reads the file as the commands do."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.bags import holds_bags, read_bags
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.slices import read_slice
from privml_cli.inputs.joining import mean_by_item
from privml_cli.inputs.networks import read_layers
from privml_cli.inputs.supervised import read_supervised
from privml_cli.inputs.table import Table, read_table
from privml_cli.spec.model import UserTable


def load(source: Source, table: UserTable) -> Dataset:
    if table.task == "slice":
        found = read_slice(table.file)
        return Dataset(X=found.attenuation, extras={"width_mm": found.width_mm})
    if table.task == "networks":
        return Dataset(extras={"layers": read_layers([table.file])})
    cells: Path | Table = table.file
    if table.test_file:
        cells = read_table(table.file).followed_by(read_table(table.test_file))
    if table.task == "bags" or table.bag or holds_bags(table.file):
        bags = read_bags(cells, table.target, table.bag or "bag", table.ignore)
        data = Dataset(X=bags.X, y=bags.labels.Y, target_names=tuple(bags.names))
    elif table.photo or table.song:
        return _with_media(source, table)
    else:
        data = read_supervised(cells, table, table.categories).data
    if not table.test_file:
        return data
    is_test = np.arange(len(data)) >= len(read_table(table.file))
    return replace(data, split=np.where(is_test, "test", "train"))


def _with_media(source: Source, table: UserTable) -> Dataset:
    if table.photo and source.features is None:
        raise InputError(f"{table.file} names photos. Add `features: dinov2-small` to the spec.")
    read = read_supervised(table.file, table, has_features=False)
    names = read.table.column(table.photo or table.song or "").complete().text
    data = _one_row_a_file(replace(read.data, ids=np.array(names.tolist())))
    paths = [table.file.parent / name for name in data.ids]
    files = [path if path.is_file() else None for path in paths]
    if table.photo:
        return source.with_features(data, files)
    return _with_songs(source, data, files)


def _with_songs(source: Source, data: Dataset, files: list[Path | None]) -> Dataset:
    from privml_cli.features.elements import MusicExtractor
    from privml_cli.inputs.song_features import split_extracted

    if data.X_priv is None:
        data = replace(data, X_priv=np.empty((len(data), 0)))
    return split_extracted(
        replace(source, features="music").with_features(data, files, MusicExtractor())
    )


def _one_row_a_file(data: Dataset) -> Dataset:
    """A file that several people rated gets their mean. Classes have none, so their rows stay."""
    _, first, file = np.unique(data.ids, return_index=True, return_inverse=True)
    if len(first) == len(data) or data.classes:
        return data
    arrays = [a.reshape(len(data), -1) for a in (data.y, data.X_priv) if a is not None]
    rated, means = mean_by_item(file, np.hstack(arrays))
    y, X_priv = np.hsplit(means, [arrays[0].shape[1]])
    y = y.reshape(-1, *data.y.shape[1:])
    return replace(data.take(first[rated]), y=y, X_priv=X_priv if X_priv.size else None)
