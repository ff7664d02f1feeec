"""MATLAB files up to version 7."""

import struct
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

from scipy.io.matlab import MatReadError, loadmat, matfile_version

from privml_cli.errors import InputError, abridge
from privml_cli.storage.archives import ALWAYS_ALLOWED_ARRAY_BYTES, check_growth, inflated_sizes

DAMAGE = (
    MatReadError, IndexError, MemoryError, NotImplementedError, OSError, TypeError, ValueError,
    zlib.error,
)  # fmt: skip
HEADER_BYTES, TAG_BYTES, COMPRESSED = 128, 8, 15


def read_matlab(path: Path, required: Sequence[str] = ()) -> dict[str, Any]:
    """The file's variables, by name."""
    with path.open("rb") as file:
        try:
            check_growth(path, _unpacked_sizes(file), ALWAYS_ALLOWED_ARRAY_BYTES)
            stored = loadmat(file)
        except InputError:
            raise
        except DAMAGE as error:
            remedy = "Download it again, or save it with MATLAB's -v7."
            raise InputError(f"{path} cannot be read ({error}). {remedy}") from None
    variables = {name: value for name, value in stored.items() if not name.startswith("__")}
    if absent := [name for name in required if name not in variables]:
        raise InputError(f"{path} has no variable '{absent[0]}'. It holds: {abridge(variables)}.")
    return variables


def _unpacked_sizes(file: BinaryIO) -> Iterator[int]:
    """Version 5 has a header that ends in its byte order, then each variable under a tag."""
    if matfile_version(file)[0] != 1:
        return
    order = "<" if file.read(HEADER_BYTES).endswith(b"IM") else ">"
    while len(tag := file.read(TAG_BYTES)) == TAG_BYTES:
        kind, size = struct.unpack(f"{order}II", tag)
        content = file.read(size)
        if kind == COMPRESSED:
            yield from inflated_sizes(content)
