"""What every suite shares: the measurements, and the row that reports one."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from threadpoolctl import threadpool_limits

ROOT = Path(__file__).parents[1]
PRIVML = [str(Path(sys.executable).with_name("privml"))]
#: A process inherits its parent's peak memory, so commands start from this small one.
LAUNCHER = """
import os, sys, time
start, to_stderr = time.perf_counter(), [(os.POSIX_SPAWN_DUP2, 2, 1)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=to_stderr)
_, status, used = os.wait4(child, 0)
print(time.perf_counter() - start, used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(status != 0)
"""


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
    launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
    done = subprocess.run(launch, env=variables, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stderr[-2000:]}")
    seconds, cpu, peak = map(float, done.stdout.split())
    return Usage(seconds, cpu, peak * (1 if sys.platform == "darwin" else 1024) / 1e9)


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
