"""Digests, and small facts remembered between runs under the digest of what they depend on."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from privml_cli.storage.files import cache_folder, write

T = TypeVar("T")


def digest(value: object) -> str:
    """The SHA-256 of a JSON-like value; the order of mapping keys does not count."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def seed_from(*names: object) -> int:
    """A 32-bit seed that depends on names alone, never on positions in a list."""
    return int(digest(names)[:8], 16)


def recall(key: object) -> Any:
    """The value stored under `key`; None if there is none or it is damaged."""
    try:
        return json.loads(_path(key).read_bytes())
    except (OSError, ValueError):
        return None


def store(key: object, value: object) -> None:
    write(_path(key), json.dumps(value))


def remember(key: object, compute: Callable[[], T]) -> T:
    """The JSON value that `compute` gives, computed once for each `key`."""
    if (value := recall(key)) is None:
        value = compute()
        with suppress(OSError):  # a cache that cannot be written is only a slow one
            store(key, value)
    return value


def _path(key: object) -> Path:
    return cache_folder() / "facts" / f"{digest(key)}.json"
