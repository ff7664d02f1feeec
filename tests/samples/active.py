"""A pool of items in four groups."""

from pathlib import Path

import numpy as np
from PIL import Image

GROUPS = np.repeat(np.arange(4), 12)
X = 10 * np.eye(4)[GROUPS] + np.random.default_rng(0).normal(size=(48, 4))
IDS = [f"{'abcd'[group]}{row}" for row, group in enumerate(GROUPS)]


def write_table(name="items.csv", X=X, ids=IDS, **extra):
    columns = {"id": ids, **{f"x{c}": X[:, c] for c in range(X.shape[1])}, **extra}
    lines = [columns, *zip(*columns.values(), strict=True)]
    Path(name).write_text("".join(",".join(map(str, line)) + "\n" for line in lines))


def write_photos(names):
    """Red, green and blue in turn."""
    Path("photos").mkdir()
    for number, name in enumerate(names):
        colour = np.roll([250, number, 3 * number], number % 3)
        Image.new("RGB", (8, 8), tuple(colour.tolist())).save(f"photos/{name}.png")
