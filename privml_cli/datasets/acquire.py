"""Gets a set's files into the data folder. They arrive in a staging folder and move when whole."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from privml_cli.datasets.registry import Entry, matching
from privml_cli.errors import InputError
from privml_cli.progress import track
from privml_cli.references import resolve
from privml_cli.storage.archives import is_archive, unpack
from privml_cli.storage.files import files_under

CONNECTIONS = 8


@dataclass(frozen=True)
class Fetch:
    """A fetch under way. A set's `finish` function may add to, or tidy, its staging `folder`."""

    entry: Entry
    folder: Path
    device: str = "cpu"

    def download(self, files: Sequence[tuple[str, str, str | None]]) -> None:
        """Get each (path, url, SHA-256 or None) into the folder, several at a time."""
        import pooch

        pooch.get_logger().setLevel("ERROR")

        def get(file: tuple[str, str, str | None]) -> None:
            target, url, sha256 = self.folder / file[0], file[1], file[2]
            try:
                pooch.retrieve(url, sha256, target.name, target.parent)
            except ValueError:
                raise InputError(f"{url} does not have its pinned checksum.") from None
            except OSError as error:
                cause = getattr(getattr(error, "response", None), "reason", "no connection")
                raise InputError(
                    f"{url} could not be downloaded ({cause}). Try again, or get it by hand "
                    f"and run `privml data add {self.entry.name} PATH`."
                ) from None

        pool = ThreadPoolExecutor(CONNECTIONS)
        try:
            list(track(pool.map(get, files), f"Downloading {self.entry.name}", len(files)))
        finally:
            pool.shutdown(cancel_futures=True)


def fetch(entry: Entry, device: str = "cpu") -> None:
    if not entry.fetchable:
        raise InputError(f"{entry.name} cannot be fetched: {entry.remedy() or 'it is built in'}.")
    with _staging(entry) as folder:
        job = Fetch(entry, folder, device)
        intact = {path for path, state in verify(entry).items() if state == "ok"}
        wanted = [d for d in entry.downloads if entry.finish or d.path not in intact]
        job.download([(d.path, d.url, d.sha256) for d in wanted])
        if entry.finish:
            resolve(entry.finish)(job)


def add(entry: Entry, paths: Sequence[Path]) -> None:
    """Copy folders and files, and unpack archives, that the user has downloaded."""
    if entry.kind == "builtin":
        raise InputError(f"{entry.name} is built in and needs no files.")
    with _staging(entry) as folder:
        for path in paths:
            if path.is_dir():
                if entry.folder.resolve().is_relative_to(path.resolve()):
                    raise InputError(f"{path} holds the data folder itself. Name the release's.")
                shutil.copytree(path, folder / path.resolve().name, dirs_exist_ok=True)
            elif is_archive(path):
                unpack(path, folder)
            else:
                below = "features" if path.suffix.lower() == ".npz" else ""
                (folder / below).mkdir(exist_ok=True)
                shutil.copyfile(path, folder / below / path.name)
        known = [*(p for group in entry.requires for p in group), *entry.media, "features/*.npz"]
        known += [*entry.optional, *(Path(download.path).name for download in entry.downloads)]
        if not any(matching(files_under(folder), known)):
            raise InputError(
                f"{paths[0]} holds no file of {entry.name}, such as {known[0]}. Nothing was added."
            )


def verify(entry: Entry) -> dict[str, str]:
    """For each pinned file: `ok`, `absent` or `changed`."""
    files = entry.files()
    states = {}
    for download in entry.downloads:
        name, right = download.path, {download.sha256, *download.repacked}
        states[name] = "absent"
        if path := next(iter(matching(files, [name])), None):
            with path.open("rb") as file:
                sha256 = hashlib.file_digest(file, "sha256").hexdigest()
            states[name] = "ok" if sha256 in right else "changed"
    return states


@contextmanager
def _staging(entry: Entry) -> Iterator[Path]:
    root = entry.folder.parent
    is_new = not root.exists()
    root.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".staging-", dir=root) as name:
            yield Path(name)
            for file in files_under(Path(name)):
                target = entry.folder / file.relative_to(name)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(file, target)
    finally:
        if is_new:
            with suppress(OSError):
                root.rmdir()
