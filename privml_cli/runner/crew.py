"""The workers of one run on one machine. A worker that is lost fails its method, and no other."""

import tempfile
import threading
from collections.abc import Callable
from pathlib import Path

from privml_cli.inputs.dataset import Dataset
from privml_cli.runner.records import Finished, Trial
from privml_cli.runner.watched import import_code, run_on_file
from privml_cli.runner.worker import Worker, WorkerLost, borrow
from privml_cli.storage.mapped import write_mapped

#: Imports do not count towards a trial's timeout, but they get no more than this beyond it.
IMPORT_SECONDS = 300


class Crew:
    """Has as many workers as there are threads that call `run` at once."""

    def __init__(self, timeout: float | None, size: int = 0) -> None:
        self.timeout = timeout
        self.folder = tempfile.TemporaryDirectory(prefix="privml-", ignore_cleanup_errors=True)
        self._idle = [borrow() for _ in range(size)]
        self._busy: set[Worker] = set()
        self._lost: dict[str, str] = {}
        self._is_closed = False
        self._lock, self._sharing = threading.Lock(), threading.Lock()

    def share(self, sha256: str, load: Callable[[], Dataset]) -> Path:
        """The file through which workers read a data set."""
        with self._sharing:
            if not (path := Path(self.folder.name, sha256)).exists():
                write_mapped(draft := path.with_suffix(".draft"), load())
                draft.rename(path)
        return path

    def run(self, trial: Trial, series: str, data: Path) -> Finished:
        """Once a `series` has lost a worker it has no cell, so its other trials are spared."""
        if cause := self._lost.get(series):
            return Finished(trial.key, error=cause)
        with self._lock:
            if self._is_closed:
                return Finished(trial.key, error="The run was stopped.")
            self._busy.add(worker := self._idle.pop() if self._idle else borrow())
        try:
            if self.timeout:
                worker.call(import_code, trial, timeout=self.timeout + IMPORT_SECONDS)
            finished = worker.call(run_on_file, trial, data, timeout=self.timeout)
        except (WorkerLost, RuntimeError, ValueError) as error:
            worker.close()
            return Finished(trial.key, error=self._lost.setdefault(series, str(error)))
        with self._lock:
            self._busy.remove(worker)
            self._idle.append(worker)
        return finished

    def close(self) -> None:
        """Ends the trials that still run, and keeps the other workers for the next run."""
        with self._lock:
            self._is_closed = True
            for worker in self._busy:
                worker.kill()
            idle, self._idle = self._idle, []
        for worker in idle:
            worker.give_back()
        self.folder.cleanup()
