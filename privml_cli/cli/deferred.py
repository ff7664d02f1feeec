"""Puts off a slow import, which a library makes in case, until the module is really used."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any


class _Deferred(ModuleType):
    """Stands in for a module, and gives way to it at the first use."""

    def __getattr__(self, name: str) -> Any:
        if name == "__file__":  # `inspect` asks this of every module
            raise AttributeError(name)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)


def defer(module: str) -> None:
    sys.modules.setdefault(module, _Deferred(module))
