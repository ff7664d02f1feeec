"""The inside of a worker: it answers calls from a pipe, and ends when the pipe closes."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import IO, Any

from privml_cli.errors import InputError
from privml_cli.runner import side_files

#: In a notebook, a worker that no run has wanted for so long gives its memory back.
SPARE_SECONDS = 300


def serve() -> None:
    calls, replies = _take_pipes()
    # When memory runs out, Linux is to end this process and not the run.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")
    received: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls, received), daemon=True).start()
    import_module(f"{__package__}.watched")  # while the caller is still loading the data
    function = None
    with suppress(Empty, BrokenPipeError):
        while message := received.get(timeout=SPARE_SECONDS if function is rest else None):
            answer: Any = None
            fault: Exception | None = None
            try:
                function, arguments = pickle.loads(message)
                answer = function(*arguments)
            except InputError as error:
                fault = InputError(str(error))
            except BaseException as error:  # its own class may be unknown to the caller
                fault = RuntimeError(f"{type(error).__name__}: {error}")
            send(replies, (answer, fault))
    kill_with_children(os.getpid())


def rest() -> None:
    """The last call of a run."""


def move(folder: Path, environment: dict[str, str]) -> bool:
    """The first call of a later run. False if a module here may still hold what a file once did."""
    if not side_files.are_as_read(folder):
        return False
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    return True


def send(pipe: IO[bytes], message: object) -> None:
    """Pickled twice, so that the reader can take a whole message before it imports anything."""
    pipe.write(pickle.dumps(pickle.dumps(message)))
    pipe.flush()


def kill_with_children(pid: int) -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError, PermissionError):  # they have all ended already
            os.killpg(pid, signal.SIGKILL)


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the pipes out of a method's way: it reads nothing, and prints to standard error."""
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(nothing := os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if hasattr(os, "register_at_fork"):  # a forked child must not hold the pipe open after a crash
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, replies.fileno()))
    return calls, replies


def _listen(calls: IO[bytes], received: "SimpleQueue[bytes]") -> None:
    """Runs beside a trial, so the end of the caller is noticed at once."""
    try:
        while True:
            received.put(pickle.load(calls))
    finally:
        kill_with_children(os.getpid())
