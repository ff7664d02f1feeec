"""A user's photos or songs, and the features that an extractor gives them."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError
from privml_cli.features.audio import find_audio
from privml_cli.features.backbones import Backbone
from privml_cli.features.extraction import Extractor, extract
from privml_cli.features.photos import find_photos
from privml_cli.features.pixels import Pixels

log = logging.getLogger(__name__)
MUSIC = "music"


@dataclass(frozen=True)
class Media:
    """How files become features: by a backbone, perhaps `tuned`, or another extractor."""

    features: str
    tuned: Mapping[str, np.ndarray] | None = None
    width: int = 0

    @property
    def noun(self) -> str:
        return "songs" if self.features == MUSIC else "photos"

    def extractor(self, device: str) -> Extractor:
        from privml_cli.features import correlogram  # these load numba, which no table needs
        from privml_cli.features.elements import MusicExtractor

        own = {
            MUSIC: MusicExtractor,
            Pixels.name: Pixels,
            correlogram.NAME: correlogram.ColourCorrelogram,
        }
        if self.features in own:
            return own[self.features]()
        return Backbone(self.features, device, tuned=self.tuned)


@dataclass(frozen=True)
class MediaFiles:
    """`ids`, `files` and X are of the readable files. `unreadable` has the others' causes."""

    folder: Path
    ids: np.ndarray
    files: list[Path]
    X: np.ndarray
    recipe: Media
    unreadable: dict[str, str]


def read_media(
    paths: Sequence[Path], recipe: Media, device: str = "cpu", folder: Path | None = None
) -> MediaFiles:
    """The files in and below `paths`, named by their path in `folder`.

    By default the photos of one folder are named from there, and all others as they were given.
    """
    if recipe.features == MUSIC:
        files = find_audio(paths)
    else:
        files = [
            file for path in paths for file in (find_photos(path) if path.is_dir() else [path])
        ]
        if folder is None and len(paths) == 1:
            folder = paths[0] if paths[0].is_dir() else paths[0].parent
    found = extract(files, recipe.extractor(device))
    if not found.readable.any():
        subject = (
            f"{files[0]} cannot"
            if len(files) == 1
            else f"None of the {len(files)} {recipe.noun} can"
        )
        raise InputError(f"{subject} be read: {found.unreadable[files[0]]}")
    if found.unreadable:
        log.warning("%d of %d %s cannot be read.", len(found.unreadable), len(files), recipe.noun)
    names = {file: (file.relative_to(folder) if folder else file).as_posix() for file in files}
    readable = [file for file in files if file not in found.unreadable]
    X = (
        found.X.astype(np.promote_types(found.X.dtype, np.float32))
        if found.X.ndim == 2
        else found.X
    )
    log.info("Read %s %s; features: %s.", f"{len(readable):,}", recipe.noun, recipe.features)
    return MediaFiles(
        folder or Path(),
        np.array([names[file] for file in readable]),
        readable,
        X,
        replace(recipe, width=X.shape[1]),
        {names[file]: cause for file, cause in found.unreadable.items()},
    )
