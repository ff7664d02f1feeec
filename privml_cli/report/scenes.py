"""Writes Ranked MNIST scenes as a photo folder that `privml mlr train` reads."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image

from privml_cli.progress import track
from privml_cli.report.delimited import to_csv
from privml_cli.storage.files import write


def write_scenes(images: Iterable[np.ndarray], ranks: np.ndarray, folder: Path) -> None:
    """`ranks.csv` comes last, so a folder that has it is complete."""
    count, labels = ranks.shape
    names = [f"{number:0{len(str(count))}}.png" for number in range(1, count + 1)]
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in zip(names, track(images, "Images", count), strict=True):
        Image.fromarray(image.squeeze()).save(folder / name, compress_level=1)
    rows = ([name, *row] for name, row in zip(names, ranks.tolist(), strict=True))
    write(folder / "ranks.csv", to_csv(["file", *map(str, range(labels))], rows))
