"""The libraries of the `bio` extra, which a plain install lacks."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from privml_cli.errors import InputError


def library_for(path: Path, name: str) -> ModuleType:
    try:
        return import_module(name)
    except ImportError:
        raise InputError(f"{path} needs the `bio` extra: run `pip install '.[bio]'`.") from None
