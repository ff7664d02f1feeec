"""Labelling in rounds.

The loop is MarginTED's picks, 20 a round, and the committee's labels for the rest, as `active
select --scale length` and `weak expand` give them. Accuracy is on the items without a label, and
is the mean over five random nine tenths of a set. The peer is chosen afterwards for each set: the
best of scikit-activeml's random, margin, TypiClust, MaxHerding, Badge and DropQuery picks, each
with logistic regression or `LabelSpreading`, on 128 principal components at unit length. The first
release has GraphTED's picks and its own committee. MarginTED's constants were chosen on the
development pools. The held-out pools were named before it existed, though other draws of those sets
helped to fix the committee and GraphTED, which the first release has too.

The labels needed to match the peer are interpolated between rounds. An audit checks 30 random
automatic labels at 120 given ones, and is drawn 200 times for each pool.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from joblib import Memory
from threadpoolctl import threadpool_limits

from benchmarks import pools
from benchmarks.harness import (
    ROOT,
    Row,
    beside_script,
    both,
    cpu_seconds,
    frame,
    privml,
    scratch,
    use_peers,
)
from benchmarks.peers import labelling
from benchmarks.peers.labelling import BATCH, ROUNDS
from benchmarks.peers.released import released
from benchmarks.suites.weak import collection
from privml_cli.algorithms import MarginTED, SelfTrainingCommittee, rescale
from privml_cli.algorithms.expansion.audit import Audit, confidence_offset, shifted

LABELS = BATCH * ROUNDS
AUDITS, CHECKED = 200, 30
#: No change to privml moves a peer's accuracy, so it is computed once.
kept = Memory(ROOT / ".bench" / "kept", verbose=0).cache
RELEASED_LOOP = f"""
import sys
import numpy as np
from privml_cli.algorithms import GraphTED, SelfTrainingCommittee, rescale
for name in sys.argv[1:]:
    X, y = np.load(name).values()
    known = np.isin(np.arange(len(y)), GraphTED().fit(rescale(X, "unit")).select({LABELS}))
    found = SelfTrainingCommittee(random_state=0).fit(X, np.where(known, y, -1)).transduction_
    print(np.mean((found == y)[~known]))
