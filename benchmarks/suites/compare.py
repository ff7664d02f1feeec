"""The speed and the verdicts of `privml compare`.

The verdicts come from the command's default splits. The sets with pure noise for PI have 60 to
120 rows, 5 features and 1 to 3 PI columns, and every fourth has two classes. The linear sets have
300 rows, 120 features and a signal of 1 to 4 times the noise's deviation; their PI is the label
noise, with an error half as large.

No package does this job, so the times stand beside those of privml 0.1.0, each with its defaults
and its curve. That version compares kernel methods alone, on 20 splits. The tables have 10 features
and three PI columns, of which one reads the noise.
"""

import io
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import numpy as np
from joblib import Parallel, delayed

from benchmarks.harness import ONE_THREAD, ROOT, Row, Usage, privml, scratch, usage
from benchmarks.tables import save_table
from privml_cli.cli.app import main

RELEASED_COMMIT, RELEASED = "5bbfca8", ROOT / ".bench" / "released"


def bent(rng: np.random.Generator, rows: int, columns: int) -> tuple[np.ndarray, ...]:
    X, noise = rng.normal(size=(rows, columns)), rng.normal(size=rows)
    return X, np.sin(1.5 * X[:, 0]) + 0.7 * X[:, 1] + 0.5 * X[:, 2] * X[:, 3] + noise, noise


def useless(seed: int) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng([1, seed])
    X, y, _ = bent(rng, rng.integers(60, 121), 5)
    return X, y if seed % 4 else (y > 0).astype(int), rng.normal(size=(len(y), 1 + seed % 3))


def useful(seed: int) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng([2, seed])
    X, (noise, blur) = rng.normal(size=(300, 120)), rng.normal(size=(2, 300))
    signal = X @ rng.normal(size=120) / np.sqrt(120) * (1 + seed / 3)
    return X, signal + noise, noise + 0.5 * blur


def verdict(arrays: tuple[np.ndarray, ...]) -> str:
    with scratch() as folder, chdir(folder), patch.dict(os.environ, PRIVML_CACHE=str(folder)):
        options = save_table(folder / "table.csv", *arrays)
        with redirect_stdout(printed := io.StringIO()), suppress(SystemExit):
            main(f"compare table.csv {options} -j 1 --json --no-curve".split())
    return json.loads(printed.getvalue())["verdict"]


def verdicts() -> Iterator[Row]:
    """Nothing here is timed, so the sets run on all cores."""
    for case, make, count, is_useful, target in [
        ("40 sets whose PI is noise", useless, 40, False, 0.95),
        ("10 linear sets whose PI reads the noise", useful, 10, True, 0.8),
    ]:
        found = Counter(Parallel(-1)(delayed(verdict)(make(seed)) for seed in range(count)))
        right = found["helped"] if is_useful else count - found["helped"]
        remark = ", ".join(f"{name}: {times}" for name, times in found.most_common())
        yield Row("Right on whether it helped", case, right / count, target=target,
                  unit="accuracy", interface="command", remark=remark)  # fmt: skip


def command(folder: Path, rows: int) -> str:
    X, y, noise = bent(rng := np.random.default_rng(0), rows, 10)
    Z = rng.normal(size=(rows, 3)) + np.outer(noise, [3, 0, 0])
    return f"compare table.csv {save_table(folder / 'table.csv', X, y, Z)} -j 1"


def released(arguments: str, folder: Path) -> Usage:
    """The command of version 0.1.0, taken from this repository's history."""
    if is_new := not RELEASED.exists():
        RELEASED.mkdir(parents=True)
        usage(["sh", "-c", f'git archive {RELEASED_COMMIT} | tar -x -C "$0"', RELEASED])
    call = [sys.executable, "-c", "from privml_cli.cli.app import main; main()", *arguments.split()]
    for _ in range(2 if is_new else 1):  # its first run compiles
        with scratch() as cache:
            used = usage(call, ONE_THREAD | {"PYTHONPATH": RELEASED, "PRIVML_CACHE": cache}, folder)
    return used


def conclusion(printed: str) -> str:
    answer = json.loads(printed)
    (error,) = (cell["mean"] for cell in answer["cells"] if cell["pi_verdict"])
    return f"{answer['verdict']} at RMSE {error:.2f}"


def times() -> Iterator[Row]:
    with scratch() as folder:
        for rows in (100, 500, 1000):
            arguments = f"{command(folder, rows)} --json"
            ours, theirs = privml(arguments, folder), released(arguments, folder)
            remark = f"{conclusion(ours.printed)} against {conclusion(theirs.printed)}"
            yield Row("compare", f"{rows:,} rows, defaults", ours.cpu_seconds, "privml 0.1.0",
                      theirs.cpu_seconds, 3, interface="command", remark=remark)  # fmt: skip
        used = privml(f"{command(folder, 30_000)} --json", folder)
        yield Row("compare", "30,000 rows, defaults", used.cpu_seconds, target=180,
                  interface="command", remark=conclusion(used.printed))  # fmt: skip


def measure() -> Iterator[Row]:
    yield from times()
    yield from verdicts()
