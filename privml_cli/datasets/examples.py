"""Small copies of a few photos, for figures, from sets whose photos may be shown."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import ImageOps

from privml_cli.features.photos import open_photo
from privml_cli.inputs.dataset import Dataset

COUNT, SIDE = 48, 128


def with_examples(data: Dataset, photos: Mapping[str, Path]) -> Dataset:
    """`data` with `extras["pictures"]`, by id, of some rows that can be test rows.

    `photos` go by their names without the extension. With stored features, any may be absent.
    """
    ids = data.ids if data.split is None else data.ids[data.split == "test"]
    pictures = {}
    for name in ids[:: len(ids) // COUNT + 1].tolist():
        with suppress(KeyError, OSError, ValueError):
            photo = open_photo(photos[Path(name).stem], SIDE)
            pictures[name] = np.asarray(ImageOps.pad(photo, (SIDE, SIDE), color="white"))
    return replace(data, extras=data.extras | {"pictures": pictures})
