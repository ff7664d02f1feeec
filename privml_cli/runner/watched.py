"""What a worker is asked to do with a method. A user's code runs under a watch on its files."""

import inspect
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from privml_cli.inputs.dataset import Dataset
from privml_cli.references import resolve, use_folders
from privml_cli.runner import side_files
from privml_cli.runner.records import Finished, Trial
from privml_cli.runner.trial import run_trial
from privml_cli.storage.mapped import read_mapped
from privml_cli.storage.sources import PACKAGE, Code, Scanner


def parameters_of(reference: str, folders: tuple[Path, ...], version: str) -> list[str]:
    """The names that a class takes; `*` among them stands for any."""
    with _watching(folders, (reference,), version):
        found = inspect.signature(resolve(reference)).parameters.values()
    return ["*" if p.kind is p.VAR_KEYWORD else p.name for p in found]


def import_code(trial: Trial) -> None:
    """Spends the time of the imports ahead of a timed trial, which will report any fault."""
    with _watching(trial.folders, trial.references, trial.code), suppress(Exception, SystemExit):
        for reference in trial.references:
            import_module(reference.partition(":")[0])


def run_on_file(trial: Trial, data: Path) -> Finished:
    return run_watched(trial, read_mapped(data))


def run_watched(trial: Trial, data: Dataset) -> Finished:
    with _watching(trial.folders, trial.references, trial.code) as watch:
        if watch:
            # No hook sees what compiled code opens, but a parameter often names that file.
            for text in _texts([trial.task["params"], trial.task["tune"]]):
                if os.path.isfile(text):  # noqa: PTH113  (Path raises if the text is too long)
                    watch.note(Path(text).absolute())
        finished = run_trial(trial, data)
    if watch is None or finished.record is None:
        return finished
    files = watch.found(trial.folders)
    changed = [Path(p).name for p, state in files.states.items() if state == side_files.CHANGED]
    notes = [f"The file {name} changed during the run" for name in changed[:1]]
    record = replace(finished.record, notes=finished.record.notes + notes)
    return replace(finished, record=record, side_files=files)


@contextmanager
def _watching(
    folders: tuple[Path, ...], references: Sequence[str], version: str
) -> Iterator[side_files.Watch | None]:
    """Makes the code importable. privml's own methods open no files, and need no watch."""
    use_folders(folders, version)
    if all(reference.startswith(f"{PACKAGE.name}.") for reference in references):
        yield None
        return
    code, sources = _scanned(folders, tuple(references), version)
    if code.has_users_modules and "numba" in code.libraries:
        import_module(f"{PACKAGE.name}.compiling")
    # Users' modules can share what they have read, so they share one watch.
    with side_files.watching("" if code.has_users_modules else version, sources) as watch:
        yield watch


@cache
def _scanned(
    folders: tuple[Path, ...], references: tuple[str, ...], version: str
) -> tuple[Code, set[Path]]:
    code = (scanner := Scanner(folders)).code(references)
    return code, scanner.paths(code)


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
