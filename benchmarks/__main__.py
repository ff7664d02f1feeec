"""Usage: python -m benchmarks [SUITE...]. A suite is a module of `suites` with `measure()`.

`python -m benchmarks.page` writes the pages from the stored results, and measures nothing.
"""

import json
import os
import platform
import subprocess
import sys
import time
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from benchmarks.page import RESULTS, suite_table, write_pages

SUITES = sorted(path.stem for path in Path(__file__).with_name("suites").glob("[!_]*.py"))


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return f"{next(models, platform.machine())}, {os.cpu_count()} cores"


def run(name: str) -> None:
    suite = import_module(f"benchmarks.suites.{name}")
    title, _, method = (suite.__doc__ or name).partition("\n")
    result = {"title": title.rstrip("."), "method": method.strip(), "machine": machine()}
    rows, start = [], time.perf_counter()
    for row in suite.measure():
        print(f"{row.feature}, {row.case}: {row.ours:.3g} {row.unit}", file=sys.stderr)
        rows.append(asdict(row))
    (RESULTS / f"{name}.json").write_text(json.dumps(result | {"rows": rows}, indent=1) + "\n")
    print(suite_table(rows))
    print(f"{name} took {time.perf_counter() - start:.0f} s.", file=sys.stderr)


if __name__ == "__main__":
    names = sys.argv[1:] or SUITES
    if len(names) == 1:
        run(names[0])
        write_pages()
    else:  # a process each, so that one suite's peers and memory do not reach another
        command = [sys.executable, "-m", "benchmarks"]
        if failed := [name for name in names if subprocess.run([*command, name]).returncode]:
            sys.exit(f"These suites failed, and keep their earlier figures: {', '.join(failed)}.")
