"""The peers' skill and CPU time on real tables, kept under .bench/ since they take long."""

import json
import sys
import time
import warnings
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness import ONE_THREAD, ROOT, scratch, usage
from benchmarks.peers.tabular import scikit_learn
from benchmarks.real_tables import RealTable

KEPT, ENVIRONMENT = ROOT / ".bench" / "tabular-peers", ROOT / ".bench" / "autogluon"
AUTOGLUON = "autogluon.tabular[lightgbm,catboost,xgboost]==1.6.3"


@dataclass(frozen=True)
class Score:
    skill: float
    seconds: float


def score(model: Any, table: RealTable, rows: int | None, seed: int, **extras: Any) -> Score:
    """Of a model trained on that many rows. `extras` are further arguments of `fit`, a row each."""
    train, test = table.split(seed)
    train = train[:rows]
    extras = {name: values[train] for name, values in extras.items() if values is not None}
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        start = time.process_time()
        model.fit(table.X.iloc[train], table.y.iloc[train], **extras)
        answers = (model.predict_proba if table.has_classes else model.predict)(table.X.iloc[test])
    return Score(table.skill(answers, train, test), time.process_time() - start)


def peer_score(peer: str, table: RealTable, rows: int | None, seed: int) -> Score:
    def measured() -> Score:
        if peer == "autogluon":
            return _autogluon(table, rows, seed)
        return score(scikit_learn(table.has_classes)[peer], table, rows, seed)

    return _kept(f"{peer}-{table.name}-{rows}-{seed}", measured)


def _kept(name: str, measure: Callable[[], Score]) -> Score:
    path = KEPT / f"{name}.json"
    if not path.exists():
        KEPT.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(asdict(measure())))
    return Score(**json.loads(path.read_text()))


def _autogluon(table: RealTable, rows: int | None, seed: int) -> Score:
    python = ENVIRONMENT / "bin" / "python"
    if not python.exists():
        usage([sys.executable, "-m", "venv", ENVIRONMENT])
        usage([python, "-m", "pip", "install", "--quiet", AUTOGLUON])
    train, test = table.split(seed)
    train, task = train[:rows], "regression"
    if table.has_classes:
        task = "binary" if table.y.nunique() == 2 else "multiclass"
    with scratch() as folder:
        y = table.y.astype(str) if table.has_classes else table.y
        table.X.assign(target=y).iloc[train].to_parquet(folder / "train.parquet")
        table.X.iloc[test].to_parquet(folder / "test.parquet")
        call = (
            f"from benchmarks.peers.tabular import autogluon; autogluon({str(folder)!r}, {task!r})"
        )
        usage([python, "-c", call], ONE_THREAD)
        found = np.load(folder / "answers.npz")
        return Score(table.skill(found["answers"], train, test), float(found["seconds"]))
