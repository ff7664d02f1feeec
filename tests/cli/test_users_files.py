"""Each rule on users' files, in every command that it applies to."""

import csv
import io
import stat
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat
from typer.main import get_command

import privml_cli
from privml_cli.cli.app import COMMANDS, build_app

ROWS = 40
#: The commands that make a model, from items and from their labels in the same or another file.
TABLE, FILES = "{items} --target y --privileged hint", "{items} {labels}"
TRAINING = {
    "train": f"train {TABLE} -o m.privml",
    "vsvr": f"vsvr train {TABLE} --method ridge -o m.privml",
    "aesthetics": f"aesthetics train {FILES} --score y --attributes hint --epochs 2 -o m.privml",
    "mlr": f"mlr train {FILES} --labels ranks --epochs 2 -o m.privml",
    "objects": f"object-recognition train {FILES} -o m.privml",
    "complete": "regularized complete {items} --labels gap --method ml-knn --model m.privml",
    "expand": "weak expand {items} --labels {labels} --target label --model m.privml",
}
READING = TRAINING | {
    "select": "active select {items} -k 3 --labelled {labels}",
    "compare": f"compare {TABLE} --repeats 5 --no-curve -j 0",
    "bags": "regularized bags {items} --bag sample --labels gap --method miml-knn",
    "spec": "run s.yaml -j 0",
}
TARGETS = {"aesthetics": ["y", "hint"], "mlr": ["ranks"], "objects": ["tags"], "expand": ["label"]}
OWN = {"select": ["label"], "complete": ["gap"], "bags": ["gap"]} | TARGETS
JOINING = [*TARGETS, "select"]
LABELS = ["y", "hint", "ranks", "tags", "gap", "label"]
each_reader = pytest.mark.parametrize("command", READING)
each_trainer = pytest.mark.parametrize("command", TRAINING)


def frame():
    """`a` decides every label. `sample` is a shuffled counter, with no telling heading."""
    rng = np.random.default_rng(0)
    high, known = np.arange(ROWS) % 2 == 1, np.arange(ROWS) < 30
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(0, 10, ROWS), "D")
    columns = {
        "sample": rng.permutation(ROWS) + 1,
        "a": (2 * high + rng.uniform(0, 0.5, ROWS)).round(3),
        "zip": rng.choice(["02139", "10001", "94110"], ROWS),
        "smoker": rng.choice(["no", "yes"], ROWS),
        "day": days.strftime("%Y-%m-%d"),
        "y": (10 * high + rng.normal(0, 0.1, ROWS)).round(3),
        "hint": rng.normal(size=ROWS).round(3),
        "ranks": np.where(high, "sky > sea", "sea"),
        "tags": np.where(high, "dog; cat", "cat; ball"),
        "gap": np.where(known, high.astype(int).astype(str), None),
        "label": np.where(known, np.where(high, "007", "07"), None),
    }
    return pd.DataFrame(columns)


@pytest.fixture
def run(privml):
    def run(command, items=None, labels=None, code=0, name="t.csv", **saving):
        items = frame() if items is None else items
        if isinstance(items, str):
            Path(name).write_text(items)
        elif name.endswith(".csv"):
            items.to_csv(name, index=False, **saving)
        else:
            getattr(items, "to_excel" if name.endswith(".xlsx") else "to_parquet")(
                name, index=False
            )
        ignore = [label for label in LABELS if label not in OWN.get(command, ["y", "hint"])]
        if labels is not None:
            labels.to_csv("labels.csv", index=False)
        Path("s.yaml").write_text(
            f"datasets: [{{file: {name}, privileged: hint, ignore: {ignore}}}]\nmetrics: rmse\n"
            "protocol: {repeats: 3}\nmethods: {ridge: {estimator: 'sklearn.linear_model:Ridge'}}"
        )
        files = {"items": name, "labels": name if labels is None else "labels.csv"}
        ignoring = [] if command == "spec" else ["--ignore", ",".join(ignore)]
        return privml(*READING[command].format(**files).split(), *ignoring, code=code)

    return run


def answers(privml, text, *options):
    """The records of `predict`, without the items' names."""
    Path("new.csv").write_text(text)
    found = privml("predict", "m.privml", "new.csv", "--json", *options).json
    records = list(found["scores"].values()) if isinstance(found, dict) else found
    return [{k: v for k, v in r.items() if k not in {"item", "photo"}} for r in records]


