"""`active select` and `weak expand` as one loop, with a person who fills in the sheets."""

import stat
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import privml_cli
from tests.samples.active import write_photos, write_table

#: Two classes that meet at x0 = 7, in a square without clusters.
X = np.random.default_rng(0).uniform(0, 10, (300, 2)).round(3)
IDS = [f"n{row}" for row in range(300)]
TRUTH = pd.Series(np.where(X[:, 0] < 7, "007", "=high"), IDS)


@pytest.fixture(autouse=True)
def files(isolated):
    write_table("items.csv", X, IDS)
    TRUTH[:12].rename("label").to_csv("few.csv", index_label="id")


def read(name):
    return pd.read_csv(name, dtype=str, keep_default_na=False)


def fill_in(name, rows=slice(None)):
    sheet = read(name)
    empty = sheet.index[sheet.label == ""][rows]
    sheet.loc[empty, "label"] = TRUTH[sheet.id[empty]].to_numpy()
    sheet.to_csv(name, index=False)
    return sheet


def expand(privml, options="", labels="few.csv", code=0):
    return privml(*f"weak expand items.csv --labels {labels} {options}".split(), code=code)


def test_rounds_go_from_sheet_to_sheet_and_close_in_on_the_border(privml):
    select = ["active", "select", "items.csv", "-k", 12]
    first = privml(*select, "--sheet", "0.csv").out
    assert first == privml(*select, "--method", "graph-ted").out
    assert read("0.csv").label.tolist() == [""] * 12
    for turn in (1, 2):
        fill_in(f"{turn - 1}.csv")
        privml(*select, "--labelled", f"{turn - 1}.csv", "--sheet", f"{turn}.csv")
    sheet = fill_in("2.csv")
    assert sheet.id.nunique() == len(sheet) == 36
    blind = privml(*select, "--labelled", "1.csv", "--method", "graph-ted", "--json").json

    def from_border(ids):
        return np.mean([abs(X[IDS.index(name), 0] - 7) for name in ids])

    assert from_border(sheet.id[:12]) < from_border([row["id"] for row in blind]) / 2
    found = expand(privml, "--json", "2.csv")
    assert np.mean([row["label"] for row in found.json] == TRUTH) > 0.97
    assert "36 given" in found.err and "--audit" in found.err and "accuracy" not in found.err


def test_an_audit_gives_the_accuracy_of_the_listed_guesses_and_adds_its_labels(privml):
    before = pd.DataFrame(expand(privml, "--json").json).set_index("id")
    expand(privml, "--audit 60 -o audit.csv")
    sheet = fill_in("audit.csv")
    assert list(sheet) == ["id", "guess", "label"] and sheet.id.nunique() == 60
    assert "given" not in set(before.source[sheet.id])
    assert sheet.guess.str.lstrip("'").tolist() == before.label[sheet.id].tolist()
    right = int((before.label == TRUTH)[sheet.id].sum())
    low, high = binomtest(right, 60).proportion_ci()
    answer = expand(privml, "--checked audit.csv --json")
    assert f"{right} of 60 checked labels were right" in answer.err and right < 60
    assert f"[{np.floor(100 * low):.0f}%, {np.ceil(100 * high):.0f}%]" in answer.err
    after = pd.DataFrame(answer.json).set_index("id").loc[sheet.id]
    assert (after.label == TRUTH[sheet.id]).all() and set(after.source) == {"given"}
    assert set(after.confidence) == {1}
    twice = expand(privml, "--checked audit.csv", "few.csv --labels audit.csv")
    assert f"{right} of 60 checked" in twice.err  # a label never scores a fit that saw it


def test_wrong_guesses_lower_the_confidences_and_skipped_rows_widen_the_interval(privml):
    expand(privml, "--audit 30 -o audit.csv")
    sheet = read("audit.csv")
    sheet.loc[:19, "label"] = np.where(sheet.guess[:20] == "007", "=high", "007")
    sheet.to_csv("audit.csv", index=False)
    checked = privml_cli.expand_labels("items.csv", ["few.csv"], checked=["audit.csv"])
    plain = privml_cli.expand_labels("items.csv", ["few.csv", "audit.csv"])
    assert (checked.found.confidence < plain.found.confidence)[checked.automatic].all()
    assert checked.audit.interval == pytest.approx((0, binomtest(10, 30).proportion_ci().high))


def test_automatic_labels_do_not_come_back_as_given_ones(privml):
    first = expand(privml).out
    Path("all.csv").write_text(first)
    again = expand(privml, labels="all.csv")
    assert again.out == first and "288 labels of all.csv are automatic" in again.err


