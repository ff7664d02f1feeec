import csv
import io
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from privml_cli import Roles, compare_table
from tests.samples.vsvr import patients

ROLES = ["--target", "outcome", "--privileged", "biopsy,grade"]
BRIEF = ["--repeats", "3", "--no-curve"]


@pytest.fixture
def table():
    table, _ = patients()
    table.to_csv("patients.csv", index=False)
    return table


def test_compare_gives_the_verdict_first_a_curve_and_the_same_again(privml):
    patients(150, columns=40)[0].to_csv("patients.csv", index=False)
    command = ["compare", "patients.csv", "--target", "outcome", "--privileged", "biopsy"]
    command += ["--group", "hospital", "--ignore", "notes,grade"]
    done = privml(*command, "--jobs", "1")
    assert done.out.startswith("Verdict: helped.")
    for expected in ("Constant", "Shuffled PI", "PI at test time", "a quarter of the labels (30)"):
        assert expected in done.out
    assert done.err.count("Read 150 rows") == 1
    assert Path("patients.curve.png").read_bytes().startswith(b"\x89PNG")

    answer = privml(*command, "--json").json
    assert (answer["verdict"], list(answer["choices"])) == ("helped", ["KRR+"])
    assert answer["figure"] == "patients.curve.png"
    assert answer["explained"]["features and PI"] > answer["explained"]["features"] + 0.1
    (judged,) = [cell for cell in answer["cells"] if cell["pi_verdict"]]
    assert [test["against"] for test in judged["comparisons"]] == ["plain", "privileged-shuffled"]
    assert all(test["interval"][1] < 0 for test in judged["comparisons"])


def test_noise_does_not_help_classes_in_a_spreadsheet(privml, table):
    rng = np.random.default_rng(1)
    labels = pd.cut(table.outcome, [0, 90, 110, 999], labels=["low", "middle", "high"])
    noisy = table.assign(
        outcome=labels, biopsy=rng.normal(size=90), grade=rng.choice(["p", "q"], 90)
    )
    noisy.to_excel("noise.xlsx", index=False)
    text = privml("compare", "noise.xlsx", *ROLES, *BRIEF).out
    assert text.startswith(("Verdict: no evidence", "Verdict: no gain")) and "Brier skill" in text
    assert not list(Path().glob("*.png"))


def test_copies_of_coin_tosses_are_still_coin_tosses():
    rng = np.random.default_rng(2)
    once = pd.DataFrame(rng.normal(size=(30, 5)), columns=list("abcdz")).assign(y=["h", "t"] * 15)
    roles = Roles(target="y", privileged="z")
    found = compare_table(pd.concat([once] * 3), roles, metric="accuracy")
    assert found.result.select(method="plain")[0].mean < 75


def test_with_a_time_later_rows_test():
    rng = np.random.default_rng(3)
    steps = np.repeat([0, 3, 1, 2, 9], 16) + 0.1 * rng.normal(size=80)
    frame = pd.DataFrame({"t": np.arange(80) / 2, "z": rng.normal(size=80), "y": steps})
    found = compare_table(frame, Roles(target="y", privileged="z", time="t"))
    assert found.result.select(method="constant")[0].mean == pytest.approx(7.5, abs=0.1)
    assert found.result.select(method="plain")[0].mean > 5


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (["--target", "outcom"], "Did you mean 'outcome'"),
        (["--privileged", "outcome"], "two parts"),
        (["--privileged", " ,"], "names no column"),
        (["--privileged", "name"], "no privileged column is left"),
        (["--group", "notes"], "makes 2 groups"),
        (["--metric", "auc"], "for numbers, choose among rmse"),
        (["--out", "patients.csv"], "End its name in .png"),
    ],
)
def test_compare_refuses_bad_input(privml, table, changes, cause):
    given = dict([ROLES[:2], ROLES[2:], changes])
    assert cause in privml("compare", "patients.csv", *chain(*given.items()), code=2).err


def test_too_few_rows_or_too_many_classes(privml, table):
    table[:30].to_csv("few.csv", index=False)
    assert "25 rows have both" in privml("compare", "few.csv", *ROLES, code=2).err
    patients(150)[0].to_csv("many.csv", index=False)
    command = ["vsvr", "train", "many.csv", *ROLES, "--task", "classification"]
    assert "147 classes" in privml(*command, code=2).err


def test_a_trained_model_predicts_without_the_pi(privml, table):
    new, truth = patients(200, seed=1)
    new.drop(columns=["biopsy", "grade", "outcome"]).iloc[:, ::-1].to_csv("new-patients.csv")
    assert (
        "Trained KRR+ on 87"
        in privml("vsvr", "train", "patients.csv", *ROLES, "-o", "m.privml").err
    )
    privml("vsvr", "predict", "m.privml", "new-patients.csv", "--id", "name", "-o", "predicted.csv")
    predicted = pd.read_csv("predicted.csv")
    assert predicted.name.tolist() == new.name.tolist()
    assert np.sqrt(np.mean((predicted.outcome - truth) ** 2)) < 0.3 * truth.std()

    new.drop(columns="x3").to_csv("short.csv")
    assert "no column 'x3'" in privml("vsvr", "predict", "m.privml", "short.csv", code=2).err
    assert (
        "also an input"
        in privml("vsvr", "predict", "m.privml", "short.csv", "-o", "m.privml", code=2).err
    )


@pytest.mark.parametrize("method", ["support-vectors", "distillation", "weighting"])
def test_each_method_survives_the_model_file(privml, table, method):
    privml("vsvr", "train", "patients.csv", *ROLES, "--method", method, "--ordinal", "grade")
    predicted = [
        row["outcome"]
        for row in privml("vsvr", "predict", "vsvr.privml", "patients.csv", "--json").json
    ]
    assert table.outcome.corr(pd.Series(predicted)) > 0.8


def test_classes_come_back_as_text_that_stays_text(privml, table):
    table.assign(outcome=np.where(table.outcome > 100, "=1+1", "low")).to_csv("c.csv", index=False)
    privml("vsvr", "train", "c.csv", *ROLES)
    _, *rows = csv.reader(io.StringIO(privml("vsvr", "predict", "vsvr.privml", "c.csv").out))
    assert {cell for (cell,) in rows} == {"'=1+1", "low"}
    for changes, cause in [(["--method", "weighting"], "among"), (["--ordinal", "x1"], "no such")]:
        assert cause in privml("vsvr", "train", "c.csv", *ROLES, *changes, code=2).err