def numbers(records):
    """All the numbers in some records, and all the rest."""
    flat = pd.json_normalize([{k: v for k, v in r.items() if k != "note"} for r in records])
    leaves = [leaf for cell in flat.to_numpy().ravel() for leaf in _leaves(cell)]
    return [pytest.approx(leaf, abs=2e-3) if isinstance(leaf, float) else leaf for leaf in leaves]


def _leaves(value):
    parts = value.values() if isinstance(value, dict) else value
    return (
        [x for part in parts for x in _leaves(part)] if isinstance(value, dict | list) else [value]
    )


@each_reader
def test_it_says_how_it_read_and_takes_no_counter_or_label_for_a_feature(run, command):
    told = run(command).err
    kinds = "features: 1 number, 1 category (zip), 1 yes/no (smoker), 1 date (day)"
    assert f"Read {ROWS} rows of t.csv; {kinds}" in told


@each_reader
def test_a_near_number_is_an_error_that_names_the_cell(run, command):
    items = frame().astype({"a": str})
    items.loc[3:, "a"] = "<12"
    assert "t.csv:5: column 'a': '<12' is not a number" in run(command, items, code=2).err


@each_reader
def test_an_unclosed_quote_is_an_error_with_its_line(run, command):
    lines = frame().to_csv(index=False).splitlines()
    lines[6] = lines[6].replace(",", ',"', 1)
    assert "t.csv:7: a quotation mark" in run(command, "\n".join(lines), code=2).err


@pytest.mark.parametrize("command", JOINING)
def test_labels_join_by_name_and_are_no_features_in_the_other_file(run, command):
    together = run(command).out, Path("m.privml").exists() and privml_cli.load_model("m.privml")
    labels = frame()[["sample", *OWN[command]]].iloc[::-1]
    answer = run(command, labels=labels)
    assert answer.out == together[0] and "features: 1 number," in answer.err
    if together[1] and command != "mlr":  # whose batches follow the order of the labels
        now, then = (
            m.predict("t.csv").records() for m in (privml_cli.load_model("m.privml"), together[1])
        )
        assert numbers(now) == [getattr(x, "expected", x) for x in numbers(then)]


@pytest.mark.parametrize("command", ["aesthetics", "mlr", "expand"])
def test_named_items_are_never_joined_by_position(run, command):
    told = run(command, labels=frame()[OWN[command]].fillna("07"), code=2).err
    assert "does not name the items" in told


@each_trainer
def test_a_model_reads_new_rows_as_it_read_its_own(run, privml, command):
    run(command, sep=";", decimal=",")
    usual = "02139,yes,2024-01-03"
    rows = [
        f'"2,125",{usual}',
        ",,,",
        '"2,125",2139,TRUE,3 Jan 2024',
        "-,-,-,-",
        '"2,125",99999,ys,',
        '"2,125",,,',
        f"90,{usual}",
    ]
    found = answers(privml, "\n".join(["a,zip,smoker,day", *rows]))
    notes = [record.pop("note") for record in found]
    assert [bool(note) for note in notes] == [False, True, False, True, True, False, True]
    assert "'99999' is new" in notes[4] and "'ys'" in notes[4] and "far outside" in notes[6]
    for one, other in [(0, 2), (1, 3), (4, 5)]:
        assert numbers([found[one]]) == [getattr(x, "expected", x) for x in numbers([found[other]])]
    Path("new.csv").write_text(f'a,zip,smoker,day\n1,"{usual}\n2,{usual}\n')
    assert "new.csv:2: a quotation" in privml("predict", "m.privml", "new.csv", code=2).err


@each_trainer
def test_an_answer_depends_on_no_other_row_and_on_no_privileged_column(run, command):
    run(command)
    model, rows = privml_cli.load_model("m.privml"), frame().drop(columns="sample")
    rows.loc[::7, "a"], rows.loc[::5, "zip"] = np.nan, "new"
    whole = model.predict(rows)
    assert whole.scores

    @given(st.lists(st.integers(0, ROWS - 1), min_size=1, max_size=6))
    @settings(max_examples=8)
    def check(chosen):
        part = model.predict(rows.iloc[chosen].drop(columns=LABELS).reset_index(drop=True))
        assert part.notes == whole.take(chosen).notes
        for name, values in part.columns.items():
            assert numbers([{"v": values}]) == _leaves(whole.take(chosen).columns[name])

    check()


