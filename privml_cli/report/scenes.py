"""Writes Ranked MNIST scenes as a photo folder that `privml mlr train` reads."""

from pathlib import Path

from PIL import Image

from privml_cli.datasets.digit_scenes import DIGITS, Scenes
from privml_cli.progress import track
from privml_cli.report.delimited import to_csv
from privml_cli.storage.files import write

PIXELS_PER_BLOCK = 2**24


def write_scenes(scenes: Scenes, folder: Path) -> None:
    """`ranks.csv` comes last, so a folder that has it is complete."""
    names = [f"{number:0{len(str(len(scenes)))}}.png" for number in range(1, len(scenes) + 1)]
    step = PIXELS_PER_BLOCK // scenes.canvas**2
    blocks = (scenes.render(slice(start, start + step)) for start in range(0, len(scenes), step))
    images = (image for block in blocks for image in block)
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in zip(names, track(images, "Images", len(scenes)), strict=True):
        Image.fromarray(image.squeeze()).save(folder / name, compress_level=1)
    rows = ([name, *ranks] for name, ranks in zip(names, scenes.ranks.tolist(), strict=True))
    write(folder / "ranks.csv", to_csv(["file", *map(str, range(DIGITS))], rows))
