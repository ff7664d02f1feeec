"""Finished trials, one file each: a checksum, a line of JSON, then the artifacts."""

import io
import json
import zlib
from pathlib import Path
from typing import TYPE_CHECKING

from privml_cli.runner.records import Record
from privml_cli.storage.files import cache_folder, write

if TYPE_CHECKING:
    import numpy as np


def save(key: str, record: Record, artifacts: bytes) -> None:
    body = json.dumps(vars(record)).encode() + b"\n" + artifacts
    write(_path(key), b"%08x" % zlib.crc32(body) + body)


def load_record(key: str) -> Record | None:
    """None if the trial has not run, or its file is damaged."""
    try:
        content = _path(key).read_bytes()
    except FileNotFoundError:
        return None
    if content[:8] != b"%08x" % zlib.crc32(memoryview(content)[8:]):
        return None
    return Record(**json.loads(content[8 : content.index(b"\n")]))


def load_artifacts(key: str) -> dict[str, "np.ndarray"]:
    import numpy as np

    stream = io.BytesIO(_path(key).read_bytes().partition(b"\n")[2])
    names = np.load(stream, allow_pickle=False).tolist()
    return {name: np.load(stream, allow_pickle=False) for name in names}


def _path(key: str) -> Path:
    return cache_folder() / "trials" / key
