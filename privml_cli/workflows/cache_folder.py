"""Measures and clears the parts of the cache."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from privml_cli.errors import InputError, suggest
from privml_cli.storage.files import cache_folder, files_under

#: Only these sub-folders are ever deleted, whatever else PRIVML_CACHE may hold.
PARTS = {
    "trials": "finished trials",
    "features": "features of photos and audio",
    "unpacked": "archives that a loader has unpacked",
    "figures": "drawn figures",
    "compiled": "machine code",
    "facts": "fingerprints of data and code",
}


@dataclass(frozen=True)
class CachePart:
    part: str
    holds: str
    files: int
    MB: float


def measure_cache() -> list[CachePart]:
    parts = []
    for part, content in PARTS.items():
        sizes = [path.stat().st_size for path in files_under(cache_folder() / part)]
        parts.append(CachePart(part, content, len(sizes), sum(sizes) / 1e6))
    return parts


def clear_cache(parts: Sequence[str] = ()) -> list[str]:
    """Delete these parts, by default all, and return their names."""
    if unknown := [part for part in parts if part not in PARTS]:
        raise InputError(f"The cache has no part '{unknown[0]}'. {suggest(unknown[0], PARTS)}")
    for part in parts or PARTS:
        if (folder := cache_folder() / part).exists():
            shutil.rmtree(folder)
    return list(parts or PARTS)
