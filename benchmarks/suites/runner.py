"""The runner.

privml and benchopt run the same experiment, a least-squares fit that takes well under a
millisecond, one trial at a time. Figures are the least of several runs of the whole command.
Overhead per trial is the extra time of a long run over a short one, divided by the extra trials.
`report` stands beside `benchopt plot`; each writes an HTML page of the run. `list`, `data`, `cache`
and `new` compute nothing and `check` is a run, so they have no rows.
"""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import PRIVML, ROOT, Row, scratch, usage

SPEC = """
protocol: {name: holdout, repeats: 10}
datasets: [{file: data.npz}]
methods: {fit: {estimator: "model:LeastSquares"}}
metrics: [rmse]
"""
MODEL = """
import numpy as np
class LeastSquares:
    def __init__(self, alpha=1): self.alpha = alpha
    def fit(self, X, y): self.w = np.linalg.solve(X.T @ X + self.alpha * np.eye(5), X.T @ y)
    def predict(self, X): return X @ self.w
class Slow(LeastSquares):
    def fit(self, X, y):
        for _ in range(50_000): super().fit(X, y)
"""
BENCHOPT_FILES = {
    "objective.py": """
from benchopt import BaseObjective
class Objective(BaseObjective):
    name = "least-squares"
    sampling_strategy = "run_once"
    def set_data(self, X, y): self.X, self.y = X, y
    def get_objective(self): return dict(X=self.X[:75], y=self.y[:75])
    def get_one_result(self): return dict(w=self.X[0])
    def evaluate_result(self, w): return float(((self.X[75:] @ w - self.y[75:]) ** 2).mean())
""",
    "datasets/data.py": """
import numpy as np
from benchopt import BaseDataset
class Dataset(BaseDataset):
    name = "data"
    def get_data(self): return dict(np.load("data.npz"))
""",
    "solvers/fit.py": """
import numpy as np
from benchopt import BaseSolver
class Solver(BaseSolver):
    name = "fit"
    parameters = {"alpha": [1]}
    sampling_strategy = "run_once"
    def set_objective(self, X, y): self.X, self.y = X, y
    def run(self, _):
        self.w = np.linalg.solve(self.X.T @ self.X + self.alpha * np.eye(5), self.X.T @ self.y)
    def get_result(self): return dict(w=self.w)
""",
}


def benchopt_command() -> list[Path]:
    """benchopt in an environment of its own, as its users have it."""
    home = ROOT / ".bench" / "runner"
    if not (home / "bin" / "benchopt").exists():
        usage([sys.executable, "-m", "venv", home])
        usage([home / "bin" / "pip", "install", "-r", ROOT / "benchmarks/peers/runner.txt"])
    return [home / "bin" / "benchopt"]


def measure() -> Iterator[Row]:
    benchopt = benchopt_command()
    with scratch() as folder:
        _write_experiments(folder)

        def timed(tool: str, trials: int, cached: bool, repeats: int) -> float:
            alphas = str(list(range(1, trials // 10 + 1))).replace(" ", "")
            command = {
                "privml": [*PRIVML, "run", "spec.yaml", "-j", 1, "--set", f"vary.alpha={alphas}"],
                "benchopt": [
                    *benchopt,
                    "run",
                    "bench",
                    "--no-plot",
                    "-r",
                    10,
                    "-s",
                    f"fit[alpha={alphas}]",
                ],
            }[tool]
            times = []
            for _ in range(repeats):
                for cache in () if cached else ("cache/trials", "bench/__cache__"):
                    shutil.rmtree(folder / cache, ignore_errors=True)
                times.append(usage(command, {"PRIVML_CACHE": folder / "cache"}, folder).seconds)
            return min(times)

        def row(case: str, times: list[float], target: float | None) -> Row:
            return Row("runner", case, times[0], "benchopt", times[1], target, "s", "command")

        tools = ("privml", "benchopt")
        short, long = [], []
        for times, trials, repeats in ((short, 100, 3), (long, 1000, 2)):
            cached = []
            for tool in tools:
                times.append(timed(tool, trials, False, repeats))
                cached.append(timed(tool, trials, True, 2 * repeats))
            yield row(f"{trials:,} trials, none cached", times, 2)
            yield row(f"{trials:,} trials, all cached", cached, 4)
            pages = [*PRIVML, "report"], [*benchopt, "plot", "bench", "--no-display"]
            reports = [usage(command, cwd=folder).seconds for command in pages]
            yield row(f"report of {trials:,} trials", reports, 2)
        yield row(
            "overhead per trial", [(b - a) / 900 for a, b in zip(short, long, strict=True)], 8
        )
        yield _two_workers(folder)


def _two_workers(folder: Path) -> Row:
    changes = ["--set", "methods.fit.estimator=model:Slow", "--set", "protocol.repeats=60"]

    def seconds(jobs: int, run: int) -> float:
        command = [*PRIVML, "run", "spec.yaml", "-j", jobs, *changes]
        return usage(command, {"PRIVML_CACHE": folder / f"{jobs}-{run}"}, folder).seconds

    one, two = np.min([[seconds(1, run), seconds(2, run)] for run in range(2)], axis=0)
    return Row("runner", "60 slow trials, --jobs 2", two, "--jobs 1", one, 1.8, "s", "command")


def _write_experiments(folder: Path) -> None:
    X = np.random.default_rng(0).normal(size=(100, 5))
    np.savez(folder / "data.npz", X=X, y=X.sum(axis=1))
    files = {f"bench/{name}": text for name, text in BENCHOPT_FILES.items()}
    for name, text in (files | {"spec.yaml": SPEC, "model.py": MODEL}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
