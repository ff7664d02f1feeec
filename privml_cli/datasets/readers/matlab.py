"""MATLAB files up to version 7."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scipy.io.matlab import MatReadError, loadmat

from privml_cli.errors import InputError, abridge

DAMAGE = (MatReadError, IndexError, NotImplementedError, OSError, TypeError, ValueError, zlib.error)


def read_matlab(path: Path, required: Sequence[str] = ()) -> dict[str, Any]:
    """The file's variables, by name."""
    with path.open("rb") as file:
        try:
            stored = loadmat(file)
        except DAMAGE as error:
            remedy = "Download it again, or save it with MATLAB's -v7."
            raise InputError(f"{path} cannot be read ({error}). {remedy}") from None
    variables = {name: value for name, value in stored.items() if not name.startswith("__")}
    if absent := [name for name in required if name not in variables]:
        raise InputError(f"{path} has no variable '{absent[0]}'. It holds: {abridge(variables)}.")
    return variables
