import csv
import io
from pathlib import Path

import pytest
from PIL import Image

from privml_cli.inputs.rankings import read_rankings
from privml_cli.inputs.table import read_table
from privml_cli.report.delimited import to_csv
from tests.samples.mlr import RANKS, X, ranked_items, write_columns


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture(autouse=True)
def files(isolated):
    ranked_items()


def test_train_and_predict_on_a_table(privml):
    privml("mlr", "train", "items.csv", "ranks.csv", "-o", "scenes.privml")
    rows = rows_of(privml("mlr", "predict", "scenes.privml", "new.csv").out)
    assert [(row["item"], row["place"], row["label"]) for row in rows] == [
        ("both", "1", "sky"),
        ("both", "2", "'=1+1"),
        ("none", "", ""),
    ]
    assert float(rows[0]["significance"]) > float(rows[1]["significance"]) > 0
    assert float(rows[0]["uncertainty"]) > 0
    both = privml("mlr", "predict", "scenes.privml", "new.csv", "--all", "--json").json[0]
    assert [(row["place"], row["label"]) for row in both["labels"]] == [
        (1, "sky"),
        (2, "=1+1"),
        (None, "x|y"),
    ]


def test_labels_in_the_same_file_are_no_features(privml):
    write_columns("all.csv", ["a", "b", "c", "sky", "sea"], *X.T, *RANKS.T[:2])
    assert "--labels" in privml("mlr", "train", "all.csv", "all.csv", code=2).err
    quick = ["--method", "lsep", "--epochs", 1]
    privml("mlr", "train", "all.csv", "all.csv", "--labels", "sky,sea", *quick)
    answer = privml("mlr", "predict", "mlr.privml", "new.csv", "--all")
    assert answer.out.startswith("item,place,label,significance\n")
    assert len(rows_of(answer.out)) == 4


def test_generate_train_and_predict_on_photos(privml):
    privml("mlr", "generate", "color-s", "-o", "digits", "--count", 12, "--dataset", "digits")
    assert Image.open("digits/01.png").size == (64, 64)
    assert read_rankings(read_table(Path("digits/ranks.csv"))).ranks.shape == (12, 10)
    Path("digits/05.png").write_text("broken")
    command = ["train", "digits", "digits/ranks.csv", "--features", "pixels", "--epochs", 2]
    assert "11 items with 10 labels" in privml("mlr", *command).err
    privml("mlr", "predict", "mlr.privml", "digits", "--all", "-o", "labels.csv")
    assert len(rows_of(Path("labels.csv").read_text())) == 110 + 1  # with the broken photo
    assert "photo folder" in privml("mlr", "predict", "mlr.privml", "new.csv", code=2).err
    assert "not empty" in privml("mlr", "generate", "gray-s", "-o", "digits", code=2).err


@pytest.mark.parametrize(
    ("cells", "header", "rows"),
    [
        ("auto", ["sea", "sky", "sun"], [[1, 10**9 + 1, 10**9], ["", "", 1], [0, 0, 0]]),
        ("places", ["sea", "sky", "sun"], [[3, 1, 2], ["", 0, 1], ["", "", ""]]),
        ("auto", ["labels"], [["sky; sun, sea"], [" Sun "], [""]]),
        ("auto", ["labels"], [["sky > sun > sea"], ["sun"], [""]]),
        ("auto", ["1st", "2nd", "3rd"], [["sky", "sun", "sea"], ["sun", "", ""], ["", "", ""]]),
    ],
)
def test_every_way_of_writing_ranks_reads_alike(cells, header, rows):
    named = [[name, *row] for name, row in zip("abc", rows, strict=True)]
    Path("r.csv").write_text(to_csv(["file", *header], named))
    rankings = read_rankings(read_table(Path("r.csv")), cells=cells)
    assert [rankings.spelled_out(row) for row in range(3)] == ["sky > sun > sea", "sun", ""]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,sky,sea\nitem0,1,-1\nitem1,0,1", "r.csv:2: column 'sea': the number is negative"),
        ("id,label\nitem0,sky\nitem0,sea", "r.csv:3: column 'id': 'item0' has a second row"),
        ("id,sky,sea\nitem0,1,2\nITEM0,0,1", "second row"),
        ("id,sky,sea\nitem0,1,2\nother,0,1", "'other' is not an item"),
        ("id,sky,note\nitem0,1,dark\nitem1,0,fine", "r.csv:2: column 'note': 'dark' is text"),
        (
            "id,labels,note\nitem0,sky > sea,dark\nitem1,sea,fine",
            "'note' is not named like a place",
        ),
        ("id,labels\nitem0,sky > sky\nitem1,sea", "listed twice"),
        ("id,sky,sea\nitem0,0,0\nitem1,0,0", "an item that has one"),
        ("id,sky,sea\nitem0,1,0", "at least two items"),
        ("sky,sea\n1,0\n0,1", "which item"),
    ],
)
def test_bad_ranks_are_refused_with_their_place(privml, text, message):
    Path("r.csv").write_text(text)
    assert message in privml("mlr", "train", "items.csv", "r.csv", code=2).err
    assert not Path("mlr.privml").exists()


def test_a_feature_with_a_labels_name_is_left_out(privml):
    Path("r.csv").write_text("id,a,sea\nitem0,1,0\nitem1,0,1")
    assert "Left out: a (holds labels" in privml("mlr", "train", "items.csv", "r.csv").err


def test_other_bad_input_is_refused(privml):
    assert (
        "input" in privml("mlr", "train", "items.csv", "ranks.csv", "-o", "ranks.csv", code=2).err
    )
    assert "gray-s" in privml("mlr", "generate", "grey-s", "-o", "set", code=2).err
    assert "data fetch mnist" in privml("mlr", "generate", "gray-s", "-o", "set", code=2).err
    assert "not a privml model" in privml("mlr", "predict", "ranks.csv", "new.csv", code=2).err
