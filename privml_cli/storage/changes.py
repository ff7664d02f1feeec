"""Notices that a file has changed, as git does: by its status, and by its bytes while it is new."""

import hashlib
import os
import time
from pathlib import Path

from privml_cli.storage.memo import remember

#: The coarsest clock of a common file system. A second edit within one tick may leave no trace.
TICK_NANOSECONDS = 2 * 10**9


def checksum(path: Path) -> str:
    """The SHA-256 of the file's bytes, read now."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamp(path: Path) -> tuple[int, int, int, int]:
    """A program can set a file's size and date back, but not the time of its last change."""
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ino, status.st_ctime_ns


def signature(path: Path) -> str:
    """Differs whenever the bytes do. It reads them only if the stamp cannot vouch for them."""
    stamped = stamp(path)
    # What Windows gives as the time of the last change is that of the file's creation.
    is_settled = os.name != "nt" and time.time_ns() - stamped[-1] > TICK_NANOSECONDS
    return f"{stamped}" if is_settled else f"{stamped} {checksum(path)}"


def known_checksum(path: Path) -> str:
    """`checksum`, without reading a file again that has not changed."""
    return remember(["checksum", path.absolute(), signature(path)], lambda: checksum(path))
