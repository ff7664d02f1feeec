"""NumPy's files, without pickles."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from privml_cli.errors import InputError, abridge
from privml_cli.storage.archives import ALWAYS_ALLOWED_ARRAY_BYTES, check_growth

MAX_BYTES = 32 * 2**30


def read_arrays(path: Path, required: Sequence[str] = ()) -> dict[str, np.ndarray]:
    """The arrays of an `.npz` by name. That of an `.npy` is called X."""
    try:
        arrays = {"X": _array(path)} if path.suffix.lower() == ".npy" else _archive(path)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, MemoryError, RuntimeError, ValueError, EOFError) as e:
        raise InputError(
            f"{path} cannot be read ({e}). Save arrays of numbers or text with numpy.savez."
        ) from None
    if absent := [key for key in required if key not in arrays]:
        raise InputError(f"{path} has no array '{absent[0]}'. It holds: {abridge(arrays, 20)}.")
    return arrays


def _array(path: Path) -> np.ndarray:
    """Mapped first, so that a header cannot claim more memory than the file has bytes."""
    return np.array(np.lib.format.open_memmap(path, "r"))


def _archive(path: Path) -> dict[str, np.ndarray]:
    with zipfile.ZipFile(path) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MAX_BYTES:
        raise ValueError(f"it unpacks to more than {MAX_BYTES >> 30} GB")
    check_growth(path, [size], ALWAYS_ALLOWED_ARRAY_BYTES)
    with np.load(path, allow_pickle=False) as archive:
        return dict(archive)
