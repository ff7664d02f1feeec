"""Trials on a Dask cluster whose workers share no folder with this machine."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from joblib import parallel_config

from privml_cli.datasets.request import Request
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.runner.facts import Facts
from privml_cli.runner.records import Finished, Trial
from privml_cli.runner.trial import run_trial
from privml_cli.storage.files import write
from privml_cli.storage.sources import Scanner

CONNECT_SECONDS = 10
WAIT_FOR_WORKERS_SECONDS = 24 * 3600
#: A trial sets its process's seeds and thread limits, so a worker's threads must take turns.
_ONE_AT_A_TIME = threading.Lock()

Files = tuple[tuple[str, bytes], ...]


@dataclass(frozen=True)
class Cluster:
    run: Callable[[Trial, Any], Finished]
    load: Callable[[Request], Any]


def ask_a_worker(address: str, question: Callable[..., Any], *arguments: object) -> Any:
    with _client(address) as client:
        return client.submit(question, *arguments, pure=False).result()


@contextmanager
def connected(address: str, facts: Facts) -> Iterator[Cluster]:
    client = _client(address)
    from distributed import KilledWorker

    sent: dict[str, Any] = {}

    def load(request: Request) -> Any:
        """Each set travels once, as a task: unlike scattered data, that survives a lost worker."""
        if (name := facts.data(request).sha256) not in sent:
            sent[name] = client.submit(_unwrap, partial(replace, facts.load(request)), pure=False)
        return sent[name]

    with client, parallel_config("dask", wait_for_workers_timeout=WAIT_FOR_WORKERS_SECONDS):
        try:
            yield Cluster(partial(_run_there, tuple(facts.scanner.own_files().items())), load)
        except KilledWorker:
            raise ChildProcessError(
                "One trial killed several workers. Give them more memory"
            ) from None


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: run `pip install '.[cluster]'`.") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError):
        raise InputError(f"--scheduler {address}: no Dask scheduler answers there.") from None


def _unwrap(wrapped: Callable[[], Dataset]) -> Dataset:
    """Dask would take a bare dataclass apart, looking for tasks in it."""
    return wrapped()


def _run_there(files: Files, trial: Trial, data: Dataset) -> Finished:
    with _ONE_AT_A_TIME:
        folders = (Path(_unpacked(files).name),)
        if _code(folders, trial.references) != trial.code:
            return Finished(
                trial.key, error="A worker has other versions of privml or its libraries."
            )
        return run_trial(replace(trial, folders=folders), data)


@cache
def _unpacked(files: Files) -> tempfile.TemporaryDirectory[str]:
    """The user's modules, in a folder that lasts as long as the worker."""
    folder = tempfile.TemporaryDirectory(prefix="privml-")
    for name, content in files:
        write(Path(folder.name, name), content)
    return folder


@cache
def _code(folders: tuple[Path, ...], references: tuple[str, ...]) -> str:
    return Scanner(folders).code(references).digest
