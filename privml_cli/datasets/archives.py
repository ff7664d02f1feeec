"""Unpacks zip and tar archives, after checking that they are safe to unpack."""

import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path, PurePosixPath, PureWindowsPath

from privml_cli.errors import InputError

SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
MAX_MEMBERS = 2_000_000
#: Text packs about tenfold and photos not at all; a bomb packs a thousandfold.
MAX_RATIO = 200
ALWAYS_ALLOWED_BYTES = 2**26


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def unpack(path: Path, folder: Path) -> None:
    try:
        if path.suffix.lower() == ".zip":
            with zipfile.ZipFile(path) as zipped:
                _check(path, folder, ((m.filename, m.file_size) for m in zipped.infolist()))
                zipped.extractall(folder)
        else:
            with tarfile.open(path) as tarred:
                _check(path, folder, ((member.name, member.size) for member in tarred))
                tarred.extractall(folder, filter="data")
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{path} cannot be unpacked ({error}). Download it again.") from None


def _check(path: Path, folder: Path, members: Iterable[tuple[str, int]]) -> None:
    allowed = max(MAX_RATIO * path.stat().st_size, ALWAYS_ALLOWED_BYTES)
    total = 0
    for count, (name, size) in enumerate(members):
        total += size
        steps = PureWindowsPath(name)
        if ".." in steps.parts or steps.anchor or PurePosixPath(name).is_absolute():
            raise InputError(f"{path} would write outside its folder ({name}). Nothing was added.")
        if count >= MAX_MEMBERS or total > allowed:
            raise InputError(
                f"{path} unpacks to over {MAX_RATIO} times its size or {MAX_MEMBERS:,} files, "
                "the limits. If you trust it, unpack it yourself and add the folder."
            )
    if total > shutil.disk_usage(folder).free:
        raise InputError(
            f"{path} needs {total / 1e9:.1f} GB, more than is free in {folder.parent}."
        )