def test_a_sheet_joins_labels_under_another_heading(privml):
    read("few.csv").rename(columns={"label": "kind"}).to_csv("few.csv", index=False)
    select = "active select items.csv -k 3 --labelled few.csv --target kind --sheet s.csv"
    assert "of 2 classes" in privml(*select.split()).err
    fill_in("s.csv")
    assert "15 given" in expand(privml, "--labels s.csv --target kind").err


@pytest.mark.parametrize("method", ["committee", "ws-knn"])
def test_the_model_repeats_the_labels_and_is_unsure_far_away(privml, method):
    found = expand(privml, f"--method {method} --model m.privml --json").json
    predicted = privml("predict", "m.privml", "items.csv", "--json").json
    assert [row["label"] for row in predicted] == [row["label"] for row in found]
    assert stat.S_IMODE(Path("m.privml").stat().st_mode) == 0o600
    Path("new.csv").write_text("x0,x1\n2,5\n900,5\n")
    near, far = privml("predict", "m.privml", "new.csv", "--json").json
    assert near["p(007)"] > 0.8 and far["p(007)"] == pytest.approx(0.5)


@pytest.mark.parametrize("method", ["committee", "ws-opf", "ws-knn", "ws-svm"])
def test_mixed_units_need_no_preparation(privml, method):
    rng, y = np.random.default_rng(0), np.arange(120) % 2
    height, income = 1.5 + 0.4 * y + rng.normal(0, 0.03, 120), rng.uniform(1e4, 9e4, 120).round()
    labels = [*y[:20], *[""] * 100]
    write_table("items.csv", np.column_stack([height, income]), IDS[:120], label=labels)
    found = expand(privml, f"--method {method} --json", "items.csv").json
    assert np.mean([int(row["label"]) for row in found] == y) > 0.97


@pytest.mark.parametrize("method", ["committee", "ws-opf"])
def test_a_far_cluster_is_doubted_and_then_asked_for(privml, method):
    write_table("items.csv", np.vstack([X[:100], X[100:115] / 10 + [90, 0]]), IDS[:115])
    answer = expand(privml, f"--method {method} --json")
    assert max(row["confidence"] for row in answer.json[100:]) < 0.05
    assert "15 items lie far from every label" in answer.err
    picked = privml_cli.select_items("items.csv", 3, ["few.csv"])
    assert picked.rows.max() >= 100


def test_an_empty_row_is_never_picked(privml):
    Path("t.csv").write_text("a,b\n0,0\n,\n1,0\n5,5\n")
    assert sorted(privml_cli.select_items("t.csv", 3).ids) == ["1", "3", "4"]


def test_photos_are_shown_on_a_page(privml, colour_backbone):
    write_photos([f"{number:02}" for number in range(9)])
    Path("done.csv").write_text("id,label\n00.png,<b>red\n01.png,green\n")
    html = "--html", "p.html"
    picks = privml(
        "active", "select", "photos", "-k", "3", "--labelled", "done.csv", *html, "--json"
    )
    page = Path("p.html").read_text()
    assert page.count("data:image/jpeg") == 3
    assert all(f"{row['rank']}. {row['id']}" in page for row in picks.json)
    privml("weak", "expand", "photos", "--labels", "done.csv", "--audit", 7, *html)
    assert "&lt;b&gt;red" in Path("p.html").read_text() and "<b>" not in Path("p.html").read_text()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("active select items.csv --sheet work.csv", "may hold your labels"),
        ("active select items.csv --sheet s.csv -o s.csv", "two names"),
        ("active select items.csv --html p.html", "is a table"),
        ("weak expand items.csv --labels few.csv --audit 5 -o work.csv", "may hold your labels"),
        ("weak expand items.csv --labels few.csv --audit 289", "Audit from 1 to 288"),
        ("weak expand items.csv --labels few.csv --checked work.csv", "No checked item has a"),
        ("weak expand items.csv --labels few.csv --checked few.csv", "beside the checked ones"),
        ("weak expand items.csv --labels few.csv --html p.html", "Add --audit"),
        ("weak expand items.csv --labels few.csv --model few.csv", "also an input"),
    ],
)
def test_bad_input_is_explained_and_loses_nothing(privml, command, message):
    Path("work.csv").write_text("id,label\nn50,\n")
    assert message in privml(*command.split(), code=2).err
    assert Path("work.csv").read_text() == "id,label\nn50,\n" and len(read("few.csv")) == 12
