"""Choosing what to label.

GraphTED, which `active select` starts with, beside scikit-activeml's cold-start strategies. All get
the pools of `active.classification` (10 splits, rows of unit length), and the same logistic
regression learns from their picks. Accuracy is the mean over 20, 50 and 100 labels, on digits and
on those of coil20, corel1k and orl that are present. MaxHerding has gamma = 1, and ProbCover the
true number of classes and radii from 0.05. Random is the mean of five draws a pool. Times are
against the two most accurate peers. The methods differ, so their picks do too; the tests compare
each design's picks with brute force. No package has MODM, so its peer is the same formula on dense
NumPy matrices, which must make the same picks.
"""

import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from joblib import Parallel, delayed
from sklearn.datasets import make_blobs
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from benchmarks.harness import (
    Row,
    agree,
    cpu_seconds,
    privml,
    race,
    scratch,
    use_peers,
)
from benchmarks.peers import cold_start
from privml_cli.algorithms import MODM, GraphTED
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.active.cold_start import ColdStart
from privml_cli.protocols.core.task import Task

OURS = "GraphTED"
PEERS = ("CoreSet", "TypiClust", "ProbCover", "MaxHerding")
BUDGETS = (20, 50, 100)
RANDOM_DRAWS = 5

#: For each data set and selector, the mean accuracy at each budget.
Scores = dict[str, dict[str, np.ndarray]]


def measure() -> Iterator[Row]:
    use_peers("active")
    present = [
        name for name in ("coil20", "corel1k", "orl") if entry_for(name).status() == "present"
    ]
    sets = {name: Request(LocalSet(entry_for(name))).load() for name in ["digits", *present]}
    scores = {name: _accuracies(name, data) for name, data in sets.items()}
    means = {name: np.mean([by[name] for by in scores.values()]) for name in scores["digits"]}
    best, second = sorted(PEERS, key=means.__getitem__, reverse=True)[:2]
    for peer in (*PEERS, "random"):
        yield Row(
            "Accuracy of the picks", f"mean of {', '.join(sets)}", means[OURS], peer, means[peer],
            target=1 if peer == best else None, unit="accuracy",
        )  # fmt: skip
    yield from _accuracy_by_set(scores, best)
    yield from _library(sets, best, second)
    yield from _modm()
    with scratch() as folder:
        yield from _large_pool(folder)


def _peer_options(name: str, classes: int) -> dict:
    return {
        "MaxHerding": {"metric_dict": {"gamma": 1}},
        "ProbCover": {"n_classes": classes, "deltas": (np.arange(1, 25) / 20).tolist()},
    }.get(name, {})


def _picks(name: str, X: np.ndarray, k: int, classes: int = 10, seed: int = 0) -> np.ndarray:
    import skactiveml.pool

    if name == OURS:
        return GraphTED(random_state=seed).fit(X).select(k)
    if name == "random":
        return np.random.default_rng(seed).permutation(len(X))[:k]
    strategy = getattr(skactiveml.pool, name)(random_state=seed, **_peer_options(name, classes))
    with warnings.catch_warnings(action="ignore"):
        return strategy.query(X, np.full(len(X), np.nan), batch_size=k)


def _accuracies(name: str, data: Dataset) -> dict[str, np.ndarray]:
    """Nothing here is timed, so the splits run on all cores."""
    protocol = ColdStart(standardize=name == "corel1k")
    splits = enumerate(protocol.splits(data))
    found = Parallel(-1)(delayed(_on_split)(protocol, data, *split) for split in splits)
    return {selector: np.mean([by[selector] for by in found], axis=(0, 1)) for selector in found[0]}


def _on_split(protocol: ColdStart, data: Dataset, number: int, split: str) -> dict[str, list]:
    """For each selector and each of its draws, the accuracy at each budget."""
    found: dict[str, list] = {selector: [] for selector in (OURS, *PEERS, "random")}
    pool, test = protocol.divide(data, Task(split))
    runs = [(selector, number) for selector in (OURS, *PEERS)]
    runs += [("random", RANDOM_DRAWS * number + draw) for draw in range(RANDOM_DRAWS)]
    for selector, seed in runs:
        pick = partial(_picks, selector, pool.X, classes=len(data.classes), seed=seed)
        with threadpool_limits(1):
            # All but TypiClust pick one by one, so a smaller batch starts the largest.
            most = pick(max(BUDGETS))
            batches = [pick(k) if selector == "TypiClust" else most[:k] for k in BUDGETS[:-1]]
            learners = [protocol.learner(pool.take(rows)) for rows in [*batches, most]]
        found[selector].append([learner.score(test.X, test.y) for learner in learners])
    return found


def _accuracy_by_set(scores: Scores, best: str) -> Iterator[Row]:
    for name, by in scores.items():
        ours, theirs = by[OURS].mean(), by[best].mean()
        yield Row("Accuracy of the picks", name, ours, best, theirs, unit="accuracy")
    for name, by in scores.items():
        yield Row(
            "Accuracy with half the labels", f"{name}, 50 labels", by[OURS][1],
            "random with 100", by["random"][2], unit="accuracy", target=1,
        )  # fmt: skip


def _blobs(n: int, columns: int = 64) -> np.ndarray:
    return normalize(make_blobs(n, columns, centers=10, cluster_std=6, random_state=0)[0])


def _library(sets: dict[str, Dataset], best: str, second: str) -> Iterator[Row]:
    def seconds(selector: str, pools: list[np.ndarray], k: int) -> float:
        repeats = 1 if selector == "MaxHerding" and len(pools[0]) > 2000 else 5
        return sum(cpu_seconds(partial(_picks, selector, X, k), repeats) for X in pools)

    pools = {
        name: ColdStart(standardize=name == "corel1k").divide(data, Task())[0].X
        for name, data in sets.items()
    }
    cases = {"the pools above, in all": (list(pools.values()), 50)}
    cases |= {f"{name}, {len(X):,} x {X.shape[1]:,}": ([X], 50) for name, X in pools.items()}
    cases |= {f"generated, {n:,} x 64": ([_blobs(n)], 20) for n in (500, 5000)}
    for case, (chosen, k) in cases.items():
        row = partial(Row, f"Select {k}", case, seconds(OURS, chosen, k))
        yield row(best, seconds(best, chosen, k), target=2)
        yield row(second, seconds(second, chosen, k))


def _modm() -> Iterator[Row]:
    for X in map(_blobs, (200, 2000)):
        yield race(
            "Select 20, MODM", f"generated, {len(X):,} x 64", lambda X=X: MODM().fit(X).select(20),
            "NumPy", lambda X=X: cold_start.modm_picks(*cold_start.modm_prior(X), 20), agree(),
        )  # fmt: skip
    feedback = partial(MODM().fit(X).select, 10, np.arange(20), None, np.arange(20, 320))
    K, G = (matrix[:320, :320] for matrix in cold_start.modm_prior(X))
    yield race(
        "A round of feedback, MODM", "10 of 300, with 20 labelled", feedback, "NumPy",
        partial(cold_start.modm_picks, K, G, 10, 20), agree(),
    )  # fmt: skip


def _large_pool(folder: Path) -> Iterator[Row]:
    for n in (10_000, 100_000):
        np.savez(folder / "pool.npz", X=_blobs(n, 128))
        for method in ("graph-ted", "modm"):
            used = privml(f"active select pool.npz -k 100 --method {method}", folder)
            row = partial(Row, f"Select 100, {method}", f"{n:,} x 128", interface="command")
            yield row(used.cpu_seconds, target=60)
            yield row(used.gigabytes, target=2, unit="GB")
