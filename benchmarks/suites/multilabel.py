"""Multi-label learning and bags.

The data is generated: items of the yeast set's shape (103 features, 14 labels, 62% of them for
training), and bags of 25 instances with 15 features. Library rows time fitting and predicting.
Command rows time the whole process on a CSV file, with the start-up and the choice of a method;
`bags` tries three methods on the smaller file and OF-MIML alone on the larger. OF-MIML's second
target is ten times its first figure.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from benchmarks.harness import PRIVML, Row, cpu_seconds, usage, use_peers
from privml_cli.algorithms import LRML, OFMIML, BinaryRelevance, MLkNN, bag_distances
from privml_cli.metrics.multilabel import average_precision

YEAST_ROWS, TRAINING = 2417, 0.62
INSTANCES = 25


def items(rows: int) -> tuple[np.ndarray, np.ndarray, int]:
    """Features, labels, and how many rows train."""
    rng = np.random.default_rng(0)
    causes = rng.normal(size=(rows, 6))
    X = causes @ rng.normal(size=(6, 103)) + 4 * rng.normal(size=(rows, 103))
    return X, (causes @ rng.normal(size=(6, 14)) > 1).astype(int), round(TRAINING * rows)


def bags(count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each of a bag's labels moves five of its instances."""
    rng = np.random.default_rng(0)
    Y = (rng.random((count, 5)) < 0.3).astype(int)
    shifts = np.repeat(Y[:, :, None] * rng.normal(size=(5, 15)), INSTANCES // 5, axis=1)
    return shifts + rng.normal(size=shifts.shape), Y


def timed(work, repeats: int = 3):
    """The least CPU time of `work`, and its answer."""
    answers = []
    return cpu_seconds(lambda: answers.append(work()), repeats), answers[-1]


def ml_knn(rows: int) -> Row:
    from skmultilearn.adapt import MLkNN as Peer

    X, Y, n = items(rows)
    ours, scores = timed(lambda: MLkNN(10).fit(X[:n], Y[:n]).predict_proba(X[n:]))
    theirs, chances = timed(lambda: Peer(10).fit(X[:n], Y[:n]).predict_proba(X[n:]), 1)
    precision, peers = (average_precision(Y[n:], s) for s in (scores, chances.toarray()))
    assert peers - 0.005 < precision < peers + 0.03
    remark = f"AP {precision:.3f} against {peers:.3f}: the peer counts a row as its own neighbour"
    return Row("ML-kNN", f"{rows:,} rows", ours, "scikit-multilearn-ng", theirs, 3, remark=remark)


def binary_relevance(rows: int) -> Row:
    X, Y, n = items(rows)
    gamma = 1 / X.var(axis=0).sum()
    models = BinaryRelevance(gamma=gamma), OneVsRestClassifier(SVC(gamma=gamma))
    (ours, scores), (theirs, margins) = (
        timed(lambda model=model: model.fit(X[:n], Y[:n]).decision_function(X[n:]), 1)
        for model in models
    )
    np.testing.assert_allclose(scores, margins, atol=0.01)
    return Row("Binary relevance", f"{rows:,} rows", ours, "scikit-learn", theirs, 2)


def lrml(rows: int) -> Row:
    X, Y, n = items(rows)
    seconds, scores = timed(lambda: LRML().fit(X[:n], Y[:n]).decision_function(X[n:]), 1)
    return Row(
        "LRML", f"{rows:,} rows", seconds, remark=f"AP {average_precision(Y[n:], scores):.3f}"
    )


def distances(count: int) -> Row:
    X, _ = bags(count)

    def with_scipy() -> np.ndarray:
        upper = np.zeros((count, count))
        for i, bag in enumerate(X):
            d = cdist(bag, X[i:].reshape(-1, bag.shape[1])).reshape(INSTANCES, -1, INSTANCES)
            upper[i, i:] = (d.min(axis=0).mean(axis=1) + d.min(axis=2).mean(axis=0)) / 2
        return upper + upper.T

    (ours, found), (theirs, expected) = timed(lambda: bag_distances(X)), timed(with_scipy, 1)
    np.testing.assert_allclose(found, expected, atol=1e-6)
    return Row("Hausdorff distances", f"{count:,} bags", ours, "SciPy's cdist", theirs, 2)


def of_miml(count: int, target: float) -> Row:
    (X, Y), n = bags(count), 9 * count // 10
    seconds, scores = timed(lambda: OFMIML().fit(X[:n], Y[:n]).decision_function(X[n:]), 1)
    precision = average_precision(Y[n:], scores)
    assert precision > 0.9
    case = f"{count * INSTANCES:,} instances"
    return Row("OF-MIML", case, seconds, target=target, remark=f"AP {precision:.3f}")


def command(name: str, case: str, columns: dict[str, np.ndarray], Y: np.ndarray) -> Row:
    """The last tenth of the rows have no labels."""
    shown = np.where(np.arange(len(Y))[:, None] < 0.9 * len(Y), Y, np.nan)
    columns = columns | {f"y{j}": y for j, y in enumerate(shown.T)}
    with tempfile.TemporaryDirectory() as folder:
        file, header = Path(folder, "data.csv"), ",".join(columns)
        np.savetxt(
            file, np.column_stack([*columns.values()]), "%.6g", ",", header=header, comments=""
        )
        used = usage([*PRIVML, "regularized", name, file, "--labels", "y*"], {"OMP_NUM_THREADS": 1})
    return Row(f"`regularized {name}`", case, used.cpu_seconds, interface="command")


def features(X: np.ndarray) -> dict[str, np.ndarray]:
    return {f"x{j}": x for j, x in enumerate(X.reshape(-1, X.shape[-1]).T)}


def measure() -> Iterator[Row]:
    use_peers("multilabel")
    X, Y = bags(50)
    OFMIML().fit(X, Y).complete()  # these compile the kernels
    MLkNN().fit(bag_distances(X), Y)
    sizes = YEAST_ROWS, 10 * YEAST_ROWS
    yield from map(ml_knn, sizes)
    yield from map(binary_relevance, (500, 5000))
    yield from map(lrml, sizes)
    yield from map(distances, (100, 1000))
    yield (thesis := of_miml(10_000, target=7))
    yield of_miml(100_000, target=round(10 * thesis.ours, 1))
    for rows in sizes:
        X, Y, _ = items(rows)
        yield command("complete", f"{rows:,} rows", features(X), Y)
    for count in (1000, 10_000):
        X, Y = bags(count)
        columns = {"bag": np.repeat(np.arange(count), INSTANCES), **features(X)}
        yield command("bags", f"{count * INSTANCES:,} instances", columns, Y.repeat(INSTANCES, 0))
