"""The speed and the verdicts of `privml compare`.

Times are for one process and an empty cache, without compilation. The verdicts come from the
command's default 20 splits. The sets with pure noise for PI have 60 to 120 rows, 5 features and 1
to 3 PI columns, and every fourth has two classes. The linear sets have 300 rows, 120 features and a
signal of 1 to 4 times the noise's deviation; their PI is the label noise, with an error half as
large.
"""

import io
import json
import os
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from benchmarks.harness import PRIVML, Row, usage
from privml_cli.cli.app import main


def saved(folder: str, X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> list[str]:
    """The command's arguments for this table."""
    path, privileged = Path(folder, "table.csv"), pd.DataFrame(Z).add_prefix("z")
    pd.DataFrame(X).add_prefix("x").join(privileged).assign(y=y).to_csv(path, index=False)
    return ["compare", str(path), "--target", "y", "--privileged", ",".join(privileged), "-j", "1"]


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


def verdict(arguments: list[str]) -> str:
    with redirect_stdout(printed := io.StringIO()), suppress(SystemExit):
        main([*arguments, "--json", "--no-curve"])
    return json.loads(printed.getvalue())["verdict"]


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, patch.dict(os.environ, PRIVML_CACHE=folder):
        for case, make, count, is_useful, target in [
            ("40 sets whose PI is noise", useless, 40, False, 0.95),
            ("10 linear sets whose PI reads the noise", useful, 10, True, 0.8),
        ]:
            verdicts = Counter(verdict(saved(folder, *make(seed))) for seed in range(count))
            right = verdicts["helped"] if is_useful else count - verdicts["helped"]
            remark = ", ".join(f"{name}: {times}" for name, times in verdicts.most_common())
            yield Row("Right on whether it helped", case, right / count, target=target,
                      unit="accuracy", interface="command", remark=remark)  # fmt: skip
        for rows, options, target in [
            (500, [], 30),
            (5000, ["--repeats", "5", "--no-curve"], None),
        ]:
            X, y, noise = bent(rng := np.random.default_rng(0), rows, 10)
            Z = rng.normal(size=(rows, 3)) + np.outer(noise, [3, 0, 0])
            used = usage([*PRIVML, *saved(folder, X, y, Z), *options], cwd=Path(folder))
            yield Row("privml compare", f"{rows:,} rows {' '.join(options)}".strip(),
                      used.cpu_seconds, target=target, interface="command")  # fmt: skip
