"""Trials on a Dask cluster whose workers share no folder with this machine.

A Dask worker runs each trial in a process of its own `Crew`, so no method can take it down.
"""

import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.runner.crew import Crew
from privml_cli.runner.inspector import Inspector
from privml_cli.runner.records import Finished, Trial
from privml_cli.storage.files import write
from privml_cli.storage.sources import Scanner

if TYPE_CHECKING:
    from privml_cli.runner.plan import Series

CONNECT_SECONDS = 10
_crews: dict[str, Crew] = {}  #: on a worker, by the name of the run
_ended: set[str] = set()  #: a trial of such a run can still start: Dask cancels in its own time
_lock = threading.Lock()


@dataclass(frozen=True)
class Visit:
    """What a worker needs to know of a run."""

    name: str
    timeout: float | None
    modules: dict[str, bytes]  #: the user's, by their path beside the spec


def ask_a_worker(address: str, question: Callable[..., Any], *arguments: object) -> Any:
    with _client(address) as client:
        return client.submit(question, *arguments, pure=False).result()


@contextmanager
def on_cluster(
    address: str, inspector: Inspector, timeout: float | None
) -> Iterator[Callable[["Series", Trial], Future[Finished]]]:
    client = _client(address)
    visit = Visit(os.urandom(8).hex(), timeout, inspector.scanner.own_files())
    sent: dict[str, Any] = {}
    running: set[Any] = set()  # Dask drops a task to which nobody holds on

    def submit(series: "Series", trial: Trial) -> Future[Finished]:
        # Each set travels once, as a task: unlike scattered data, that survives a lost worker.
        if (sha256 := series.data.sha256) not in sent:
            sent[sha256] = client.submit(
                partial(replace, inspector.load(series.request)), pure=False
            )
        task = partial(_run_there, visit, trial, series.trials[0].key, sha256)
        running.add(remote := client.submit(task, sent[sha256], pure=False))
        outcome: Future[Finished] = Future()

        def settle(ended: Any) -> None:
            try:
                outcome.set_result(ended.result())
            except BaseException as error:  # such as a trial whose every worker was killed
                outcome.set_result(Finished(trial.key, error=f"{type(error).__name__}: {error}"))
            running.discard(ended)

        remote.add_done_callback(settle)
        return outcome

    with client:
        try:
            yield submit
        finally:
            with suppress(OSError):
                client.cancel(list(running))
                client.run(_leave, visit.name, on_error="ignore")


def _client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask: run `pip install '.[cluster]'`.") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError):
        raise InputError(f"--scheduler {address}: no Dask scheduler answers there.") from None


def _run_there(visit: Visit, trial: Trial, series: str, sha256: str, data: Dataset) -> Finished:
    with _lock:
        if visit.name in _ended:
            return Finished(trial.key, error="The run was stopped.")
        if (crew := _crews.get(visit.name)) is None:
            crew = _crews[visit.name] = Crew(visit.timeout)
            for name, content in visit.modules.items():
                write(Path(crew.folder.name, "modules", name), content)
        folders = (Path(crew.folder.name, "modules"),) if visit.modules else ()
        code = _code(folders, trial.references)
    if code != trial.code:
        return Finished(trial.key, error="A worker has other versions of privml or its libraries.")
    return crew.run(replace(trial, folders=folders), series, crew.share(sha256, lambda: data))


def _leave(name: str) -> None:
    with _lock:
        _ended.add(name)
        if crew := _crews.pop(name, None):
            crew.close()


@cache
def _code(folders: tuple[Path, ...], references: tuple[str, ...]) -> str:
    return Scanner(folders).code(references).digest
