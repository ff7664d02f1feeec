"""Sends trials to local workers or to a Dask cluster, and yields each outcome as it ends."""

import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from queue import SimpleQueue

from privml_cli.references import use_folders
from privml_cli.runner import side_files
from privml_cli.runner.crew import Crew
from privml_cli.runner.plan import Plan, Series
from privml_cli.runner.records import Finished, Trial
from privml_cli.runner.watched import run_watched

#: Each worker holds its own copy of the training rows, so more than this is for users to ask.
MAX_DEFAULT_JOBS = 8
#: Trials handed over and not yet ended: enough to keep a large cluster busy.
MAX_WAITING = 5000
Submit = Callable[[Series, Trial], Future[Finished]]


def dispatch(
    plan: Plan, todo: list[tuple[Series, Trial]], jobs: int | None, timeout: float | None
) -> Generator[Finished]:
    """Closing the generator stops the trials that still run."""
    if plan.hardware.scheduler:
        from privml_cli.runner.cluster import on_cluster

        backend = on_cluster(plan.hardware.scheduler, plan.inspector, timeout)
    elif jobs == 0:
        yield from _in_this_process(plan, todo)
        return
    else:
        backend = _on_this_machine(plan, min(jobs or _default_jobs(plan), len(todo)), timeout)
    ended: SimpleQueue[Future[Finished]] = SimpleQueue()
    waiting = 0
    with _unwinding_on_sigterm(), backend as submit:
        for series, trial in todo:
            submit(series, trial).add_done_callback(ended.put)
            waiting += 1
            while waiting == MAX_WAITING or not ended.empty():
                waiting -= 1
                yield ended.get().result()
        for _ in range(waiting):
            yield ended.get().result()


def _default_jobs(plan: Plan) -> int:
    from joblib import cpu_count

    return min(cpu_count(), MAX_DEFAULT_JOBS) if plan.hardware.device == "cpu" else 1


@contextmanager
def _on_this_machine(plan: Plan, jobs: int, timeout: float | None) -> Iterator[Submit]:
    """A thread waits on each worker."""
    threads, crew = ThreadPoolExecutor(jobs), Crew(timeout, jobs)

    def submit(series: Series, trial: Trial) -> Future[Finished]:
        data = crew.share(series.data.sha256, partial(plan.inspector.load, series.request))
        return threads.submit(crew.run, trial, series.trials[0].key, data)

    try:
        yield submit
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        crew.close()
        threads.shutdown()


def _in_this_process(plan: Plan, todo: list[tuple[Series, Trial]]) -> Iterator[Finished]:
    """For a debugger. A user's modules are imported afresh, as in a new worker."""
    use_folders(())
    side_files.forget()
    for series, trial in todo:
        yield run_watched(trial, plan.inspector.load(series.request))


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """By default SIGTERM runs no `finally`, and a worker deep in compiled code would run on."""
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
