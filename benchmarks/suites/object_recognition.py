"""Object recognition.

The ADMM is timed against PIQP's sparse interior-point solver on the same problem, with objectives
that agree within 1e-5, and against scikit-learn's `LinearSVC` for each of the 20 classes, which
solves an easier problem without order constraints. The features are VOC 2007's from ResNet-18
where the data folder has them, and otherwise generated. The QP rows on only 32 of the features show
how the lead shrinks on tiny problems, and have no target. `train` and its script try four costs in
three folds.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
from sklearn.svm import LinearSVC

from benchmarks.harness import Row, beside_script, cpu_seconds, privml, scratch, script
from benchmarks.objects_qp import qp_objective
from benchmarks.peers import tagging
from privml_cli.algorithms import OneAgainstRest, OrdinalMultiLabelSVR
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.inputs.dataset import Dataset
from privml_cli.metrics.retrieval import mean_ap

PROBLEM = {"C": 0.5, "epsilon": 0.5, "C_order": 0.1, "margin": 0.1}


def measure() -> Iterator[Row]:
    name, train, test = _photos()
    OrdinalMultiLabelSVR().fit(train.X[:50], train.y[:50], X_priv=train.X_priv[:50])
    for count, width, power in product((20, 200), (32, train.X.shape[1]), (2, 1)):
        yield _against_qp(train.take(np.arange(count)), width, power)
    for count in (250, 2500):
        part, case = train.take(np.arange(count)), f"{name}, {count:,} x {train.X.shape[1]}"
        yield from _against_svms(part, test, case)
    yield _command(part, case)


def _photos() -> tuple[str, Dataset, Dataset]:
    voc = LocalSet(entry_for("voc2007"))
    if voc.entry.lacking(voc.files, "resnet18"):
        data = Request(LocalSet(entry_for("generated-scenes")), options={"photos": 5000}).load()
        return "generated", data.take(np.arange(2500)), data.take(np.arange(2500, 5000))
    data = Request(voc, "resnet18", {"split": "val"}).load()
    return "VOC 2007", data.take(data.split == "train"), data.take(data.split == "test")


def _against_qp(data: Dataset, width: int, power: int) -> Row:
    X = data.X[:, :width].astype(float) * (data.X.shape[1] / width) ** 0.5
    model, found = OrdinalMultiLabelSVR(**PROBLEM, power=power, tol=5e-6, max_iter=50_000), []
    ours = cpu_seconds(lambda: model.fit(X, data.y, X_priv=data.X_priv))
    theirs = cpu_seconds(
        lambda: found.append(qp_objective(X, data.y, data.X_priv, power=power, **PROBLEM)), 1
    )
    error = abs(model.objective_ / found[0] - 1)
    assert error < 1e-5
    case = f"{len(X)} x {width}, {data.y.shape[1]} classes, power {power}"
    target = 20 if width == data.X.shape[1] else None
    remark = f"objectives differ by {error:.0e}"
    return Row("Ordinal ADMM", case, ours, "PIQP", theirs, target, remark=remark)


def _against_svms(train: Dataset, test: Dataset, case: str) -> Iterator[Row]:
    model = OrdinalMultiLabelSVR()
    peers = [OneAgainstRest(LinearSVC(dual=dual)) for dual in (False, True)]
    ours = cpu_seconds(lambda: model.fit(train.X, train.y, X_priv=train.X_priv))
    theirs = min(cpu_seconds(lambda p=peer: p.fit(train.X, train.y), 2) for peer in peers)
    scores = [100 * mean_ap(test.y, m.decision_function(test.X)) for m in (model, peers[0])]
    assert abs(scores[0] - scores[1]) < 1.5
    remark = "the faster of its primal and dual solvers"
    yield Row("Ordinal fit", case, ours, "LinearSVC", theirs, 0.5, remark=remark)
    yield Row("mAP, untuned", case, scores[0], "LinearSVC", scores[1], unit="accuracy")


def _command(data: Dataset, case: str) -> Row:
    orders = np.argsort(-data.X_priv, axis=1)
    lines = [
        ",".join([name, *np.take(data.target_names, order[: int(np.nansum(labels))])])
        for name, order, labels in zip(data.ids, orders, data.y, strict=True)
    ]
    with scratch() as folder:
        np.savez(folder / "photos.npz", X=data.X, ids=data.ids, Y=data.y == 1)
        (folder / "tags.csv").write_text("\n".join(lines))
        ours = privml("object-recognition train photos.npz tags.csv -o m", folder)
        theirs = script(tagging.train, folder, "photos.npz")
    return beside_script("object-recognition train", case, ours, "LinearSVC", theirs, target=0.5)
