"""SVR+ and V-SVR+.

Default settings on standardised data, so a duality gap of 1e-6; times include the kernel matrices.
Friedman-1 has five PI columns and Mackey-Glass four. The real sets are used where present: AADB's
score from six attributes with five as PI, DEAM's valence with four musical elements, and OASIS's
beauty with valence and arousal. piqp and cvxopt get the dense dual and clarabel a block form, and
each is timed once. All three run at 500 rows. Beyond, clarabel runs alone, as it is the fastest
there; Friedman-1 at 1,000 rows shows by how much.

The kernel ridge methods get Friedman-1, and are scored on new rows. KRR+'s peer is
`KernelRidge` on the sum of the two kernels. The script for `train` does less than privml, which
tunes four methods: it takes from the labels what a linear model of the PI explains, and tunes
kernel ridge regression and an SVR.
"""

import sys
import warnings
from collections.abc import Iterator
from functools import partial
from statistics import geometric_mean

import numpy as np
from sklearn.kernel_approximation import Nystroem
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KernelCenterer, scale
from sklearn.svm import SVR

from benchmarks.harness import (
    Row,
    beside_script,
    both,
    cpu_seconds,
    privml,
    race,
    scratch,
    script,
    usage,
    use_peers,
)
from benchmarks.peers import privileged
from benchmarks.peers.vsvr_programmes import SOLVERS, Dual
from benchmarks.tables import save_table
from privml_cli.algorithms import KRR, DistilledRegressor, KRRPlus, SVRPlus, VSVRPlus
from privml_cli.algorithms.shared.kernels import Kernel, Nystrom
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.metrics.prediction import rmse

NYSTROM = "SVR+, 256 Nyström features"
LARGE = {"n_components": 256, "gamma": 0.03}
GRID = [
    {"C": C, "reg_priv": reg, "epsilon": epsilon}
    for C in (0.3, 1, 3)
    for reg in (0.3, 3)
    for epsilon in (0.05, 0.1, 0.2)
]


def friedman(rows: int) -> tuple[np.ndarray, ...]:
    rng = np.random.default_rng(0)
    U, Z = rng.uniform(size=(rows, 10)), rng.normal(size=(rows, 5))
    y = 10 * np.sin(np.pi * U[:, 0] * U[:, 1]) + 20 * (U[:, 2] - 0.5) ** 2 + U[:, 3:5] @ [10, 5]
    y += 1.5 * Z[:, 0] + 0.7 * np.exp(Z[:, 1] / 2) * rng.normal(size=rows)
    return scale(U), scale(y), Z


def families() -> Iterator[tuple[str, tuple[np.ndarray, ...]]]:
    yield "Friedman-1", friedman(2000)
    for name, features, options in [
        ("mackey-glass", None, {"rows": 4000, "noise": 0.05}),
        ("aadb", None, {}),
        ("deam", "opensmile-song", {}),
        ("oasis", "dinov2-small", {}),
    ]:
        held = LocalSet(entry := entry_for(name))
        if not entry.lacking(held.files, features):
            data = Request(held, features, options).load()
            X, Z = np.hsplit(data.X_priv, [6]) if name == "aadb" else (data.X, data.X_priv)
            yield (
                entry.label,
                (X, data.y.reshape(len(X), -1)[:, 0], Z[:, :4] if name == "deam" else Z),
            )


def some(arrays: tuple[np.ndarray, ...], rows: int) -> list[np.ndarray]:
    chosen = np.random.default_rng(0).permutation(len(arrays[0]))[:rows]
    return [scale(array[chosen].astype(float)) for array in arrays]


