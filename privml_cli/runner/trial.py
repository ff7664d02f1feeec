"""Runs one trial, in whichever process it is sent to, with the same numbers anywhere."""

import io
import math
import os
import random
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.base import Outcome
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.references import resolve, use_folders
from privml_cli.runner.records import Finished, Record, Trial
from privml_cli.storage.memo import seed_from

THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def run_trial(trial: Trial, data: Dataset) -> Finished:
    """Never raises: a failure is an answer too, so that the other trials go on."""
    try:
        use_folders(trial.folders, trial.code)
        protocol = resolve(trial.protocol)(**trial.options)
        task = replace(Task(**trial.task), metrics=[Scorer(**m) for m in trial.task["metrics"]])
        if task.estimator:
            resolve(task.estimator)
        with _one_thread(), _quiet() as caught:
            _seed_globals(seed_from(task.model_seed, task.split))
            start = time.thread_time()
            outcome = protocol.run(data, task)
            seconds = time.thread_time() - start
        warned = {f"{w.category.__name__}: {str(w.message).partition('. ')[0]}" for w in caught}
        return Finished(trial.key, _record(outcome, sorted(warned), seconds), _packed(outcome))
    except (Exception, SystemExit) as error:
        return Finished(trial.key, error=_describe(error))


def _record(outcome: Outcome, warned: list[str], seconds: float) -> Record:
    def plain(value: Any) -> Any:
        return value if isinstance(value, str) else float(value) if math.isfinite(value) else None

    return Record(
        scores=[(metric, at, plain(value)) for metric, at, value in outcome.scores],
        without_blocks=[
            None if values is None else [plain(value) for value in values]
            for values in map(outcome.without_blocks.get, range(len(outcome.scores)))
        ],
        diagnostics=[(name, {}, plain(value)) for name, value in outcome.diagnostics.items()],
        notes=outcome.notes + [line.splitlines()[0] for line in warned],
        seconds=seconds,
    )


def _packed(outcome: Outcome) -> bytes:
    """The artifacts as a run of `.npy` blocks: first their names, then each array."""
    buffer = io.BytesIO()
    for array in [np.array(list(outcome.artifacts), str), *outcome.artifacts.values()]:
        np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def _describe(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    frame = next((f for f in reversed(frames) if "site-packages" not in f.filename), frames[-1])
    cause = " ".join(str(error).split())[:300]
    return f"{type(error).__name__}: {cause} ({Path(frame.filename).name}:{frame.lineno})"


def _seed_globals(seed: int) -> None:
    """For users' estimators that draw from the global streams."""
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)


@contextmanager
def _quiet() -> Iterator[list[warnings.WarningMessage]]:
    """Keep an estimator's prints off the table, and collect its warnings for the notes."""
    with redirect_stdout(sys.stderr), warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        for category in (DeprecationWarning, ResourceWarning):
            warnings.simplefilter("ignore", category)
        yield caught


@lru_cache(maxsize=1)
def _thread_pools(modules: int) -> ThreadpoolController:
    """Finding the pools takes milliseconds, and only an import can add one."""
    return ThreadpoolController()


@contextmanager
def _one_thread() -> Iterator[None]:
    """Sums depend on the number of threads. The variables reach libraries that load later."""
    before = {name: os.environ.get(name) for name in THREAD_VARIABLES}
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))
    libraries = [sys.modules[name] for name in ("torch", "numba") if name in sys.modules]
    counts = [library.get_num_threads() for library in libraries]
    try:
        for library in libraries:
            library.set_num_threads(1)
        with _thread_pools(len(sys.modules)).limit(limits=1):
            yield
    finally:
        for library, count in zip(libraries, counts, strict=True):
            library.set_num_threads(count)
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