"""


@dataclass(frozen=True)
class Labelled:
    """The automatic labels of one pool."""

    is_right: np.ndarray
    confidence: np.ndarray


def measure() -> Iterator[Row]:
    use_peers("active")
    with threadpool_limits(1):
        ends = yield from _development()
        ends += yield from _held_out()
    yield from _audits(ends)
    yield from _rounds()
    with scratch() as folder:
        yield from _large_expansion(folder)


def _picks(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    selector, picks = MarginTED().fit(rescale(X, "unit")), np.empty(0, int)
    for _ in range(ROUNDS):
        picks = np.append(picks, selector.select(BATCH, picks, y[picks]))
    return picks


def _expanded(X: np.ndarray, y: np.ndarray, picks: np.ndarray) -> Labelled:
    known = np.isin(np.arange(len(y)), picks)
    fitted = SelfTrainingCommittee(random_state=0).fit(X, np.where(known, y, -1))
    chance = fitted.chances_[np.arange(len(y)), fitted.label_distributions_.argmax(axis=1)]
    return Labelled((fitted.transduction_ == y)[~known], chance[~known])


def _accuracy(found: list[Labelled]) -> float:
    return float(np.mean([each.is_right.mean() for each in found]))


def _best_peer(draws: list[pools.Pool]) -> tuple[str, float]:
    found = [kept(labelling.accuracies)(X, y, seed) for seed, (X, y) in enumerate(draws)]
    means = {name: float(np.mean([each[name] for each in found])) for name in found[0]}
    return max(means.items(), key=lambda pair: pair[1])


@kept
def _released_accuracy(draws: list[pools.Pool]) -> float:
    with scratch() as folder:
        for number, (X, y) in enumerate(draws):
            np.savez(folder / f"{number}.npz", X, y)
        printed = released(["-c", RELEASED_LOOP, *map(str, folder.iterdir())], folder).printed
    return float(np.mean(list(map(float, printed.split()))))


def _labels_to_match(draws: list[pools.Pool], picks: list[np.ndarray], goal: float) -> float:
    """All 120 if the loop never gets there."""
    before = 0.0
    for count in range(BATCH, LABELS + 1, BATCH):
        now = _accuracy(
            [_expanded(*pool, own[:count]) for pool, own in zip(draws, picks, strict=True)]
        )
        if now >= goal:
            return count - BATCH * (now - goal) / (now - before)
        before = now
    return LABELS


def _lead(case: str, ours: list[float], theirs: list[float], points: float) -> Row:
    mean, rival = float(np.mean(ours)), float(np.mean(theirs))
    return Row(
        f"Lead over the peer at {LABELS} labels", case, 100 * (mean - rival), target=points,
        unit="points", remark=f"accuracy {mean:.3f} against {rival:.3f}",
    )  # fmt: skip


def _development() -> Generator[Row, None, list[Labelled]]:
    ends, ours, theirs, needed = [], [], [], []
    for name, load in pools.DEVELOPMENT.items():
        draws = pools.draws(load())
        picks, (peer, goal) = [_picks(*pool) for pool in draws], _best_peer(draws)
        ends += (found := [_expanded(*pool, own) for pool, own in zip(draws, picks, strict=True)])
        ours.append(_accuracy(found))
        theirs.append(goal)
        needed.append(_labels_to_match(draws, picks, goal))
        yield Row(
            f"Accuracy at {LABELS} labels", name, ours[-1], peer, goal, unit="accuracy",
            remark=f"matched with {needed[-1]:.0f} labels",
        )  # fmt: skip
    yield _lead("mean of the development pools", ours, theirs, 4)
    case = "mean of the development pools"
    yield Row(
        f"Labels to match the peer's {LABELS}", case, np.mean(needed), target=70, unit="labels"
    )
    return ends


def _held_out() -> Generator[Row, None, list[Labelled]]:
    ends, ours, theirs = [], [], []
    for name, load in pools.HELD_OUT.items():
        draws = pools.draws(load())
        ends += (found := [_expanded(*pool, _picks(*pool)) for pool in draws])
        peer, goal = _best_peer(draws)
        ours.append(_accuracy(found))
        theirs.append(goal)
        row = partial(Row, f"Accuracy at {LABELS} labels", name, ours[-1], unit="accuracy")
        yield row(peer, goal)
        yield row("the first release", _released_accuracy(draws), target=1)
    yield _lead("mean of the held-out pools", ours, theirs, 2)
    return ends


def _audits(ends: list[Labelled]) -> Iterator[Row]:
    rng, covered, before, after = np.random.default_rng(0), [], [], []
    for end in ends:
        truth = end.is_right.mean()
        samples = [rng.choice(len(end.is_right), CHECKED, replace=False) for _ in range(AUDITS)]
        bounds = np.array([Audit(end.is_right[rows].sum(), CHECKED).interval for rows in samples])
        covered.append(np.mean((bounds[:, 0] <= truth) & (truth <= bounds[:, 1])))
        offsets = [confidence_offset(end.confidence[r], end.is_right[r]) for r in samples[:10]]
        before.append(abs(end.confidence.mean() - truth))
        after += [abs(shifted(end.confidence, offset).mean() - truth) for offset in offsets]
    by_set = np.reshape(covered, (-1, pools.DRAWS)).mean(axis=1)
    yield Row(
        "Audits whose interval holds the accuracy", "the set where they are fewest", by_set.min(),
        target=0.94, unit="accuracy", remark=f"{by_set.mean():.3f} over all sets",
    )  # fmt: skip
    for case, gaps in [("without an audit", before), ("after an audit", after)]:
        yield Row(
            "Gap between mean confidence and accuracy", case, 100 * np.mean(gaps),
            unit="points off", remark=f"at most {100 * max(gaps):.1f}",
        )  # fmt: skip


def _rounds() -> Iterator[Row]:
    for items, limit in [(2000, 0.1), (200_000, 10)]:
        X, y = collection(items, 64)
        case = f"{items:,} x 64, 100 labelled"
        select = partial(MarginTED.select, k=BATCH, labelled=np.arange(100), y=y[:100])
        fitted = MarginTED().fit(X)
        select(fitted)
        yield Row("A round", case, cpu_seconds(partial(select, fitted)), target=limit)
        whole = cpu_seconds(lambda X=X, select=select: select(MarginTED().fit(X)))
        yield Row("A first round, which also builds the prior", case, whole)


def _large_expansion(folder: Path) -> Iterator[Row]:
    (X, y), given = collection(200_000, 10), 200
    (folder / "few.csv").write_text(
        "id,label\n" + "".join(f"{i + 1},{y[i]}\n" for i in range(given))
    )
    command = "weak expand items.npz --labels few.csv"
    for items in (1000, len(X)):  # the small run compiles
        np.savez(folder / "items.npz", X=X[:items])
        theirs = released(["-m", "privml_cli", *command.split()], folder)
        ours = privml(command, folder)
    judge = both("accuracy", lambda printed: np.mean(frame(printed).label[given:] == y[given:]))
    row = beside_script("weak expand", "200,000 x 10, 200 labelled", ours, "", theirs, judge)
    yield replace(row, peer="the first release")
