"""A user's photos, joined to their tag lists."""

import numpy as np

from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.tags import TagLists
from privml_cli.inputs.items import Items
from privml_cli.inputs.joining import note_left_out


def tagged(items: Items, lists: TagLists) -> Dataset:
    """The listed photos. A tag that a photo's list leaves out is absent from it."""
    rows = items.locate(lists.photos)
    listed = np.isin(np.arange(len(items.ids)), rows)
    note_left_out(items, rows, lists.photos.path)
    importance = lists.importance(rows, len(items.ids))
    y = 1.0 - np.isnan(importance)
    return Dataset(items.X, y, importance, items.ids, target_names=tuple(lists.tags)).take(listed)
