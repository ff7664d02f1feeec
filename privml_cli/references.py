"""Finds what a `module:name` reference means, in the package or beside a user's spec."""

import importlib
import os
import sys
from collections.abc import Sequence
from importlib import machinery
from pathlib import Path
from types import CodeType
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
    _in_use = wanted
    if folders and _finder_for not in sys.path_hooks:
        sys.path_hooks.insert(0, _finder_for)
    for folder in folders:
        sys.path_importer_cache.pop(str(folder), None)


def folders_in_use() -> tuple[Path, ...]:
    return _in_use[0]


class _FromSource(machinery.SourceFileLoader):
    """Bytecode is checked by size and date alone, so it can outlast an edit that the key sees."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _finder_for(place: str) -> machinery.FileFinder:
    """The import hook for the folders in use and their packages, but not an environment there."""
    path = Path(place)
    below = [path.relative_to(f).parts for f in folders_in_use() if path.is_relative_to(f)]
    if not (path.is_dir() and any(map(_is_users_package, below))):
        raise ImportError
    return machinery.FileFinder(
        place,
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (_FromSource, machinery.SOURCE_SUFFIXES),
    )


def _is_users_package(parts: tuple[str, ...]) -> bool:
    return all(map(str.isidentifier, parts)) and __package__ not in parts


def _came_from(folder: Path, module: str) -> bool:
    top = module.partition(".")[0]
    file = str(getattr(sys.modules.get(module), "__dict__", {}).get("__file__"))
    start = f"{folder}{os.sep}{top}"
    return top != __package__ and file.startswith((f"{start}.py", f"{start}{os.sep}"))
