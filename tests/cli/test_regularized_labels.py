"""`privml regularized complete` and `bags`."""

import csv
import io
import re
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

from privml_cli.cli.regularized import bags as bags_command
from privml_cli.cli.regularized import complete as complete_command
from privml_cli.inputs.formats.arff import read_arff
from privml_cli.workflows import filling, label_bags
from tests.samples.labels import GAPS, POINTS, TRUTH, regions, songs, songs_arff


def parsed(text):
    return np.array(list(csv.reader(io.StringIO(text))))


def write(name, text):
    Path(name).write_text(text)
    return name


@pytest.mark.parametrize("method", list(complete_command.Method))
def test_each_method_fills_the_gaps_and_keeps_the_rest(privml, method):
    file = write("songs.csv", songs())
    answer = privml("regularized", "complete", file, "--labels", "happy,loud", "--method", method)
    cells = parsed(answer.out)
    np.testing.assert_array_equal(cells[1:, 3:].astype(int), TRUTH)
    np.testing.assert_array_equal(cells[:, :3], parsed(songs())[:, :3])
    assert "Filled in 21 labels" in answer.err


def test_the_examples_run(privml):
    write("songs.csv", songs())
    write("regions.csv", regions())
    for example, out in [(complete_command, "filled.csv"), (bags_command, "photos.csv")]:
        privml(*example.EXAMPLE.split()[2:])
        np.testing.assert_array_equal(parsed(Path(out).read_text())[1:, -2:].astype(int), TRUTH)


@pytest.mark.parametrize(("no", "yes", "gap"), [("No", "Yes", "?"), ("-1", "1", "NA")])
def test_labels_keep_their_spelling(privml, no, yes, gap):
    file = write("songs.csv", songs(no, yes, gap))
    cells = parsed(privml("regularized", "complete", file, "--labels", "h*,LOUD").out)
    np.testing.assert_array_equal(cells[1:, 3:], np.where(TRUTH, yes, no))


def test_the_separator_the_decimal_commas_and_a_title_stay(privml):
    def saved(text):
        return "My songs\n\n" + text.replace(",", ";").replace(".", ",")

    file = write("songs.csv", saved(songs(name="+{}")))
    filled = privml("regularized", "complete", file, "--labels", "happy,loud").out
    lines = [
        f"+{i},{x},{y},{a},{b}\n"
        for i, ((x, y), (a, b)) in enumerate(zip(POINTS, TRUTH, strict=True))
    ]
    assert filled == saved(songs().splitlines(True)[0] + "".join(lines))


def test_arff_comes_back_as_arff_with_scores(privml):
    songs_arff()
    privml("regularized", "complete", "songs-train.arff", "--scores", "-o", "filled.arff")
    filled = read_arff(Path("filled.arff"))
    np.testing.assert_array_equal(filled.matrix(filled.names[1:5]), np.hstack([POINTS, TRUTH]))
    scores = filled.matrix(["happy score", "loud score"])
    np.testing.assert_array_equal(np.isnan(scores), ~GAPS)
    assert scores[GAPS & (TRUTH == 1)].min() > scores[GAPS & (TRUTH == 0)].max()


def test_a_large_set_is_tested_on_a_sample(privml, monkeypatch):
    monkeypatch.setattr(filling, "ENOUGH_ROWS", 30)
    monkeypatch.setattr(filling, "ENOUGH_LABELLED", 30)
    answer = privml("regularized", "complete", write("t.csv", songs()), "--labels", "happy,loud")
    assert 30 < int(re.search(r"of (\d+) known", answer.err)[1]) < 70  # all rows would give 100
    np.testing.assert_array_equal(parsed(answer.out)[1:, 3:].astype(int), TRUTH)


