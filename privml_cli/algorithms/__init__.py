"""The core library: scikit-learn estimators over solvers, one sub-package a family.

Whatever `__init__.pyi` lists can be imported from here. A module is loaded at the first use of one
of its names, so an SVR+ user never waits for torch.
"""

import ast
import importlib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def exports() -> dict[str, str]:
    """The module that defines each public name."""
    return {
        alias.name: node.module
        for node in ast.parse(Path(__file__).with_suffix(".pyi").read_bytes()).body
        if isinstance(node, ast.ImportFrom) and node.module
        for alias in node.names
    }


def __getattr__(name: str) -> Any:
    if name not in exports():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(exports()[name]), name)


def __dir__() -> list[str]:
    return sorted(exports())
