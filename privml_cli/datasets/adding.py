"""Adds files that a user downloaded to a set's folder, whole or not at all; and removes a set."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from privml_cli.datasets.registry import Entry, matching
from privml_cli.errors import InputError
from privml_cli.storage.archives import is_archive, unpack
from privml_cli.storage.files import files_under, merge_into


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


def remove(entry: Entry) -> None:
    """Delete the set's folder and its unfinished fetch. What a link points to stays."""
    for folder in (entry.folder, entry.unfinished_folder):
        if folder.is_symlink():
            folder.unlink()
        elif folder.exists():
            # Moved aside first, so that an interruption leaves no half of a set in its place.
            with tempfile.TemporaryDirectory(prefix=".removed-", dir=folder.parent) as aside:
                folder.rename(Path(aside, folder.name))


@contextmanager
def _staging(entry: Entry) -> Iterator[Path]:
    root = entry.folder.parent
    is_new = not root.exists()
    root.mkdir(parents=True, exist_ok=True)
    try:
        with tempfile.TemporaryDirectory(prefix=".staging-", dir=root) as name:
            yield Path(name)
            merge_into(entry.folder, Path(name))
    finally:
        if is_new:
            with suppress(OSError):
                root.rmdir()
