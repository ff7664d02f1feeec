import csv
import io
from pathlib import Path

import pytest
from PIL import Image

from tests.samples.weak import CLASSES, FEW, Y, few_labels


def expand(privml, *options, source="items.csv", labels="few.csv", code=0):
    return privml("weak", "expand", source, "--labels", labels, *options, code=code)


@pytest.fixture(autouse=True)
def files(isolated):
    few_labels()


@pytest.mark.parametrize("method", ["committee", "ws-opf", "ws-knn", "ws-svm"])
def test_every_item_gets_its_label_a_confidence_and_a_source(privml, method):
    rows = expand(privml, "--method", method, "--json").json
    assert [(row["id"], row["label"]) for row in rows] == [
        (f"n{i}", CLASSES[code]) for i, code in enumerate(Y)
    ]
    assert [i for i, row in enumerate(rows) if row["source"] == "given"] == FEW
    assert {row["confidence"] for row in rows if row["source"] == "given"} == {1}
    assert all(0.5 < row["confidence"] <= 1 for row in rows)
    assert sum(row["source"] == "expanded" for row in rows) > 10


def test_the_csv_keeps_labels_as_text_and_repeats(privml):
    answer = expand(privml, "-o", "all.csv")
    rows = list(csv.DictReader(io.StringIO(text := Path("all.csv").read_text("utf-8"))))
    assert list(rows[0]) == ["id", "label", "confidence", "source"]
    assert {row["label"] for row in rows} == {"a_b & 50%", "'=1+1", "Rosé"}
    assert "6 given, 42 expanded, 12 predicted" in answer.err
    assert expand(privml).out == text


def test_the_papers_settings_can_be_chosen(privml):
    answer = expand(privml, "--method", "ws-opf", "--measure", "rbo", "--threshold", 0.2, "-k", 15)
    assert "rbo ≥ 0.2 on lists of 15" in answer.err


def test_labels_may_be_a_column_of_the_input_which_is_then_no_feature(privml):
    found = expand(privml, "--target", "kind", "--json", source="partly.csv", labels="partly.csv")
    assert [row["label"] for row in found.json] == [str(code) for code in Y]
    Path("few.csv").write_text("row,kind\n" + "".join(f"{i + 1},{Y[i]}\n" for i in FEW))
    assert expand(privml, "--json", source="partly.csv").json == found.json


def test_a_photo_folder_is_labelled_by_its_colours(privml):
    Path("photos").mkdir()
    for i in range(12):
        Image.new("RGB", (12 + i, 16), ["red", "blue"][i % 2]).save(f"photos/{i:02}.png")
    Path("photos/broken.jpg").write_text("no photo")
    Path("few.csv").write_text("file,class\n00.png,red\n01,blue\nbroken.jpg,green\n")
    answer = expand(privml, "--features", "acc", "--json", source="photos")
    assert [row["label"] for row in answer.json] == ["red", "blue"] * 6
    assert "broken.jpg cannot be read" in answer.err


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ("n0,a\nn20,b\nn40,c", [], "has no header"),
        ("id,label\nn0,a\nn99,b", [], "few.csv:3: column 'id': 'n99' is not an item"),
        ("id,label\nn0,a\nn1,b\nn0,b", [], "few.csv:4: column 'label': 'n0' is 'b' here and 'a'"),
        ("id,label\nn0,a\nn1,a\nn2,", [], "at least two classes"),
        ("id,colour,size\nn0,a,1\nn1,b,2", [], "Name it with --target"),
        ("label\na\nb", [], "does not name the items"),
        (None, ["-o", "few.csv"], "also an input"),
        (None, ["--measure", "rbo"], "takes no measure"),
        (None, ["--method", "ws-opf", "--threshold", 0.3], "needs --measure"),
    ],
)
def test_bad_input_is_explained(privml, labels, options, message):
    if labels:
        Path("few.csv").write_text(labels)
    before = Path("few.csv").read_bytes()
    assert message in expand(privml, *options, code=2).err
    assert Path("few.csv").read_bytes() == before
