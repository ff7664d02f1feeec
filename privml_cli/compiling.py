"""numba's `njit`, with its cache in privml's and keyed by all the sources that a kernel can reach.

numba itself looks only at the file of the function that is called. After an edit to a helper or a
constant in another file, it would go on running the old machine code.
"""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any

from numba import config, njit
from numba.core.caching import CacheImpl

from privml_cli.references import folders_in_use
from privml_cli.storage.files import cache_folder, writable_or_temporary
from privml_cli.storage.sources import Scanner

__all__ = ["njit"]


class SourceLocator:
    """Tells numba where a function's machine code lies. The methods are those that numba calls."""

    def __init__(self, function: Callable[..., Any], sources: str) -> None:
        self._py_file = inspect.getfile(function)
        self._line = function.__code__.co_firstlineno
        self._sources = sources
        root = writable_or_temporary(Path(config.CACHE_DIR or cache_folder()).absolute())  # type: ignore[attr-defined]
        self._folder = root / "compiled" / f"{function.__module__}-{sources[:16]}"

    @classmethod
    def from_function(cls, function: Callable[..., Any], _: str) -> "SourceLocator | None":
        """Takes privml's kernels, and a user's own while their spec runs. numba keeps the rest."""
        module, folders = function.__module__, folders_in_use()
        if not folders and not module.startswith(f"{__package__}."):
            return None
        code = Scanner(folders).code([module])
        return cls(function, code.digest) if module in code.modules else None

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def get_source_stamp(self) -> str:
        return self._sources

    def get_disambiguator(self) -> str:
        return str(self._line)


CacheImpl._locator_classes.insert(0, SourceLocator)
