"""Weak supervision.

Items are generated: 17 overlapping classes in 12 dimensions, mapped into more with a little noise.
Every row with a peer first checks that both give the same answer. Classifiers are timed on fitting
and predicting 1,224 items. RBO is timed on pairs of lists that share an item, the only ones that
privml visits. Graph learners start from the same neighbours. The `ws-knn` command covers ranked
lists, all five distinct measures, the expansion and the classifier; commands include start-up.
"""

import logging
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from benchmarks.harness import PRIVML, Row, cpu_seconds, usage, use_peers
from privml_cli.algorithms import (
    LaplaceLearning,
    NeighbourVote,
    OPFClassifier,
    PoissonLearning,
    QuadraticSVM,
    nearest_neighbours,
    neighbour_graph,
    rank_correlation,
    ranked_lists,
)

CLASSES, TESTED = 17, 1224


def collection(items: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    y = np.arange(items) % CLASSES
    latent = rng.normal(size=(CLASSES, 12))[y] + rng.normal(size=(items, 12))
    X = latent @ rng.normal(size=(12, width)) + rng.normal(size=(items, width))
    return X * 30 / np.linalg.norm(X, axis=1).mean(), y


def race(
    feature: str, case: str, ours: Callable, peer: str, theirs: Callable, target: float = 2,
    agreement: float = 1,
) -> Row:  # fmt: skip
    answers = [ours()]
    their_seconds = cpu_seconds(lambda: answers.append(theirs()), repeats=1)
    if their_seconds < 1:
        their_seconds = cpu_seconds(theirs)
    assert np.isclose(answers[0], answers[1], rtol=0, atol=1e-12).mean() >= agreement, feature
    return Row(feature, case, cpu_seconds(ours), peer, their_seconds, target)


def classifiers(trained: int) -> Iterator[Row]:
    from opfython.models import SupervisedOPF

    X, y = collection(trained + TESTED, 256)
    case = f"{trained:,} training items, 256 features"

    def predictions(model: object) -> Callable:
        def run() -> np.ndarray:
            model.fit(X[:trained], y[:trained])
            return np.asarray(model.predict(X[trained:]))

        return run

    theirs = SupervisedOPF(distance="euclidean")
    theirs.distance_fn(X[0], X[1])  # compiles it
    yield race("OPF", case, predictions(OPFClassifier()), "opfython", predictions(theirs), 40)
    svc = SVC(C=10, kernel="poly", degree=2, gamma=0.001)
    yield race("SVM", case, predictions(QuadraticSVM()), "scikit-learn", predictions(svc))
    knn = KNeighborsClassifier(20)
    yield race("kNN", case, predictions(NeighbourVote()), "scikit-learn", predictions(knn))


def overlaps(items: int) -> Row:
    """The peer is timed on a sample of the pairs, and its time scaled to all."""
    from rbo import RankingSimilarity

    lists, rows = ranked_lists(collection(items, 64)[0], 50), np.arange(items // 10)
    scores = rank_correlation(lists, rows, "rbo").tocoo()
    sample = np.random.default_rng(0).choice(scores.nnz, 5000, replace=False)
    pairs = [(lists[scores.row[i]].tolist(), lists[scores.col[i]].tolist()) for i in sample]

    def theirs() -> list[float]:
        return [RankingSimilarity(*pair).rbo(p=0.9) for pair in pairs]

    assert np.allclose(theirs(), scores.data[sample], rtol=0, atol=1e-12)
    return Row(
        "RBO",
        f"{scores.nnz:,} pairs among {items:,} lists of 50",
        cpu_seconds(lambda: rank_correlation(lists, rows, "rbo")),
        "rbo",
        cpu_seconds(theirs) * scores.nnz / len(pairs),
        target=100,
    )


def graph_learners(items: int) -> Iterator[Row]:
    from graphlearning import ssl

    X, y = collection(items, 64)
    known, neighbours = np.arange(items // 10), nearest_neighbours(X, 10)
    codes = np.where(np.arange(items) < len(known), y, -1)
    for name, ours, theirs in [
        ("Laplace learning", LaplaceLearning, ssl.laplace),
        ("Poisson learning", PoissonLearning, ssl.poisson),
    ]:

        def own(method: type = ours) -> np.ndarray:
            return method().fit(X, codes, neighbours).transduction_[len(known) :]

        def peer(method: type = theirs) -> np.ndarray:
            W = neighbour_graph(neighbours, 4, "own", "mean")
            return method(W).fit_predict(known, y[known])[len(known) :]

        yield race(name, f"{items:,} items", own, "graphlearning", peer, agreement=0.995)


def commands(items: int, folder: Path) -> Iterator[Row]:
    X, y = collection(items, 64)
    np.savez(folder / "items.npz", X=X.astype(np.float32))
    rows = "".join(f"{item + 1},{y[item]}\n" for item in range(items // 10))
    (folder / "few.csv").write_text(f"id,label\n{rows}")
    case, is_large = f"{items:,} items, 64 features, 10% labelled", items >= 70_000
    for method in ("ws-knn", "committee"):
        arguments = ["items.npz", "--labels", "few.csv", "--method", method, "-o", "all.csv"]
        used = usage([*PRIVML, "weak", "expand", *arguments], cwd=folder)
        feature = f"weak expand --method {method}"
        yield Row(
            feature, case, used.cpu_seconds, target=60 if is_large else None, interface="command"
        )
        if is_large:
            yield Row(feature, case, used.gigabytes, target=2, unit="GB", interface="command")


def measure() -> Iterator[Row]:
    use_peers("weak")
    logging.disable()  # opfython would log every step, to a file too
    for scale in (1, 10):
        yield from classifiers(136 * scale)
        yield overlaps(1360 * scale)
        yield from graph_learners(1360 * scale)
    with tempfile.TemporaryDirectory() as name:
        list(commands(200, Path(name)))  # fills the compiler's cache
        for items in (7000, 70_000):
            yield from commands(items, Path(name))
