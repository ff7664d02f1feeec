"""Hands arrays to other processes through a file, whose pages they all share."""

import mmap
import pickle
from pathlib import Path
from typing import Any

ALIGNMENT = 64
LENGTH_BYTES = 8


def write_mapped(path: Path, value: object) -> None:
    """The arrays' bytes, then a pickle of the rest with their places, then that pickle's length."""
    buffers: list[pickle.PickleBuffer] = []
    rest = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    places = []
    with path.open("wb") as file:
        for buffer in buffers:
            file.write(bytes(-file.tell() % ALIGNMENT))
            places.append(slice(start := file.tell(), start + file.write(buffer.raw())))
        length = file.write(pickle.dumps((rest, places)))
        file.write(length.to_bytes(LENGTH_BYTES))


def read_mapped(path: Path) -> Any:
    """A private copy: whatever is written to its arrays, the next reader does not see.

    Only for a file that `write_mapped` has just written, since it is unpickled.
    """
    with path.open("rb") as file:
        content = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    length = int.from_bytes(content[-LENGTH_BYTES:])
    rest, places = pickle.loads(content[-LENGTH_BYTES - length : -LENGTH_BYTES])
    return pickle.loads(rest, buffers=[content[place] for place in places])
