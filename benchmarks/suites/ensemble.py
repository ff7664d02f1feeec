"""The skill and the cost of `PrivilegedRegressor` and `PrivilegedClassifier` on real tables.

Skill is 100 R² on a quarter of the rows: the latest, whole groups, or a random quarter. For classes
it is the Brier skill. The ensemble was shaped on the eight tables of `vsvr.real`. Eight held-out
tables were chosen before it was written, and no setting was chosen on them;
`benchmarks/real_tables.py` lists them. The hindsight peer is, for each table and size, the best on
the test rows of tuned ridge or logistic regression, a random forest and `HistGradientBoosting`.
Figures at 150 rows are means of three splits, and the others are of one.

AutoGluon 1.6.3 runs its default with LightGBM, CatBoost, XGBoost and the forests, without its
networks, on one split: at 150 rows on all 16 tables, and at 1,000 rows, or all if fewer, on the 14
that have over 400. Times are for fitting and predicting. The peers' figures are measured once and
kept in `.bench/tabular-peers`; delete that folder to measure them again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from benchmarks.harness import Row, scratch, script
from benchmarks.real_tables import RealTable, catalogue, held_out
from benchmarks.tabular_peers import Score, peer_score, score
from privml_cli.algorithms import PrivilegedClassifier, PrivilegedRegressor

PEERS = ("linear", "forest", "boosting")
FEW_LABELS, UNLABELLED, DRAWS = 50, 500, 20


def ensemble(table: RealTable) -> PrivilegedClassifier | PrivilegedRegressor:
    return PrivilegedClassifier() if table.has_classes else PrivilegedRegressor()


@cache
def plain(table: RealTable, rows: int | None, seed: int) -> Score:
    return score(ensemble(table), table, rows, seed, groups=table.groups, time=table.time)


def points(feature: str, case: str, value: float, target: float, remark: str = "") -> Row:
    return Row(feature, case, value, target=target, unit="points", remark=remark)


def listed(values: dict[str, float]) -> str:
    return ", ".join(f"{name} {value:+.1f}" for name, value in values.items())


def against_hindsight(kind: str, tables: Sequence[RealTable]) -> Iterator[Row]:
    for rows, seeds, size in [(150, range(3), "150 rows"), (None, range(1), "all rows")]:
        leads = {
            table.name: float(
                np.mean([plain(table, rows, seed).skill for seed in seeds])
                - max(np.mean([peer_score(p, table, rows, s).skill for s in seeds]) for p in PEERS)
            )
            for table in tables
        }
        case, values = f"{kind}, {size}", list(leads.values())
        yield points("Mean lead over the hindsight peer", case, np.mean(values), 1, listed(leads))
        yield points("Least lead over the hindsight peer", case, min(values), -2)


def against_autogluon(kind: str, tables: Sequence[RealTable]) -> Iterator[Row]:
    for rows in (150, 1000):
        chosen = [table for table in tables if rows == 150 or len(table.y) > 400]
        pairs = {t.name: (plain(t, rows, 0), peer_score("autogluon", t, rows, 0)) for t in chosen}
        leads = {name: ours.skill - theirs.skill for name, (ours, theirs) in pairs.items()}
        case, lead = f"{kind}, {rows:,} rows", np.mean(list(leads.values()))
        yield points("Mean lead over AutoGluon", case, lead, 0, listed(leads))
        seconds = np.array([[ours.seconds, theirs.seconds] for ours, theirs in pairs.values()])
        ratios = seconds[:, 1] / seconds[:, 0]
        remark = (
            f"by table, {ratios.min():.0f}x at least and {np.median(ratios):.0f}x in the median"
        )
        ours, theirs = seconds.sum(axis=0)
        yield Row("Fit and predict", case, ours, "AutoGluon", theirs, 10, remark=remark)


def apart(table: RealTable, rows: np.ndarray) -> dict[str, np.ndarray]:
    """The groups and times of those rows, where the table has them."""
    return {k: v[rows] for k in ("groups", "time") if (v := getattr(table, k)) is not None}


def gain(table: RealTable, labels: int, rows: int, seed: int, shuffled: bool = False) -> float:
    """Over the plain model, from PI on `rows` training rows of which the first have labels."""
    train, test = table.split(seed)
    train, y = train[:rows], table.y.astype(object if table.has_classes else float)
    Z = table.Z.iloc[np.random.default_rng(seed).permutation(train) if shuffled else train]
    known = y.iloc[train].where(np.arange(len(train)) < labels)
    model, skills = ensemble(table), []
    for X_priv in (Z, None):
        model.fit(table.X.iloc[train], known, X_priv, **apart(table, train))
        answers = (model.predict_proba if table.has_classes else model.predict)(table.X.iloc[test])
        skills.append(table.skill(answers, train[:labels], test))
    return skills[0] - skills[1]


def from_privileged(tables: Sequence[RealTable]) -> Iterator[Row]:
    """On other splits than the first ten, which the design has seen."""
    rows, case = FEW_LABELS + UNLABELLED, f"{FEW_LABELS} labels and {UNLABELLED} rows with PI alone"
    for table in tables:
        if target := {"star": 8, "dropout": 5}.get(table.name):
            gains = [gain(table, FEW_LABELS, rows, seed) for seed in range(10, 10 + DRAWS)]
            error = f"standard error {np.std(gains, ddof=1) / DRAWS**0.5:.1f} over {DRAWS} splits"
            yield points("Gain from PI", f"{table.name}, {case}", np.mean(gains), target, error)
    for labels, size, name in [(FEW_LABELS, rows, case), (200, 200, "200 labelled rows")]:
        gains_of = {
            table.name: float(np.mean([gain(table, labels, size, s, True) for s in range(10, 14)]))
            for table in tables
        }
        mean = np.mean(list(gains_of.values()))
        yield points("Gain from shuffled PI", f"eight tables, {name}", mean, -0.5, listed(gains_of))


def coverage(tables: Sequence[RealTable]) -> Iterator[Row]:
    for rows in (150, 1000):
        shares = {}
        for table in (table for table in tables if not table.has_classes):
            train, test = table.split(0)
            train, test = train[:rows], test[:2000]
            model = PrivilegedRegressor().fit(
                table.X.iloc[train], table.y.iloc[train], **apart(table, train)
            )
            low, high = model.predict_interval(table.X.iloc[test]).T
            shares[table.name] = table.y.iloc[test].between(low, high).mean()
        remark = ", ".join(f"{name} {share:.2f}" for name, share in shares.items())
        case, mean = f"{len(shares)} tables, {rows:,} rows", np.mean(list(shares.values()))
        yield Row("Coverage of the 90% intervals", case, mean, unit="accuracy", remark=remark)


def fit_a_million() -> None:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(1_000_000, 20))
    y = np.sin(2 * X[:, 0]) + X[:, 1] * (X[:, 2] > 0) + rng.normal(size=len(X))
    assert PrivilegedRegressor().fit(X, y).score(X[:10_000], y[:10_000]) > 0.47  # of 0.5 at most


def measure() -> Iterator[Row]:
    own, others = list(catalogue()), list(held_out())
    for kind, tables in [("vsvr.real's tables", own), ("held-out tables", others)]:
        yield from against_hindsight(kind, tables)
        yield from against_autogluon(kind, tables)
    yield from from_privileged(own)
    yield from coverage(own + others)
    with scratch() as folder:
        used = script(fit_a_million, folder)
    row = Row("Fit", "1,000,000 rows of 20 columns", used.gigabytes, target=4, unit="GB")
    yield from (row, replace(row, ours=used.cpu_seconds, target=None, unit="CPU s"))