def test_useless_features_bring_a_warning(privml):
    rows = "".join(f"1,{'' if i < 3 else int(i % 8 == 0)}\n" for i in range(60))
    answer = privml("regularized", "complete", write("t.csv", "x,y\n" + rows), "--labels", "y")
    assert "no better than guessing" in answer.err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (songs(), [], "--labels a,b"),
        (songs(), ["--labels", "hapy"], "Did you mean 'happy'?"),
        (songs(), ["--labels", "tempo"], "t.csv:2: column 'tempo': '0.63' is neither yes nor no"),
        (songs(yes="x"), ["--labels", "happy"], "'x' is neither"),
        (songs(gap="-1"), ["--labels", "happy"], "t.csv:2: column 'happy': -1 may mean no or"),
        (songs(no=""), ["--labels", "happy"], "never says no"),
        (songs(gap="0"), ["--labels", "happy"], "no missing label"),
        (songs(), ["--labels", "happy,loud", "--ignore", "tempo,energy"], "no features"),
        ("x,y\n1,0\n2,1\n3,\n", ["--labels", "y"], "at least 5 items"),
        (songs(), ["--labels", "happy", "-o", "t.csv"], "also an input"),
        (songs(), ["--labels", "happy", "-o", "t.arff"], "End the name in .csv"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_complete_names_what_is_wrong(privml, text, options, message):
    assert message in privml("regularized", "complete", write("t.csv", text), *options, code=2).err
    assert Path("t.csv").read_text() == text


@pytest.mark.parametrize("method", list(bags_command.Method))
def test_each_method_labels_bags(privml, method):
    file, options = write("t.csv", regions()), ["--bag", "photo", "--labels", "s*"]
    cells = parsed(privml("regularized", "bags", file, *options, "--method", method).out)
    assert cells[:, 0].tolist() == ["photo", *(f"p{i}" for i in range(60))]
    assert np.mean(cells[1:, 1:].astype(int) == TRUTH) > 0.9


def test_bags_in_arff_and_matlab_files(privml):
    known = np.where(GAPS[:, :1], "?", TRUTH.astype(str))
    rows = [f"p{i},'{x},{y}\\n{x},{y}',{','.join(known[i])}" for i, (x, y) in enumerate(POINTS)]
    header = "@attribute id string\n@attribute bag relational\n@attribute x real\n"
    header += "@attribute y real\n@end bag\n@attribute a {0,1}\n@attribute b {0,1}\n@data\n"
    write("t.arff", "@relation t\n" + header + "\n".join(rows))
    cells = np.fromiter(POINTS[:, None], object)
    savemat("t.mat", {"bags": cells, "target": np.where(GAPS[:, :1], np.nan, 2 * TRUTH - 1).T})
    for file, first in [("t.arff", "p0"), ("t.mat", "1")]:
        cells = parsed(privml("regularized", "bags", file, "--method", "sparse-miml").out)
        assert cells[1, 0] == first
        np.testing.assert_array_equal(cells[1:, 1:].astype(int), TRUTH)
    assert "holds bags" in privml("regularized", "complete", "t.arff", code=2).err


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", regions() + "p1,0,0,0,0\n", "t.csv:122: column 'sea': bag 'p1' has no here"),
        ("t.csv", regions() + "p0,0,0,1,\n", "bag 'p0' has only some of its labels"),
        ("t.csv", regions() + ",0,0,1,1\n", "t.csv:122: column 'photo': the cell is empty"),
        ("t.csv", regions().replace("photo", "picture"), "--bag"),
        ("t.arff", "@attribute sea real\n@data\n1", "no relational attribute"),
        ("t.mat", regions(), "save it with MATLAB"),
    ],
    ids=lambda value: value[-12:],
)
def test_bags_names_what_is_wrong(privml, name, text, message):
    options = ["--bag", "photo", "--labels", "sea,sand"]
    assert message in privml("regularized", "bags", write(name, text), *options, code=2).err


def test_large_sets_are_left_to_of_miml(privml, monkeypatch):
    monkeypatch.setattr(label_bags, "FEW_INSTANCES", 10)
    monkeypatch.setattr(label_bags, "MAX_INSTANCES", 100)
    command = ["regularized", "bags", write("t.csv", regions()), "--bag", "photo", "--labels", "s*"]
    assert "by of-miml" in privml(*command).err
    assert "120 instances are more" in privml(*command, "--method", "miml-knn", code=2).err
