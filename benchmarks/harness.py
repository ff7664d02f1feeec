"""What every suite shares: the measurements, and the row that reports one."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from threadpoolctl import threadpool_limits

ROOT = Path(__file__).parents[1]
PRIVML = [str(Path(sys.executable).with_name("privml"))]


@dataclass(frozen=True)
class Row:
    """One measurement. With a peer, `target` bounds the ratio in our favour; without, the value.

    Lower is better for every unit but "accuracy".
    """

    feature: str
    case: str
    ours: float
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    unit: Literal["CPU s", "s", "GB", "accuracy"] = "CPU s"
    interface: Literal["library", "command"] = "library"
    remark: str = ""


@dataclass(frozen=True)
class Usage:
    seconds: float
    cpu_seconds: float
    gigabytes: float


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
    with tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env=variables, cwd=cwd, stdout=log, stderr=log
        )
        _, status, used = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            log.seek(0)
            raise RuntimeError(f"{command} failed:\n{log.read()[-2000:]}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Usage(seconds, used.ru_utime + used.ru_stime, used.ru_maxrss * unit / 1e9)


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
