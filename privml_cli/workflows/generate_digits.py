"""Writes a Ranked MNIST set."""

from os import PathLike
from pathlib import Path

import numpy as np

from privml_cli.datasets.digit_scenes import VARIANTS, Glyphs, Scenes, random_scenes
from privml_cli.errors import InputError, suggest
from privml_cli.report.scenes import write_scenes
from privml_cli.storage.memo import seed_from
from privml_cli.workflows.catalogue import catalogue_set


def generate_digits(
    name: str,
    folder: str | PathLike[str],
    *,
    count: int = 1000,
    canvas: int = 64,
    part: str = "train",
    dataset: str = "mnist",
    seed: int = 0,
) -> Scenes:
    """Write `count` PNG images and `ranks.csv`, from the "train" or "test" glyphs of `dataset`."""
    if name.lower() not in VARIANTS:
        raise InputError(f"There is no Ranked MNIST set '{name}'. {suggest(name, VARIANTS)}")
    if Path(folder).exists() and any(Path(folder).iterdir()):
        raise InputError(f"{folder} is not empty. Choose a new folder.")
    try:
        glyphs = Glyphs.of(catalogue_set(dataset), part)
    except InputError as error:
        raise InputError(f"{error} --dataset digits needs no download.") from None
    rng = np.random.default_rng(seed_from(seed, part))
    scenes = random_scenes(VARIANTS[name.lower()], glyphs, canvas, count, rng)
    write_scenes(scenes.images(), scenes.ranks, Path(folder))
    return scenes
