"""Multi-label learning and bags.

The data is generated: items of the yeast set's shape (103 features, 14 labels, 62% of them for
training), and bags of 25 instances with 15 features. Library rows time fitting and predicting.
No package has LRML, Sparse-MIML or OF-MIML, so their peers are the same models in SciPy and
scikit-learn, the first two solved by FISTA. OF-MIML's last target is ten times the figure above it.

The commands fill in the last tenth of a CSV file with the best of several methods. The script does
so with logistic regression, kNN and an SVM, and first pools a bag's instances into one row. Both
steps suit this data, whose labels are linear in the features and in the bags' means.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from benchmarks.harness import (
    Row,
    agree,
    beside_script,
    both,
    frame,
    privml,
    race,
    scratch,
    script,
    timed,
    use_peers,
)
from benchmarks.peers import filling, multilabel
from privml_cli.algorithms import LRML, OFMIML, BinaryRelevance, MLkNN, SparseMIML, bag_distances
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


def ml_knn(rows: int) -> Row:
    from skmultilearn.adapt import MLkNN as Peer

    X, Y, n = items(rows)
    ours, scores = timed(lambda: MLkNN(10).fit(X[:n], Y[:n]).predict_proba(X[n:]))
    theirs, chances = timed(lambda: Peer(10).fit(X[:n], Y[:n]).predict_proba(X[n:]))
    precision, peers = (average_precision(Y[n:], s) for s in (scores, chances.toarray()))
    assert peers - 0.005 < precision < peers + 0.03
    remark = f"AP {precision:.3f} against {peers:.3f}: the peer counts a row as its own neighbour"
    return Row("ML-kNN", f"{rows:,} rows", ours, "scikit-multilearn-ng", theirs, 3, remark=remark)


def binary_relevance(rows: int) -> Row:
    X, Y, n = items(rows)
    gamma = 1 / X.var(axis=0).sum()
    models = BinaryRelevance(gamma=gamma), OneVsRestClassifier(SVC(gamma=gamma))
    (ours, scores), (theirs, margins) = (
        timed(lambda model=model: model.fit(X[:n], Y[:n]).decision_function(X[n:]))
        for model in models
    )
    np.testing.assert_allclose(scores, margins, atol=0.01)
    return Row("Binary relevance", f"{rows:,} rows", ours, "scikit-learn", theirs, 2)


def hidden(Y: np.ndarray, known: int) -> np.ndarray:
    return np.where(np.arange(len(Y))[:, None] < known, Y, np.nan)


def lrml(rows: int) -> Row:
    X, Y, n = items(rows)
    return race(
        "LRML", f"{rows:,} rows", lambda: LRML().fit(X[:n], Y[:n]).label(X[n:]).scores,
        "SciPy", lambda: multilabel.lrml(X, hidden(Y, n))[n:], agree(0.01, 0.999),
    )  # fmt: skip


def bag_methods(count: int) -> Iterator[Row]:
    (X, Y), n, case = bags(count), 9 * count // 10, f"{count:,} bags"
    ours, theirs = partial(bag_distances, X), partial(multilabel.hausdorff, X)
    yield race("Hausdorff distances", case, ours, "SciPy's cdist", theirs, agree(1e-6))
    yield race(
        "Sparse-MIML", case,
        lambda: SparseMIML().fit(X[:n], Y[:n]).label(X[n:]).scores.clip(0),
        "SciPy", lambda: multilabel.sparse_miml(X, hidden(Y, n))[n:], agree(1e-4),
    )  # fmt: skip


def anchored(count: int) -> Row:
    (X, Y), n = bags(count), 9 * count // 10
    return race(
        "OF-MIML", f"{count:,} bags", lambda: OFMIML().fit(X[:n], Y[:n]).label(X[n:]).scores,
        "scikit-learn", lambda: multilabel.of_miml(X, hidden(Y, n))[n:],
        both("AP", partial(average_precision, Y[n:])),
    )  # fmt: skip


def of_miml(count: int, target: float) -> Row:
    (X, Y), n = bags(count), 9 * count // 10
    seconds, scores = timed(lambda: OFMIML().fit(X[:n], Y[:n]).label(X[n:]).scores)
    precision = average_precision(Y[n:], scores)
    assert precision > 0.9
    case = f"{count * INSTANCES:,} instances"
    return Row("OF-MIML", case, seconds, target=target, remark=f"AP {precision:.3f}")


def command(name: str, case: str, columns: dict[str, np.ndarray], Y: np.ndarray) -> Row:
    """`Y` has a row for each item or bag."""
    n, labels = 9 * len(Y) // 10, [f"y{j}" for j in range(Y.shape[1])]
    shown = hidden(Y, n).repeat(len(columns["x0"]) // len(Y), axis=0)
    table, header = np.column_stack([*columns.values(), shown]), ",".join([*columns, *labels])
    with scratch() as folder:
        np.savetxt(folder / "data.csv", table, "%.6g", ",", header=header, comments="")
        ours = privml(f"regularized {name} data.csv --labels y*", folder)
        theirs = script(getattr(filling, name), folder, "data.csv")
    judge = both("accuracy", lambda printed: np.mean(frame(printed)[labels].values[n:] == Y[n:]))
    return beside_script(f"regularized {name}", case, ours, "scikit-learn", theirs, judge)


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
    yield from bag_methods(100)
    yield from bag_methods(1000)
    yield from map(anchored, (400, 4000))
    yield (thesis := of_miml(10_000, target=7))
    yield of_miml(100_000, target=round(10 * thesis.ours, 1))
    X, Y, _ = items(10_000)
    yield command("complete", f"{len(X):,} rows", features(X), Y)
    X, Y = bags(1000)
    columns = {"bag": np.repeat(np.arange(len(X)), INSTANCES), **features(X)}
    yield command("bags", f"{len(X) * INSTANCES:,} instances", columns, Y)
