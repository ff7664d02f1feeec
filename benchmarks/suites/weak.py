"""Weak supervision.

Items are generated: 17 overlapping classes in 12 dimensions, mapped into more with a little noise.
A tenth have labels. Classifiers are timed on fitting and predicting 1,224 items. RBO is timed on
pairs of lists that share an item, the only ones that privml visits. The three graph learners start
from the same neighbours.

No package has privml's LDS-GNN, so its peer is the same model under torch's autograd; both take 10
steps on the graph, and the GCN is that with none.
Nor has any the committee or the expansion, so they and the command stand beside the usual tool for
the job, scikit-learn's `LabelSpreading` on 20 neighbours. The committee spends its time on an
accuracy which that does not reach, so it has no target. `ws-knn` covers ranked lists, all five
distinct measures, the expansion and the classifier.
"""

import logging
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from sklearn import semi_supervised
from sklearn.datasets import load_sample_image
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from benchmarks.harness import (
    Row,
    agree,
    beside_script,
    both,
    cpu_seconds,
    frame,
    privml,
    race,
    scratch,
    script,
    use_peers,
)
from benchmarks.peers import correlogram as plain
from benchmarks.peers import graph_networks, spreading
from privml_cli.algorithms import (
    LDSGNN,
    LabelSpreading,
    LaplaceLearning,
    NeighbourVote,
    OPFClassifier,
    PoissonLearning,
    QuadraticSVM,
    SelfTrainingCommittee,
    nearest_neighbours,
    neighbour_graph,
    rank_correlation,
    ranked_lists,
)
from privml_cli.features.correlogram import correlogram

CLASSES, TESTED = 17, 1224


def collection(items: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    y = np.arange(items) % CLASSES
    latent = rng.normal(size=(CLASSES, 12))[y] + rng.normal(size=(items, 12))
    X = latent @ rng.normal(size=(12, width)) + rng.normal(size=(items, width))
    return X * 30 / np.linalg.norm(X, axis=1).mean(), y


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
    yield race(
        "OPF", case, predictions(OPFClassifier()), "opfython", predictions(theirs), agree(), 40
    )
    svc = SVC(C=10, kernel="poly", degree=2, gamma=0.001)
    yield race("SVM", case, predictions(QuadraticSVM()), "scikit-learn", predictions(svc), agree())
    knn = KNeighborsClassifier(20)
    yield race("kNN", case, predictions(NeighbourVote()), "scikit-learn", predictions(knn), agree())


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

        yield race(name, f"{items:,} items", own, "graphlearning", peer, agree(share=0.995))

    def graph(*_: np.ndarray) -> object:
        return neighbour_graph(neighbours, 0.1 * np.mean(neighbours.distances**2), "mean")

    usual = semi_supervised.LabelSpreading(graph, alpha=0.4125, max_iter=100)
    yield race(
        "Label Spreading", f"{items:,} items",
        lambda: LabelSpreading(k=10).fit(X, codes, neighbours).transduction_[len(known) :],
        "scikit-learn", lambda: usual.fit(X, codes).transduction_[len(known) :], agree(share=0.995),
    )  # fmt: skip


def other_learners(items: int) -> Iterator[Row]:
    (X, y), n = collection(items, 64), items // 10
    codes = np.where(np.arange(items) < n, y, -1)
    judge = both("accuracy", lambda found: np.mean(found[n:] == y[n:]))
    for name, model, peer, theirs in [
        ("GCN", LDSGNN(max_iter=0), "torch", partial(graph_networks.lds, graph_steps=0)),
        ("LDS-GNN", LDSGNN(max_iter=10), "torch", partial(graph_networks.lds, graph_steps=10)),
        (
            "Committee",
            SelfTrainingCommittee(),
            "LabelSpreading",
            lambda *data: spreading.spread(*data).transduction_,
        ),
    ]:
        model.set_params(random_state=0)
        yield race(
            name, f"{items:,} items", lambda model=model: model.fit(X, codes).transduction_, peer,
            partial(theirs, X, codes), judge, target=None if name == "Committee" else 2,
        )  # fmt: skip


def colours(size: tuple[int, int]) -> Row:
    """Pillow rounds hues and saturations its own way, which moves a few bins."""
    pixels = np.asarray(Image.fromarray(load_sample_image("china.jpg")).resize(size))
    return race(
        "Colour correlogram", "{:,} x {:,} pixels".format(*size), partial(correlogram, pixels),
        "Pillow and NumPy", partial(plain.correlogram, pixels), agree(1, 0.95),
    )  # fmt: skip


def commands(items: int, folder: Path) -> Iterator[Row]:
    (X, y), n = collection(items, 64), items // 10
    np.savez(folder / "items.npz", X=X.astype(np.float32))
    rows = "".join(f"{item + 1},{y[item]}\n" for item in range(n))
    (folder / "few.csv").write_text(f"id,label\n{rows}")
    case, is_large = f"{items:,} items, 64 features", items >= 70_000
    judge = both("accuracy", lambda printed: np.mean(frame(printed).label[n:] == y[n:]))
    theirs = None if is_large else script(spreading.expand, folder, "items.npz", "few.csv")
    for method in ("ws-knn", "committee"):
        feature = f"weak expand --method {method}"
        ours = privml(f"{feature} items.npz --labels few.csv", folder)
        if is_large:
            yield Row(feature, case, ours.cpu_seconds, target=60, interface="command")
            yield Row(feature, case, ours.gigabytes, target=2, unit="GB", interface="command")
        else:
            target = None if method == "committee" else 2
            yield beside_script(feature, case, ours, "LabelSpreading", theirs, judge, target)


def measure() -> Iterator[Row]:
    use_peers("weak")
    logging.disable()  # opfython would log every step, to a file too
    for scale in (1, 10):
        yield from classifiers(136 * scale)
        yield overlaps(1360 * scale)
        yield from graph_learners(1360 * scale)
        yield from other_learners(340 * scale)
    yield from map(colours, [(640, 480), (2000, 1500)])
    with scratch() as folder:
        for items in (14_000, 70_000):
            yield from commands(items, folder)
