"""Finished trials, one file each: a checksum, a line of JSON, then the artifacts."""

import io
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from privml_cli.runner.records import Record, SideFiles
from privml_cli.storage.files import cache_folder, write

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class Stored:
    record: Record
    side_files: SideFiles


def save(key: str, stored: Stored, artifacts: bytes) -> None:
    body = json.dumps([vars(stored.record), vars(stored.side_files)]).encode() + b"\n" + artifacts
    write(_path(key), b"%08x" % zlib.crc32(body) + body)


def load(key: str) -> Stored | None:
    """None if the trial has not run, or its file is damaged."""
    try:
        content = _path(key).read_bytes()
    except FileNotFoundError:
        return None
    if content[:8] != b"%08x" % zlib.crc32(memoryview(content)[8:]):
        return None
    record, side_files = json.loads(content[8 : content.index(b"\n")])
    return Stored(Record(**record), SideFiles(**side_files))


def load_artifacts(key: str) -> dict[str, "np.ndarray"]:
    import numpy as np

    stream = io.BytesIO(_path(key).read_bytes().partition(b"\n")[2])
    names = np.load(stream, allow_pickle=False).tolist()
    return {name: np.load(stream, allow_pickle=False) for name in names}


def _path(key: str) -> Path:
    return cache_folder() / "trials" / key
