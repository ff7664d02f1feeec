"""What every suite shares: the measurements, and the row that reports one."""

import io
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).parents[1]
PRIVML = [str(Path(sys.executable).with_name("privml"))]
#: A process inherits its parent's peak memory, so commands start from this small one.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ)
_, status, used = os.wait4(child, 0)
seconds = time.perf_counter() - start
print("\\n", seconds, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
sys.exit(status != 0)
"""
#: Machine code is kept apart from the cache, which each command gets empty.
COMPILED = Path(os.environ.get("NUMBA_CACHE_DIR") or ROOT / ".bench" / "compiled")
ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], 1)
SLOW = 0.4  #: in seconds
#: How `both` words two scores. Ours is the less accurate if it trails by over a hundredth.
TWO_SCORES = re.compile(r"(?P<ours>-?\d+\.\d+) against (?:[a-z ]+ at )?(?P<theirs>-?\d+\.\d+)")
LOWER_IS_BETTER = re.compile(r"RMSE|error|loss")
AS_ACCURATE = 0.01

#: Takes our answer and the peer's. Asserts that they agree, or returns a remark with both scores.
Judge = Callable[[Any, Any], str | None]


@dataclass(frozen=True)
class Row:
    """One measurement. With a peer, `target` bounds the ratio in our favour; without, the value.

    Higher is better for "accuracy" and "points", and lower for the other units. Points may be
    negative, so a row in points has no peer.
    """

    feature: str
    case: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    unit: Literal["CPU s", "s", "GB", "accuracy", "points", "points off", "labels"] = "CPU s"
    interface: Literal["library", "command"] = "library"
    remark: str = ""
    gigabytes: float | None = None  #: a timed command's peak memory

    @property
    def is_less_accurate(self) -> bool:
        """Whether the remark gives both sides' scores, and ours is the worse."""
        if not (scores := TWO_SCORES.search(self.remark)) or "a second" in self.remark:
            return False
        ours, theirs = float(scores["ours"]), float(scores["theirs"])
        shortfall = ours - theirs if LOWER_IS_BETTER.search(self.remark) else theirs - ours
        return shortfall > AS_ACCURATE * abs(theirs)


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    gigabytes: float
    printed: str


def cpu_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The least CPU time of `work` on one thread. Warm up compiled code before you call this."""
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
    times = []
    with threadpool_limits(1):
        for _ in range(repeats):
            start = time.process_time()
            work()
            times.append(time.process_time() - start)
    return min(times)


def usage(
    command: Sequence[object], env: Mapping[str, object] | None = None, cwd: Path = ROOT
) -> Usage:
    """The time and peak memory of a command, which must succeed."""
    variables = os.environ | {name: str(value) for name, value in (env or {}).items()}
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, env=variables, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr[-2000:]}")
    seconds, cpu, peak = map(float, done.stderr.split()[-3:])
    return Usage(seconds, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e9, done.stdout)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The least CPU time of `work` in three runs, and its answer.

    A slow run is enough by itself, unless it had to import something.
    """
    answers, modules = [], len(sys.modules)
    seconds = cpu_seconds(lambda: answers.append(work()), 1)
    if seconds < SLOW or len(sys.modules) > modules:
        seconds = min(seconds, cpu_seconds(work, 2 if seconds < SLOW else 1))
    return seconds, answers[0]


def race(
    feature: str, case: str, ours: Callable[[], Any], peer: str, theirs: Callable[[], Any],
    judge: Judge, target: float | None = 2,
) -> Row:  # fmt: skip
    """A library call beside its peer. Ours first runs untimed, which loads its compiled code."""
    cpu_seconds(ours, 1)
    (seconds, answer), (their_seconds, their_answer) = timed(ours), timed(theirs)
    remark = judge(answer, their_answer) or ""
    return Row(feature, case, seconds, peer, their_seconds, target, remark=remark)


def privml(command: str, folder: Path) -> Usage:
    """A command on one thread and an empty cache. It runs again if it had to compile."""
    for _ in range(2):
        start = time.time()
        with scratch() as cache:
            caches = {"PRIVML_CACHE": cache, "NUMBA_CACHE_DIR": COMPILED}
            used = usage([*PRIVML, *command.split()], ONE_THREAD | caches, folder)
        if all(path.stat().st_mtime < start for path in COMPILED.rglob("*.nbi")):
            break
    return used


def script(function: Callable[..., None], folder: Path, *arguments: object) -> Usage:
    """A function of `peers`, called with these arguments in a process of its own."""
    call = f"import {function.__module__} as peer; peer.{function.__name__}{arguments!r}"
    path = os.pathsep.join([str(ROOT), *(entry for entry in sys.path if ".bench" in entry)])
    return usage([sys.executable, "-c", call], ONE_THREAD | {"PYTHONPATH": path}, folder)


def beside_script(
    feature: str, case: str, ours: Usage, peer: str, theirs: Usage, judge: Judge | None = None,
    target: float | None = 2,
) -> Row:  # fmt: skip
    """A command beside its peer. `judge` gets what each printed."""
    remark = (judge and judge(ours.printed, theirs.printed)) or ""
    return Row(
        feature, case, ours.cpu_seconds, f"{peer} script", theirs.cpu_seconds, target,
        interface="command", remark=remark, gigabytes=ours.gigabytes,
    )  # fmt: skip


def agree(within: float = 1e-12, share: float = 1) -> Judge:
    """At least this share of the two answers' entries must be this close."""

    def judge(ours: Any, theirs: Any) -> None:
        close = np.isclose(ours, theirs, rtol=0, atol=within).mean()
        assert close >= share, f"Only {close:.2%} of the entries agree."

    return judge


def both(name: str, score: Callable[[Any], float]) -> Judge:
    """For answers that may differ: the score of each."""
    return lambda ours, theirs: f"{name} {score(ours):.3f} against {score(theirs):.3f}"


def frame(printed: str) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(printed))


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


def use_peers(suite: str) -> Path:
    """Install peers/<suite>.txt, without dependencies, apart from the project's environment."""
    wanted, folder = Path(__file__).with_name("peers") / f"{suite}.txt", ROOT / ".bench" / suite
    installed = folder / wanted.name
    if not installed.exists() or installed.read_text() != wanted.read_text():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--upgrade"]
        usage([*pip, "--target", folder, "--requirement", wanted])
        installed.write_text(wanted.read_text())
    sys.path.append(str(folder))
    return folder
