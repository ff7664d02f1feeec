"""The data and cache folders, and writing a file whole or not at all."""

import atexit
import logging
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import platformdirs

log = logging.getLogger(__name__)


def data_folder() -> Path:
    return Path(os.environ.get("PRIVML_DATA") or _in_home(platformdirs.user_data_dir)).absolute()


def cache_folder() -> Path:
    if named := os.environ.get("PRIVML_CACHE"):
        return Path(named).absolute()
    return writable_or_temporary(_in_home(platformdirs.user_cache_dir))


def _in_home(locate: Callable[[str], str]) -> Path:
    try:
        return Path(locate("privml"))
    except RuntimeError:  # the user has no home folder
        return Path("~", "privml")


@cache
def writable_or_temporary(folder: Path) -> Path:
    """`folder`, or if nothing can be stored there, one that lasts as long as this process."""
    with suppress(OSError):
        if folder.is_absolute():
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    log.warning("%s cannot be written, so nothing is cached. Set PRIVML_CACHE.", folder)
    temporary = tempfile.mkdtemp(prefix="privml-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return Path(temporary)


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """Yield a draft path with the same suffix, which replaces `path` if the block succeeds.

    A link is followed, and the file keeps the mode of the one that it replaces. A `private` one is
    for its owner alone.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".draft-{os.urandom(6).hex()}{path.suffix}")
    try:
        draft.touch(0o600 if private or path.exists() else 0o666)
        yield draft
        if path.exists() and not private:
            shutil.copymode(path, draft)
        draft.replace(path)
    except BaseException:
        draft.unlink(missing_ok=True)
        raise


def write(path: Path, content: str | bytes) -> None:
    """Write `content` so that no reader, crash or full disk ever sees a part of it."""
    encoded = content.encode() if isinstance(content, str) else content
    if path.is_char_device() or path.is_fifo():
        path.write_bytes(encoded)
        return
    with replacing(path) as draft:
        draft.write_bytes(encoded)


def files_under(folder: Path) -> list[Path]:
    """All files in `folder` and below, sorted, without hidden ones and archivers' litter."""
    found: list[Path] = []
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "__MACOSX")
        found += (Path(parent, name) for name in sorted(names) if not name.startswith("."))
    return found


def merge_into(target: Path, source: Path) -> None:
    """Move what `source` holds into `target`, but for hidden files. A new folder moves at once."""
    if not target.exists() and files_under(source):
        target.mkdir(parents=True)
    for path in sorted(source.iterdir(), key=lambda path: (path.is_file(), path.name)):
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if path.is_dir() and (target / path.name).is_dir():
            merge_into(target / path.name, path)
        elif path.is_file() or files_under(path):
            shutil.move(path, target / path.name)
