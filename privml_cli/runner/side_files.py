"""Sees which files a user's estimator opens, so that its trials are reused only while those stay.

A module may read a file once, on import or at its first call, and use it in many trials. So a trial
counts all the files that such code has opened in its process so far.
"""

import os
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from privml_cli.runner.records import SideFiles
from privml_cli.storage.changes import known_checksum, stamp
from privml_cli.storage.files import cache_folder
from privml_cli.storage.memo import digest
from privml_cli.storage.sources import INSTALL_FOLDERS, PACKAGE

#: The state of a file that changed after it was read. No file is ever found in this state.
CHANGED = "changed"
ABSENT = "absent"
LISTINGS = {"os.listdir", "os.scandir"}
EVENTS = {"open", "sqlite3.connect", "ctypes.dlopen", *LISTINGS}
SYSTEM_FOLDERS = ("/proc", "/sys", "/dev")


@dataclass
class Watch:
    """What one body of code has opened: each file's stamp and state at its first reading."""

    read: dict[Path, tuple[object, str]] = field(default_factory=dict)
    passed_over: set[Path] = field(default_factory=set)  #: its own sources and output

    def note(self, path: Path) -> None:
        with _unwatched():
            if path not in self.read and path not in self.passed_over and not _is_covered(path):
                self.read[path] = _stamp(path), state_of(path)

    def found(self, folders: Sequence[Path]) -> SideFiles:
        states = {}
        for path, (stamped, state) in list(self.read.items()):
            if (now := _stamp(path)) is None and stamped is not None:
                del self.read[path]  # a temporary file
            else:
                states[str(path)] = state if now == stamped else CHANGED
        return SideFiles(states, _place(folders) if states else "")


_watches: dict[str, Watch] = {}
_active: list[Watch] = []
_thread = threading.local()


@contextmanager
def watching(name: str, sources: Iterable[Path]) -> Iterator[Watch]:
    """Adds to the watch of that `name`. The `sources` are in the trial's key already."""
    _add_hook()
    watch = _watches.setdefault(name, Watch())
    watch.passed_over.update(sources)
    _active.append(watch)
    try:
        yield watch
    finally:
        _active.pop()


def are_as_read(folder: Path) -> bool:
    """Whether all that was read in this process would be read alike now, working in `folder`."""
    read = [pair for watch in _watches.values() for pair in watch.read.items()]
    if read and folder != Path.cwd():
        return False
    return all((_stamp(path), state_of(path)) == was for path, was in read)


def forget() -> None:
    _watches.clear()


def state_of(path: Path) -> str:
    """A digest of a file's bytes, or of the names in a folder."""
    with suppress(OSError):
        if path.is_dir():
            return digest(sorted(child.name for child in path.iterdir()))
        if path.is_file():
            return known_checksum(path)
    return ABSENT


def what_changed(
    files: SideFiles, folders: Sequence[Path], state: Callable[[Path], str] = state_of
) -> str | None:
    """Why a trial that opened `files` might now end otherwise, if it might."""
    if files.states and files.place != _place(folders):
        return "the folder"
    return next((Path(p).name for p, was in files.states.items() if state(Path(p)) != was), None)


def _place(folders: Sequence[Path]) -> str:
    """From another folder, the same code may open other files."""
    return digest([Path.cwd(), list(folders)])


def _stamp(path: Path) -> object:
    try:
        return stamp(path)
    except OSError:
        return None


def _is_covered(path: Path) -> bool:
    """Whether a library's version stands for the file, or it holds nothing of the user's."""
    machine_code = Path(os.environ.get("NUMBA_CACHE_DIR") or cache_folder(), "compiled")
    roots = (sysconfig.get_path("stdlib"), *SYSTEM_FOLDERS)
    own = (PACKAGE, cache_folder() / "facts", machine_code)
    is_installed = not INSTALL_FOLDERS.isdisjoint(path.parts)
    return is_installed or any(path.is_relative_to(str(root)) for root in (*roots, *own))


@cache
def _add_hook() -> None:
    """A hook can never be removed, so there is one for all watches."""
    sys.addaudithook(_audit)


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in EVENTS or not _active or getattr(_thread, "is_noting", False):
        return
    name = (arguments[0] or os.curdir) if event in LISTINGS else arguments[0]
    if not isinstance(name, str | bytes | os.PathLike):
        return
    caller = sys._getframe(1).f_globals.get("__name__", "")
    with suppress(OSError, ValueError):
        _note(_active[-1], event, Path(os.fsdecode(name)).absolute(), arguments, caller)


@contextmanager
def _unwatched() -> Iterator[None]:
    """Taking a file's checksum opens files too."""
    _thread.is_noting = True
    try:
        yield
    finally:
        _thread.is_noting = False


def _note(watch: Watch, event: str, path: Path, arguments: tuple[Any, ...], caller: str) -> None:
    is_import = "importlib" in caller or caller == "zipimport"
    if event in LISTINGS:
        if not is_import:
            watch.note(path)
    elif event != "open":
        if path.is_file():
            watch.note(path)
    elif arguments[2] & (os.O_TRUNC | os.O_EXCL):
        watch.passed_over.add(path)
    elif not arguments[2] & os.O_WRONLY and not path.is_dir():
        is_bytecode = is_import and path.suffix == ".pyc"
        watch.note(Path(source_from_cache(str(path))) if is_bytecode else path)
