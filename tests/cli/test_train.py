import io
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from privml_cli import Roles, load_model, train_table
from privml_cli.datasets.sets.tabular import windows
from tests.samples.vsvr import patients


def predicted(privml, frame):
    frame.to_csv("new.csv", index=False)
    return pd.read_csv(io.StringIO(privml("predict", "model.privml", "new.csv").out))


def test_the_stated_error_is_that_of_the_model_which_holds_no_row(privml):
    table, (new, clean) = patients(120, columns=10)[0], patients(600, seed=1, columns=10)
    new, clean = new[6:], clean[6:]
    table.to_csv("patients.csv", index=False)
    roles = ["--target", "outcome", "--privileged", "biopsy", "--ignore", "grade"]
    report = privml("train", "patients.csv", *roles, "--json").json
    answers = predicted(privml, new.drop(columns=["biopsy", "grade", "outcome"]))
    truth, (low, high) = new.outcome.to_numpy(), report["scores"]["privileged"]["RMSE"]["interval"]
    assert low < np.sqrt(np.mean((answers.outcome - clean) ** 2) + 10**2) < high
    assert report["priv_route"] == "correction"
    assert 0.85 < np.mean((answers["outcome 5%"] < truth) & (truth < answers["outcome 95%"])) < 0.97

    with zipfile.ZipFile("model.privml") as archive:
        arrays = [np.load(archive.open(n)) for n in archive.namelist() if n.endswith(".npy")]
    assert not any(len(table) in a.shape or len(table) - 3 in a.shape for a in arrays)
    for part in load_model("model.privml").estimator.parts_:
        for stack in part["stacks"]:
            for kernel in (p for p in stack["predictors"] if p["kind"] == "kernel"):
                rows = table[[f"x{n}" for n in range(10)]].dropna().to_numpy()
                alike = np.corrcoef(kernel["landmarks"][:, :10], rows)[:64, 64:]
                assert alike.max() < 0.99


def test_a_rare_class_gets_probabilities_that_beat_its_share(privml):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(1400, 3)), columns=["a", "b", "c"])
    frame["y"] = np.where(frame.b + rng.normal(size=1400) > 2.2, "yes", "no")
    frame[:400].to_csv("rare.csv", index=False)
    text = privml("train", "rare.csv", "--target", "y").out
    assert "if shuffled: b (" in text and "PI" not in text
    answers = predicted(privml, frame[400:])
    assert list(answers)[:3] == ["y", "p(no)", "p(yes)"]
    is_yes = frame.y[400:].to_numpy() == "yes"
    skill = 100 * (1 - np.mean((answers["p(yes)"] - is_yes) ** 2) / is_yes.var())
    assert skill > 10
    assert f"Brier skill {skill:.2f}" in privml("predict", "model.privml", "new.csv").err


def visits(own_levels):
    rng = np.random.default_rng(1)
    patient = rng.permutation(np.arange(240) % 15)
    level = rng.normal(size=15) * 5 if own_levels else np.arange(15.0)
    return pd.DataFrame(
        {"who": patient, "x": rng.normal(size=240), "y": level[patient] + rng.normal(size=240)}
    )


def test_a_forgotten_group_gets_its_error_on_new_values():
    group = train_table(visits(own_levels=True), Roles(target="y")).forgotten_group
    assert (group.column, group.values) == ("who", 15)
    assert group.known < 2 and group.new > 4
    assert train_table(visits(own_levels=False), Roles(target="y")).forgotten_group is None


def test_a_trend_is_forecast_and_tested_on_the_latest_rows(privml):
    rng, days = np.random.default_rng(2), pd.date_range("2024-01-01", periods=110)
    frame = pd.DataFrame({"day": days, "y": np.arange(110) + rng.normal(size=110)})
    frame[:90].to_csv("sales.csv", index=False)
    assert "the latest 18 rows, by day" in privml("train", "sales.csv", "--target", "y").out
    assert np.sqrt(np.mean((predicted(privml, frame[90:]).y - np.arange(90, 110)) ** 2)) < 3


def test_a_table_of_the_catalogue_brings_its_roles(privml, monkeypatch, tmp_path):
    monkeypatch.setenv("PRIVML_DATA", str(tmp_path / "data"))
    assert "privml data fetch student" in privml("train", "student", code=2).err
    rng = np.random.default_rng(3)
    frame = pd.DataFrame(rng.normal(size=(30, 5)), columns=["age", "absences", "G1", "G2", "G3"])
    (tmp_path / "data" / "student").mkdir(parents=True)
    frame.to_csv(tmp_path / "data" / "student" / "student-por.csv", index=False)
    for changes, target in [([], "G3"), (["--target", "G2", "--privileged", "G1"], "G2")]:
        privml("train", "student", *changes)
        model = load_model("model.privml")
        assert (list(model.recipe.columns), list(model.targets)) == (["age"], [target])


def test_a_catalogue_table_knows_the_task_of_its_own_target_only(privml, monkeypatch, tmp_path):
    monkeypatch.setenv("PRIVML_DATA", str(tmp_path / "data"))
    rng = np.random.default_rng(3)
    frame = pd.DataFrame(rng.normal(size=(30, 4)), columns=["age", "absences", "G1", "G2"])
    frame = frame.assign(G3=rng.integers(8, 12, 30), school=rng.choice(["GP", "MS"], 30))
    (tmp_path / "data" / "student").mkdir(parents=True)
    frame.to_csv(tmp_path / "data" / "student" / "student-por.csv", index=False)
    assert "--task" not in privml("train", "student").err
    assert "--task" in privml("train", "data/student/student-por.csv", "--target", "G3").err
    privml("train", "student", "--target", "school")
    assert list(load_model("model.privml").classes) == ["GP", "MS"]


def test_windows_put_the_next_rows_beside_each_start():
    found = windows(pd.DataFrame({"a": range(10), "b": 0}), ["a"], steps=2, every=4)
    assert found.fillna(-1).to_numpy().tolist() == [[0, 0, 1, 2], [4, 0, 5, 6], [8, 0, 9, -1]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["studnet"], "Did you mean 'student'"),
        (["few.csv", "--target", "outcome"], "At least 10"),
        (["patients.csv", "--target", "outcome", "--group", "site"], "site"),
        (["patients.csv", "--target", "outcome", "-o", "patients.csv"], "also an input"),
    ],
)
def test_train_refuses_bad_input(privml, arguments, cause):
    table = patients(columns=2)[0]
    table.to_csv("patients.csv", index=False)
    table[:9].to_csv("few.csv", index=False)
    assert cause in privml("train", *arguments, code=2).err
    assert not Path("model.privml").exists()
