"""Finds what a `module:name` reference means, in the package or beside a user's spec."""

import importlib
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from privml_cli.errors import InputError

_in_use: tuple[tuple[Path, ...], str] = ((), "")


def resolve(reference: str) -> Any:
    """Import and return the object that `module:name` names."""
    module, _, name = reference.partition(":")
    try:
        return getattr(importlib.import_module(module), name)
    except AttributeError as error:
        if error.name != name:
            raise
        raise InputError(f"{module} defines no '{name}'. Check '{reference}'.") from None


def use_folders(folders: Sequence[Path], version: str = "") -> None:
    """Make the modules in `folders` importable, in place of those of the previous call.

    Two specs may each bring a `models.py`, and a worker outlives both. So whenever the folders or
    the `version` of their code change, the modules imported from the earlier ones are forgotten.
    """
    global _in_use
    wanted = (tuple(folders), version if folders else "")
    if wanted == _in_use:
        return
    for folder in _in_use[0]:
        sys.path.remove(str(folder))
        for name in [name for name in list(sys.modules) if _came_from(folder, name)]:
            del sys.modules[name]
    sys.path[:0] = map(str, folders)
    importlib.invalidate_caches()
    # Bytecode is dated to the second, so it can outlast a quick edit that the cache key sees.
    sys.dont_write_bytecode |= bool(folders)
    _in_use = wanted


def _came_from(folder: Path, module: str) -> bool:
    top = module.partition(".")[0]
    file = str(getattr(sys.modules.get(module), "__dict__", {}).get("__file__"))
    start = f"{folder}{os.sep}{top}"
    return top != __package__ and file.startswith((f"{start}.py", f"{start}{os.sep}"))
