"""Unpacks zip and tar archives, and limits what any compressed file may unpack to."""

import shutil
import tarfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path, PurePosixPath, PureWindowsPath

from privml_cli.errors import InputError

SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
MAX_MEMBERS = 2_000_000
#: Text packs about tenfold and photos not at all; a bomb packs a thousandfold.
MAX_RATIO = 200
ALWAYS_ALLOWED_BYTES = 2**26
#: Honest arrays that are mostly zeros pack as well as a bomb does.
ALWAYS_ALLOWED_ARRAY_BYTES = 2**30
CHUNK = 2**14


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
                for member in tarred:
                    _extract(path, tarred, member, folder / member.name)
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"{path} cannot be unpacked ({error}). Download it again.") from None


def _extract(path: Path, tarred: tarfile.TarFile, member: tarfile.TarInfo, target: Path) -> None:
    """Bytes only: no link, device, owner or mode. tarfile's filters need Python 3.11.4."""
    if member.isdir():
        return
    if not member.isfile() or (content := tarred.extractfile(member)) is None:
        raise InputError(
            f"{path} holds a link or a device ({member.name}). If you trust it, unpack it yourself "
            "and add the folder."
        )
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as file:
        shutil.copyfileobj(content, file)


def check_growth(path: Path, sizes: Iterable[int], always: int = ALWAYS_ALLOWED_BYTES) -> None:
    """Refuses the file as soon as the `sizes` of its unpacked parts add up to too much."""
    allowed = _allowed(path, always)
    if any(total > allowed for total in accumulate(sizes)):
        raise InputError(
            f"{path} unpacks to over {MAX_RATIO} times its size, the limit. If you trust it, "
            "save it without compression."
        )


def inflated_sizes(packed: bytes | memoryview, window: int = zlib.MAX_WBITS) -> Iterator[int]:
    """The size of each next piece of a deflated stream. No piece is kept."""
    stream = zlib.decompressobj(window)
    for start in range(0, len(packed), CHUNK):
        yield len(stream.decompress(packed[start : start + CHUNK]))
        if stream.eof:
            return


def _allowed(path: Path, always: int = ALWAYS_ALLOWED_BYTES) -> int:
    return max(MAX_RATIO * path.stat().st_size, always)


def _check(path: Path, folder: Path, members: Iterable[tuple[str, int]]) -> None:
    allowed = _allowed(path)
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
