"""Fetches a set. Its files gather in a hidden folder that outlasts a failure, and move when whole.

So a table never runs on half of a set's photos, and the next fetch asks only for the rest.
"""

import hashlib
import logging
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from privml_cli.datasets.downloading import DownloadError, Wanted, download
from privml_cli.datasets.registry import Download, Entry, matching
from privml_cli.errors import InputError
from privml_cli.references import resolve
from privml_cli.storage.archives import unpack
from privml_cli.storage.files import files_under, merge_into

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Bundle:
    """One archive that holds the same files as many single addresses."""

    url: str
    folder: str  #: where in it their paths start


@dataclass(frozen=True)
class Fetch:
    """A fetch under way. A set's `finish` function may add to, or tidy, the gathering `folder`."""

    entry: Entry
    device: str = "cpu"

    @property
    def folder(self) -> Path:
        return self.entry.unfinished_folder

    def files(self) -> list[Path]:
        """Those that have just arrived, then those that the set had."""
        return files_under(self.folder) + self.entry.files()

    def find(self, path: str) -> Path:
        return next(iter(matching(self.files(), [path])))

    def get_pinned(self, downloads: Sequence[Download]) -> None:
        files = self.files()
        self._get(
            [
                Wanted(each.url, self.folder / each.path, each.sha256)
                for each in downloads
                if each.state_among(files) != "ok"
            ]
        )

    def get_many(
        self, urls: Mapping[str, str], bundle: Bundle | None = None, sha256: str | None = None
    ) -> list[Path]:
        """Get those paths that are not here yet, from their `urls`; return where all of them lie.

        `sha256` is that of all the files, one after the other.
        """
        if bundle and not any(path.exists() for path in self._places(urls)):
            self._get_bundle(bundle, urls, sha256)
        places = self._places(urls)
        pairs = zip(urls.values(), places, strict=True)
        self._get([Wanted(url, path) for url, path in pairs if not path.exists()])
        if not _have_checksum(places, sha256):
            for name in urls:
                (self.folder / name).unlink(missing_ok=True)
            raise InputError(
                f"The files of {self.entry.name} do not have their pinned checksum. "
                f"Run `privml data remove {self.entry.name}`, and fetch it again."
            )
        return places

    def _places(self, names: Mapping[str, str]) -> list[Path]:
        kept = (self.entry.folder / name for name in names)
        return [p if p.exists() else self.folder / n for p, n in zip(kept, names, strict=True)]

    def _get_bundle(self, bundle: Bundle, names: Mapping[str, str], sha256: str | None) -> None:
        """It only saves requests. If it fails, the single files are still to be had."""
        archive = self.folder / f".bundle-{bundle.url.rpartition('/')[2]}"
        with tempfile.TemporaryDirectory(prefix=".unpacked-", dir=self.folder) as unpacked:
            try:
                self._get([] if archive.exists() else [Wanted(bundle.url, archive)])
                unpack(archive, Path(unpacked))
                found = [Path(unpacked, bundle.folder, name) for name in names]
                if not (all(map(Path.is_file, found)) and _have_checksum(found, sha256)):
                    raise InputError(f"{bundle.url} holds other files than it did.")
            except InputError as error:
                log.info("%s Getting the files one by one.", error)
            else:
                for name, path in zip(names, found, strict=True):
                    (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
                    path.replace(self.folder / name)
        archive.unlink(missing_ok=True)

    def _get(self, files: list[Wanted]) -> None:
        if files:
            download(files, f"Downloading {self.entry.name}")


def fetch(entry: Entry, device: str = "cpu") -> None:
    if not entry.fetchable:
        raise InputError(f"{entry.name} cannot be fetched: {entry.remedy() or 'it is built in'}.")
    job = Fetch(entry, device)
    with locked(entry):
        job.folder.mkdir(exist_ok=True)
        try:
            job.get_pinned([each for each in entry.downloads if not each.unpacked])
            if entry.finish:
                resolve(entry.finish)(job)
        except DownloadError as error:
            raise InputError(
                f"{error} What has arrived is kept: fetch {entry.name} again for the rest, or get "
                f"it by hand and run `privml data add {entry.name} PATH`."
            ) from None
        merge_into(entry.folder, job.folder)
        shutil.rmtree(job.folder, ignore_errors=True)


@contextmanager
def locked(entry: Entry) -> Iterator[None]:
    """Two commands that wrote to one unfinished file would garble it."""
    entry.unfinished_folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{entry.unfinished_folder}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another command that is fetching %s.", entry.name)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _have_checksum(paths: Sequence[Path], sha256: str | None) -> bool:
    if sha256 is None:
        return True
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest() == sha256
