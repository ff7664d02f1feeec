"""From a user's file and spec to verdicts."""

from pathlib import Path

import numpy as np
import pytest

MODELS = """
import numpy as np
from sklearn.linear_model import Ridge
from privml_cli.protocols.base import Outcome, Protocol

class WithPI:
    def fit(self, X, y, X_priv):
        self.ridge = Ridge().fit(np.hstack([X, X_priv - X_priv.mean()]), y)
    def predict(self, X):
        return self.ridge.predict(np.pad(X, ((0, 0), (0, 1))))

def confidence(truth, chances):
    return chances[np.arange(len(truth)), truth.astype(int)].mean()

class Seeds(Protocol):
    def splits(self, data):
        return list("abcde")
    def run(self, data, task):
        outcome = Outcome()
        outcome.add("rmse", task.build().alpha * (1 + task.rng(task.split).random() / 10))
        return outcome

class Draws(Seeds):
    def overlap(self, data):
        return 0.0
"""
RIDGE = '{estimator: "sklearn.linear_model:Ridge"'


@pytest.fixture
def run(privml):
    Path("mine.py").write_text(MODELS)

    def run(spec, name="study"):
        Path(f"{name}.yaml").write_text(spec)
        result = privml("run", f"{name}.yaml", "--json", "--jobs", 1).json
        assert not result["failures"]
        return result

    return run


def write(name, **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    Path(name).write_text("".join(",".join(map(str, row)) + "\n" for row in rows))


def linear(name="rows.csv", seed=0, rows=120, **more):
    a, b, z, noise = np.random.default_rng(seed).normal(size=(4, rows))
    write(name, a=a, b=b, z=z, y=a + b + noise, **more)


def test_noise_on_a_fixed_split_is_seldom_praised_or_blamed(run):
    for seed in range(20):
        linear(f"{seed}.csv", seed, part=["train"] * 90 + ["test"] * 30)
    sets = ", ".join(f"{{file: {seed}.csv, privileged: z, split: part}}" for seed in range(20))
    result = run(f"""
datasets: [{sets}]
protocol: {{repeats: 3}}
methods: {{ridge: {RIDGE}}}, pi: {{estimator: "mine:WithPI", twin: ridge}}}}
metrics: rmse
""")
    verdicts = [cell["pi_verdict"] for cell in result["cells"] if cell["pi_verdict"]]
    assert verdicts.count("no gain") + verdicts.count("no evidence") >= 17
    assert result["tests"] == ["block test"]


def test_an_added_method_meets_the_proposed_one_and_changes_no_other_verdict(run):
    linear()
    linear("other.csv", seed=1)
    table = f"""
datasets: [{{file: rows.csv}}]
protocol: {{repeats: 5}}
methods:
  mean: {{estimator: "sklearn.dummy:DummyRegressor"}}
  ridge: {RIDGE}, role: proposed, against: mean, tune: {{alpha: [1, 2]}}}}
metrics: rmse
notes: [Always, {{text: Of rows, datasets: rows}}]
chosen: {{where: these items, datasets: rows}}
"""
    before = run(table, "table")
    after = run(f"""
extends: table.yaml
datasets: [{{file: other.csv}}]
methods: {{own: {RIDGE}, params: {{alpha: 1000}}}}}}
""")
    cells = {cell["method"]: cell for cell in after["cells"] if cell["dataset"] == "rows"}
    (own,), (ridge,) = cells["own"]["comparisons"], cells["ridge"]["comparisons"]
    assert (own["against"], own["outcome"], ridge["outcome"]) == ("ridge", "worse", "better")
    assert ridge["interval"] == before["cells"][1]["comparisons"][0]["interval"]
    assert (before["notes"], after["notes"]) == (["Always", "Of rows"], ["Always"])
    assert ["Of rows" in info["notes"] for info in after["datasets"].values()] == [False, True]
    assert [(c["where"], c["datasets"], c["methods"]) for c in after["chosen"]] == [
        ("training rows", ["other", "rows"], ["ridge"]),
        ("these items", ["rows"], ["mean", "ridge"]),
        ("other data", ["other"], ["mean", "ridge"]),
    ]


@pytest.mark.parametrize(("protocol", "outcome"), [("Seeds", "not tested"), ("Draws", "better")])
def test_a_users_protocol_is_tested_if_it_says_how_its_splits_relate(run, protocol, outcome):
    linear()
    result = run(f"""
datasets: [{{file: rows.csv}}]
protocol: "mine:{protocol}"
methods: {{a: {RIDGE}, against: b}}, b: {RIDGE}, params: {{alpha: 2}}}}}}
metrics: rmse
""")
    assert result["cells"][0]["comparisons"][0]["outcome"] == outcome


def test_copies_do_not_raise_the_score_of_coin_tosses(run):
    rng = np.random.default_rng(0)
    a, b, c = np.tile(rng.normal(size=(3, 150)).round(2), 3)
    write("rows.csv", a=a, b=b, c=c, y=np.tile(rng.choice(["heads", "tails"], 150), 3))
    for protocol in ("{repeats: 5}", "cross-validation", "{name: few-labels, folds: 4}"):
        (cell,) = run(f"""
datasets: [{{file: rows.csv}}]
protocol: {protocol}
methods: {{nearest: {{estimator: "sklearn.tree:DecisionTreeClassifier"}}}}
metrics: accuracy
""")["cells"]
        assert cell["mean"] < 60


@pytest.mark.parametrize("codes", [["no", "yes"], [10, 20, 30]])
@pytest.mark.parametrize("protocol", ["{repeats: 3}", "{name: few-labels, folds: 3}"])
def test_metrics_for_classes_have_intervals(run, codes, protocol):
    rng, y = np.random.default_rng(0), np.arange(150) % len(codes)
    write("rows.csv", a=y + rng.normal(0, 0.4, 150), b=rng.normal(size=150), y=np.array(codes)[y])
    result = run(f"""
datasets: [{{file: rows.csv}}]
protocol: {protocol}
methods:
  logistic: {{estimator: "sklearn.linear_model:LogisticRegression", against: shares}}
  shares: {{estimator: "sklearn.dummy:DummyClassifier"}}
metrics: [auc, ap, brier, log_loss, balanced_accuracy, f1, skill,
  {{id: own, better: higher, function: "mine:confidence", response: predict_proba}}]
""")
    assert [cell["comparisons"][0]["outcome"] for cell in result["cells"][:8]] == ["better"] * 8
    naive = {cell["metric"]: cell["mean"] for cell in result["cells"][8:]}
    expected = [0.5, 100 / len(codes), np.log(len(codes)), 0]
    assert [naive[m] for m in ("auc", "ap", "log_loss", "skill")] == pytest.approx(
        expected, rel=0.05, abs=0.01
    )
