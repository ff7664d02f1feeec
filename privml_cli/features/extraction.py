"""Runs an extractor over files: decoded ahead, in batches, cached as it goes and so resumable."""

import logging
import os
import sqlite3
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from privml_cli.progress import track
from privml_cli.storage.changes import checksum, signature, stamp
from privml_cli.storage.files import cache_folder
from privml_cli.storage.memo import digest
from privml_cli.storage.sources import Scanner

log = logging.getLogger(__name__)
BATCH = 16
DECODERS = min(8, os.cpu_count() or 1)


class Extractor(Protocol):
    @property
    def identity(self) -> dict[str, Any]:
        """All, apart from its code, that decides the features. `name` is shown to the user."""

    def prepare(self, path: Path) -> Any:
        """Decode one file, in a thread. OSError or ValueError marks it as unreadable."""

    def transform(self, batch: list[Any]) -> np.ndarray:
        """One row of features for each prepared file."""


@dataclass(frozen=True)
class Extracted:
    X: np.ndarray  #: a row for each readable file
    readable: np.ndarray  #: a flag for each file asked for
    unreadable: dict[Path, str]  #: the cause for each of the others


@dataclass(frozen=True)
class _File:
    path: Path
    stamp: object = None
    key: str = ""  #: the checksum of its bytes at that stamp; empty if it cannot be read


def extract(paths: Sequence[Path], extractor: Extractor) -> Extracted:
    """The features of `paths`. Unreadable files are logged and returned, never just dropped."""
    unreadable: dict[Path, str] = {}
    with closing(_open_store(extractor)) as store:
        files = _identify(store, paths)
        known = {key for (key,) in store.execute("SELECT key FROM features")}
        todo = [file for file in files if file.key not in known]
        prepared = _prepare_ahead(todo, extractor, unreadable)
        while batch := dict(islice(prepared, BATCH)):
            rows = map(_to_bytes, extractor.transform(list(batch.values())))
            with store:
                store.executemany(
                    "REPLACE INTO features VALUES (?, ?)", zip(batch, rows, strict=True)
                )
        readable = np.array([path not in unreadable for path in paths], bool)
        X = _gather(store, [file.key for file in files if file.path not in unreadable])
    for path, cause in unreadable.items():
        log.warning("%s cannot be read: %s", path, cause)
    return Extracted(X, readable, unreadable)


def _identify(store: sqlite3.Connection, paths: Sequence[Path]) -> list[_File]:
    """Features are kept under a file's bytes, which are read again only if it may have changed."""
    known = dict(store.execute("SELECT signature, key FROM files"))
    files, new = [], []
    for path in paths:
        try:
            stamped, signed = stamp(path), f"{path.absolute()!r} {signature(path)}"
            if (key := known.get(signed)) is None:
                new.append((signed, key := checksum(path)))
            files.append(_File(path, stamped, key))
        except OSError:
            files.append(_File(path))
    with store:
        store.executemany("REPLACE INTO files VALUES (?, ?)", new)
    return files


def _open_store(extractor: Extractor) -> sqlite3.Connection:
    code = Scanner().code([type(extractor).__module__])
    path = cache_folder() / "features" / f"{digest([extractor.identity, code.digest])}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        return _connect(path)
    except sqlite3.OperationalError as error:
        raise OSError(f"{path}: {error}") from None
    except sqlite3.DatabaseError:  # a damaged cache is only a slow one
        path.unlink()
        return _connect(path)


def _connect(path: Path) -> sqlite3.Connection:
    store = sqlite3.connect(path, timeout=120)
    store.execute("CREATE TABLE IF NOT EXISTS features (key TEXT PRIMARY KEY, row BLOB)")
    store.execute("CREATE TABLE IF NOT EXISTS files (signature TEXT PRIMARY KEY, key TEXT)")
    if store.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError
    return store


def _prepare_ahead(
    todo: list[_File], extractor: Extractor, unreadable: dict[Path, str]
) -> Iterator[tuple[str, Any]]:
    """Keeps two batches decoding while the model works, so memory stays flat."""

    def prepare(file: _File) -> Any:
        prepared = extractor.prepare(file.path)
        if stamp(file.path) != file.stamp:
            raise ValueError("it changed while it was read")
        return prepared

    with ThreadPoolExecutor(DECODERS) as pool:
        jobs = (pool.submit(prepare, file) for file in todo)
        ahead: deque[Future[Any]] = deque(islice(jobs, 2 * BATCH))
        for file in track(todo, f"Features ({extractor.identity['name']})", len(todo)):
            ahead.extend(islice(jobs, 1))
            try:
                yield file.key, ahead.popleft().result()
            except (OSError, ValueError) as error:
                unreadable[file.path] = str(error).replace(f" {str(file.path)!r}", "")


def _to_bytes(row: np.ndarray) -> bytes:
    np.save(buffer := BytesIO(), row, allow_pickle=False)
    return buffer.getvalue()


def _gather(store: sqlite3.Connection, keys: list[str]) -> np.ndarray:
    def stored(key: str) -> bytes:
        return store.execute("SELECT row FROM features WHERE key = ?", [key]).fetchone()[0]

    if not keys:
        return np.empty((0, 0), np.float32)
    first = np.load(BytesIO(stored(keys[0])), allow_pickle=False)
    X = np.empty((len(keys), *first.shape), first.dtype)
    for row, key in enumerate(keys):  # every row has the first one's header
        X[row] = np.frombuffer(stored(key)[-first.nbytes :], first.dtype).reshape(first.shape)
    return X
