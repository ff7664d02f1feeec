"""Sends trials to this process, to local workers or to a Dask cluster, through one joblib call."""

import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from typing import Any

from joblib import Parallel, cpu_count, delayed

from privml_cli.runner.plan import Plan, Series
from privml_cli.runner.records import Finished, Trial
from privml_cli.runner.trial import run_trial

#: Each worker holds its own copy of the training rows, so more than this is for users to ask.
MAX_DEFAULT_JOBS = 8


def dispatch(plan: Plan, todo: list[tuple[Series, Trial]], jobs: int | None) -> Iterator[Finished]:
    """Yield each trial's outcome as it ends."""
    run: Callable[[Trial, Any], Finished] = run_trial
    load: Callable[..., Any] = plan.facts.load
    with ExitStack() as stack:
        if scheduler := plan.hardware.scheduler:
            from privml_cli.runner.cluster import connected

            cluster = stack.enter_context(connected(scheduler, plan.facts))
            run, load = cluster.run, cluster.load
            settings: dict[str, Any] = {"n_jobs": -1, "batch_size": 1, "pre_dispatch": "all"}
        else:
            default = min(cpu_count(), MAX_DEFAULT_JOBS) if plan.hardware.device == "cpu" else 1
            settings = {"n_jobs": (jobs or default) if len(todo) > 1 else 1, "mmap_mode": "c"}
        # joblib renews a worker whose memory has grown, as it does on importing torch.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        calls = (delayed(run)(trial, load(series.request)) for series, trial in todo)
        try:
            yield from Parallel(return_as="generator_unordered", **settings)(calls)
        except BrokenExecutor:
            raise ChildProcessError(
                "A worker died, perhaps for lack of memory. The finished trials are kept; "
                "run again with fewer --jobs"
            ) from None