@each_trainer
def test_an_output_keeps_its_mode_and_follows_a_link(run, privml, command):
    for name in ("kept.privml", "kept.csv"):
        Path(name).touch(0o600)
    Path("m.privml").symlink_to("kept.privml")
    Path("out.csv").symlink_to("kept.csv")
    run(command)
    privml("predict", "m.privml", "t.csv", "-o", "out.csv")
    for link in map(Path, ("m.privml", "out.csv")):
        assert link.is_symlink() and link.stat().st_size
        assert stat.S_IMODE(link.stat().st_mode) == 0o600


@pytest.mark.parametrize("command", ["expand", "select", "bags", "spec"])
@pytest.mark.parametrize("name", ["t.xlsx", "t.parquet"])
def test_every_format_gives_the_same_answer(run, command, name):
    assert run(command, name=name).out == run(command).out


@pytest.mark.parametrize("keys", [("X", "Y"), ("fea", "gnd")])
def test_arrays_in_matlab_numpy_and_memory_give_the_same_answer(privml, keys):
    X, y = (
        frame()[["a", "hint"]].to_numpy(),
        np.where(np.arange(ROWS) < 6, np.arange(ROWS) % 2, np.nan),
    )
    savemat("t.mat", dict(zip(keys, (X, y), strict=True)))
    np.save("X.npy", X)
    np.save("y.npy", y)
    found = privml("weak", "expand", "t.mat", "--labels", "t.mat", "--json").json
    assert [row["label"] for row in found] == ["0", "1"] * (ROWS // 2)
    assert privml("weak", "expand", "X.npy", "--labels", "y.npy", "--json").json == found
    assert privml_cli.expand_labels(X, [y]).records() == found


def test_an_empty_row_keeps_its_number(privml):
    Path("items.csv").write_text("a,b\n0,0\n,\n0.1,0\n5,5\n0,0.1\n5.1,5\n5,5.1\n")
    Path("few.csv").write_text("id,label\n3,low\n4,high\n")
    found = privml("weak", "expand", "items.csv", "--labels", "few.csv", "--json").json
    labels = [row["label"] for row in found]
    assert labels[:1] + labels[2:] == ["low", "low", "high", "low", "high", "high"]


def test_what_one_round_writes_the_next_reads(privml):
    names = ["-a", "+b", "@c", "=d", "'=e", "007", "1790000000000000001", "1790000000000000002"]
    pd.DataFrame({"id": names, "x": np.arange(8) % 2 + np.arange(8) / 50}).to_parquet("t.parquet")
    privml("active", "select", "t.parquet", "-k", 5, "-o", "first.csv")
    second = privml("active", "select", "t.parquet", "-k", 3, "--labelled", "first.csv", "--json")
    first = [row["id"] for row in privml("active", "select", "t.parquet", "-k", 5, "--json").json]
    assert sorted(first + [row["id"] for row in second.json]) == sorted(names)


def test_filling_in_changes_no_other_cell(privml):
    items = frame().assign(post=10**18 + np.arange(ROWS), share="12%", version="1.10", sign="-")
    text = items.to_csv(sep="\t", index=False)
    Path("t.tsv").write_text(text)
    filled = privml("regularized", "complete", "t.tsv", "--labels", "gap").out
    before, after = (
        np.array(list(csv.reader(io.StringIO(t), delimiter="\t"))) for t in (text, filled)
    )
    assert np.argwhere(before != after).tolist() == [[row, 9] for row in range(31, 41)]


def leaves(group, path=()):
    for name, command in group.commands.items():
        yield from (
            leaves(command, (*path, name))
            if hasattr(command, "commands")
            else [((*path, name), command)]
        )


def test_an_option_given_twice_adds_up_or_is_refused(privml):
    for path, command in leaves(get_command(build_app(list(COMMANDS)))):
        for option in command.params:
            flag = option.opts[0]
            if flag.startswith("-") and not (option.is_flag or option.multiple):
                assert "given 2 times" in privml(*path, flag, 1, flag, 1, code=2).err
            assert option.multiple or option.metavar != "COL,COL"
    items = frame()
    items[["sample", "a"]].to_csv("t.csv", index=False)
    for name, rows in [("one.csv", items[:6]), ("two.csv", items[6:12])]:
        rows[["sample", "label"]].to_csv(name, index=False)
    assert (
        "12 given"
        in privml("weak", "expand", "t.csv", "--labels", "one.csv", "--labels", "two.csv").err
    )
