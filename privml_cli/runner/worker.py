"""A process that calls functions for this one, so that a crash or a hang costs only that process.

A worker is kept for the next run, since importing the libraries takes longer than most trials. It
ends when this process does, in whatever way, because the pipe between them closes.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from privml_cli.references import folders_in_use
from privml_cli.runner import serving
from privml_cli.runner.trial import THREAD_VARIABLES
from privml_cli.storage.files import cache_folder

T = TypeVar("T")
START = f"import sys; sys.path[:] = sys.argv[1:]; from {serving.__name__} import serve; serve()"
#: By default glibc hands freed arrays back to the system, and every step of a fit faults them in
#: again. With these settings of mallopt(3) it reuses those of up to 32 MiB.
KEPT_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(2**25), "MALLOC_TRIM_THRESHOLD_": str(2**28)}
_spares: list["Worker"] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_spares.clear)


class WorkerLost(Exception):
    """The process ended before it answered. The message says why."""


class Worker:
    def __init__(self) -> None:
        self.import_path = _import_path()
        self._was_killed = False
        self._process: Any = subprocess.Popen(
            [sys.executable, "-c", START, *self.import_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_environment(),
            start_new_session=True,  # so that whatever a method starts can be ended with it
        )

    def call(self, function: Callable[..., T], *arguments: Any, timeout: float | None = None) -> T:
        """What `function` returns there. It may raise InputError, or else RuntimeError."""
        alarm = threading.Timer(timeout, self.kill) if timeout else None
        if alarm:
            alarm.start()
        try:
            serving.send(self._process.stdin, (function, arguments))
            reply = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            reply = None
        except BaseException:
            self.close()
            raise
        finally:
            if alarm:
                alarm.cancel()
                alarm.join()
        if reply is None or self._was_killed:
            was_late = bool(alarm) and self._was_killed
            self.close()
            late = f"It ran past the timeout of {timeout:g} s." if was_late else ""
            raise WorkerLost(late or _cause(self._process.returncode))
        answer, error = pickle.loads(reply)
        if error:
            raise error
        return answer

    def kill(self) -> None:
        """Any thread may do this. One that waits in `call` then gets `WorkerLost`."""
        self._was_killed = True
        if self._process.returncode is None:
            serving.kill_with_children(self._process.pid)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        self._process.stdout.close()
        with suppress(OSError):
            self._process.stdin.close()

    def give_back(self) -> None:
        with suppress(WorkerLost):
            if not self._was_killed:
                self.call(serving.rest)
                _spares.append(self)


def borrow() -> Worker:
    """A spare worker, moved to this process's folder and environment; or else a new one."""
    while True:
        try:
            worker = _spares.pop()
        except IndexError:
            return Worker()
        with suppress(WorkerLost, RuntimeError):
            is_fit = worker.import_path == _import_path()
            if is_fit and worker.call(serving.move, Path.cwd(), _environment()):
                return worker
        worker.close()


@atexit.register
def dismiss_spares() -> None:
    while _spares:
        _spares.pop().close()


def _import_path() -> list[str]:
    path = list(map(str, sys.path))
    for folder in folders_in_use():
        path.remove(str(folder))
    return path


def _environment() -> dict[str, str]:
    fixed = dict.fromkeys(THREAD_VARIABLES, "1") | {"PRIVML_CACHE": str(cache_folder())}
    return KEPT_MEMORY | os.environ | fixed


def _cause(code: int) -> str:
    if code >= 0:
        return f"It ended its process, with exit code {code}."
    if code == -signal.SIGKILL:
        return "Its process was killed, most likely for lack of memory. Try fewer --jobs."
    return f"It crashed its process: {signal.strsignal(-code)}."