def fit_seconds(model: SVRPlus, X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> float:
    return cpu_seconds(partial(model.fit, X, y, X_priv=Z))


def peer_seconds(name: str, model: SVRPlus, X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> float:
    def solve() -> None:
        K, K_priv = (Kernel("rbf", 1 / A.shape[1] / A.var())(A) for A in (X, Z))
        value = SOLVERS[name](Dual(K, K_priv, y, 1.0, 0.1, model.kappa))
        assert abs(value / model.objective_ - 1) < 1e-4, (name, value, model.objective_)

    return cpu_seconds(solve, repeats=1)


def against_generic_solvers(label: str, arrays: tuple[np.ndarray, ...]) -> Iterator[Row]:
    rows = []
    for size in dict.fromkeys(min(size, len(arrays[0])) for size in (500, 1000, 2000)):
        data, model = some(arrays, size), SVRPlus()
        ours = fit_seconds(model, *data)
        peers = SOLVERS if size <= (1000 if label == "Friedman-1" else 500) else ["clarabel"]
        times = {name: peer_seconds(name, model, *data) for name in peers}
        best, *_ = peers = sorted(times, key=times.__getitem__)
        others = ", ".join(f"{name} {times[name]:.3g} s" for name in peers[1:])
        rows.append(
            Row("SVR+", f"{label}, {size:,} rows", ours, best, times[best], 10, remark=others)
        )
    yield from rows
    yield mean_row(label, rows, 50)


def mean_row(label: str, rows: list[Row], target: float) -> Row:
    ours, theirs = geometric_mean(r.ours for r in rows), geometric_mean(r.theirs for r in rows)
    return Row("SVR+", f"{label}, geometric mean", ours, "the fastest", theirs, target)


def median_row(feature: str, peer: str, cases: list[tuple[float, float, str]], most: float) -> Row:
    cases = sorted(cases, key=lambda case: case[0] / case[1])
    (ours, theirs, case), worst = cases[len(cases) // 2], cases[-1]
    remark = f"{case}; the worst takes {worst[0] / worst[1]:.1f} times as long ({worst[2]})"
    return Row(feature, f"median of {len(cases)}", ours, peer, theirs, 1 / most, remark=remark)


def overheads(sets: dict[str, tuple[np.ndarray, ...]]) -> Iterator[Row]:
    of_slacks, of_terms, rng = [], [], np.random.default_rng(0)
    for label, arrays in sets.items():
        for size in (200, 500, 1000):
            X, y, Z = some(arrays, size)
            case, ours = f"{label}, {len(y):,} rows", fit_seconds(SVRPlus(), X, y, Z)
            of_slacks.append((ours, cpu_seconds(partial(SVR().fit, X, y)), case))
            grade, bit = y + 0.5 * rng.normal(size=(2, len(y)))
            more = np.column_stack([Z, np.digitize(grade, [-1, -0.3, 0.3, 1]), bit > 0])
            model = VSVRPlus(priv_types=["continuous"] * Z.shape[1] + ["ordinal", "binary"])
            of_terms.append((fit_seconds(model, X, y, more), ours, case))
    yield median_row("SVR+ beside plain SVR", "libsvm", of_slacks, 3)
    yield median_row("With ordinal and binary terms", "SVR+", of_terms, 2)


def grid_search(X: np.ndarray, y: np.ndarray, Z: np.ndarray) -> Iterator[Row]:
    """Each setting is scored on 300 held-out rows."""
    (X, X_held), (y, y_held), Z = np.split(X, [-300]), np.split(y, [-300]), Z[:-300]
    found = {}

    def search(tol: float, shared: bool) -> None:
        if shared:
            models = SVRPlus(tol=tol).fit_path(X, y, GRID, X_priv=Z)
        else:
            models = (SVRPlus(tol=tol, **setting).fit(X, y, X_priv=Z) for setting in GRID)
        found[tol, shared] = [rmse(y_held, model.predict(X_held)) for model in models]

    runs = [(tol, shared) for tol in (1e-2, 1e-6) for shared in (True, False)]
    times = {run: cpu_seconds(partial(search, *run), repeats=1) for run in runs}
    np.testing.assert_allclose(found[1e-6, True], found[1e-6, False], rtol=1e-3)
    for tol in (1e-2, 1e-6):
        case = f"{len(GRID)} settings, {len(y):,} rows, both at tol={tol:g}"
        yield Row("fit_path", case, times[tol, True], "separate fits", times[tol, False], 3)


def many_rows() -> Iterator[Row]:
    (X, X_new), (y, y_new), (Z, _) = (np.split(array, [100_000]) for array in friedman(120_000))

    def ridge() -> None:
        nystrom = Nystrom.fit(Kernel("rbf", LARGE["gamma"]), X, 256, np.random.RandomState(0))
        Ridge().fit(nystrom.transform(X, np.float32), y)

    with warnings.catch_warnings(action="ignore"):
        optimum = SVRPlus(**LARGE, tol=1e-3, max_iter=575).fit(X, y, X_priv=Z)
    least = rmse(y_new, optimum.predict(X_new))
    same = "ridge on the same features", cpu_seconds(ridge, 2)
    usual = make_pipeline(Nystroem(**LARGE, random_state=0), Ridge())
    theirs = "scikit-learn's Nystroem and Ridge", cpu_seconds(partial(usual.fit, X, y), 2)
    for tol, peers in [("auto", [same, theirs]), (1, [same])]:
        model = SVRPlus(**LARGE, tol=tol)
        seconds = fit_seconds(model, X, y, Z)
        excess = rmse(y_new, model.predict(X_new)) / least - 1
        assert abs(excess) < 0.005, excess
        remark = (
            f"features included; {model.n_iter_} steps, gap {model.gap_:.2g}; test RMSE "
            f"{excess:+.3%} from that of a fit to gap {optimum.gap_:.1g}"
        )
        for peer in peers:
            yield Row(NYSTROM, f"100,000 rows, tol={tol}", seconds, *peer, 1 / 3, remark=remark)


def a_million_rows() -> Iterator[Row]:
    used, remark = usage([sys.executable, "-m", __name__]), "the whole process"
    yield Row(NYSTROM, "1,000,000 rows", used.cpu_seconds, remark=remark)
    yield Row(NYSTROM, "1,000,000 rows", used.gigabytes, target=4, unit="GB", remark=remark)


def ridge_methods(rows: int) -> Iterator[Row]:
    (X, X_new), (y, y_new), (Z, _) = (np.split(array, [rows]) for array in friedman(rows + 500))
    case, judge, gamma = f"{rows:,} rows", both("RMSE", partial(rmse, y_new)), 0.1

    def with_both_kernels() -> np.ndarray:
        K = rbf_kernel(X, gamma=gamma) + KernelCenterer().fit_transform(rbf_kernel(Z))
        weights = KernelRidge(kernel="precomputed").fit(K, y).dual_coef_
        return rbf_kernel(X_new, X, gamma=gamma) @ weights

    def distilled() -> np.ndarray:
        model, seen = KernelRidge(kernel="rbf", gamma=gamma), np.c_[X / np.sqrt(2), Z]
        return model.fit(X, (y + model.fit(seen, y).predict(seen)) / 2).predict(X_new)

    for feature, model, theirs in [
        ("KRR+", KRRPlus(gamma=gamma), with_both_kernels),
        ("Distillation", DistilledRegressor(KRR(gamma=gamma)), distilled),
    ]:
        yield race(
            feature, case, lambda model=model: model.fit(X, y, X_priv=Z).predict(X_new),
            "scikit-learn", theirs, judge,
        )  # fmt: skip


def training(rows: int) -> Row:
    with scratch() as folder:
        options = save_table(folder / "old.csv", *friedman(rows))
        ours = privml(f"vsvr train old.csv {options} -o m", folder)
        theirs = script(privileged.train, folder, "old.csv")
        return beside_script("vsvr train", f"{rows:,} rows", ours, "scikit-learn", theirs)


def measure() -> Iterator[Row]:
    use_peers("vsvr")
    sets = dict(families())
    means = []
    for label, arrays in sets.items():
        rows = list(against_generic_solvers(label, arrays))
        means.append(rows[-1])
        yield from rows
    yield mean_row("All sets", means, 100)
    yield from overheads(sets)
    yield from grid_search(*friedman(1300))
    yield from many_rows()
    yield from a_million_rows()
    for size in (200, 2000):
        yield from ridge_methods(size)
    yield training(5000)


if __name__ == "__main__":
    X, y, Z = friedman(1_000_000)
    SVRPlus(**LARGE).fit(X, y, X_priv=Z)
