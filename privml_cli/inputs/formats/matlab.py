"""MATLAB files: up to version 7 through SciPy, and version 7.3, which is HDF5, through h5py."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import h5py
import numpy as np
from scipy import sparse
from scipy.io.matlab import MatReadError, loadmat, matfile_version

from privml_cli.errors import InputError, abridge
from privml_cli.storage.archives import ALWAYS_ALLOWED_ARRAY_BYTES, check_growth, inflated_sizes

DAMAGE = (
    MatReadError, LookupError, MemoryError, OSError, RuntimeError, TypeError, ValueError,
    zlib.error,
)  # fmt: skip
HEADER_BYTES, TAG_BYTES, COMPRESSED = 128, 8, 15
VERSION_5, VERSION_7_3 = 1, 2


def read_matlab(path: Path, required: Sequence[str] = ()) -> dict[str, Any]:
    """The file's variables, by name, in MATLAB's shapes. A cell array is an array of objects."""
    with path.open("rb") as file:
        try:
            version = matfile_version(file)[0]
            if version == VERSION_5:
                check_growth(path, _unpacked_sizes(file), ALWAYS_ALLOWED_ARRAY_BYTES)
            stored = _hdf5_variables(path) if version == VERSION_7_3 else loadmat(file)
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
    order = "<" if file.read(HEADER_BYTES).endswith(b"IM") else ">"
    while len(tag := file.read(TAG_BYTES)) == TAG_BYTES:
        kind, size = struct.unpack(f"{order}II", tag)
        content = file.read(size)
        if kind == COMPRESSED:
            yield from inflated_sizes(content)


def _hdf5_variables(path: Path) -> dict[str, Any]:
    unpacked = 0

    def read(node: h5py.Dataset) -> np.ndarray:
        nonlocal unpacked
        if node.file.filename != file.filename or node.external or node.is_virtual:
            raise ValueError("it points to another file")
        unpacked += node.nbytes
        check_growth(path, [unpacked], ALWAYS_ALLOWED_ARRAY_BYTES)
        return node[()]

    with h5py.File(path, "r") as file:
        return {name: _value(file[name], read) for name in file if not name.startswith("#")}


def _value(node: Any, read: Callable[[Any], np.ndarray]) -> Any:
    """HDF5 holds MATLAB's arrays transposed, its text as UTF-16, and its cells as references."""
    if "MATLAB_sparse" in node.attrs:
        columns = read(node["jc"])
        shape = (int(node.attrs["MATLAB_sparse"]), len(columns) - 1)
        entries = (read(node["data"]), read(node["ir"]), columns) if "data" in node else shape
        return sparse.csc_array(entries, shape=shape)
    if isinstance(node, h5py.Group):
        return {name: _value(node[name], read) for name in node}
    if node.attrs.get("MATLAB_empty"):
        return np.empty((0, 0))
    array = read(node).T
    if node.attrs.get("MATLAB_class") == b"char":
        return np.array([row.astype("<u2").tobytes().decode("utf-16-le") for row in array])
    if h5py.check_ref_dtype(node.dtype):
        cells = (_value(node.file[reference], read) for reference in array.ravel())
        return np.fromiter(cells, object).reshape(array.shape)
    return array
