import csv
import io
from pathlib import Path

import numpy as np
import pytest

from tests.samples.objects import tagged_photos


@pytest.fixture
def objects(privml):
    return lambda line, code=0: privml("object-recognition", *line.split(), code=code)


@pytest.fixture
def photos(colour_backbone):
    tagged_photos()


def test_train_and_predict_on_photos(objects, photos):
    Path("photos/59.png").write_text("damaged")
    notes = objects("train photos tags.csv -o objects.privml").err
    assert "59 photos, 3 tags and 29 ordered pairs" in notes and "59.png cannot be read" in notes
    rows = list(csv.reader(io.StringIO(objects("predict objects.privml new-photos").out)))
    assert rows == [["photo", "tags"], ["a.png", "potted plant; ball"], ["b.png", "'=cone"]]
    first = objects("predict objects.privml new-photos --json --scores").json[0]
    assert first["scores"]["ball"] > 0 > first["scores"]["=cone"]
    assert "trained on photos" in objects("predict objects.privml features.csv", code=2).err


def test_train_and_predict_on_a_feature_table(objects, photos):
    objects("train features.csv tags.csv")
    found = objects("predict object-recognition.privml features.csv --json").json
    truth = [line.split(",")[1:] for line in Path("tags.csv").read_text().splitlines()[1:]]
    assert [set(record["tags"]) for record in found] == list(map(set, truth))


def test_bad_input(objects, photos):
    Path("bad.csv").write_text("0.png,ball\nlost.png,ball\n")
    assert "bad.csv:2" in objects("train photos bad.csv", code=2).err
    Path("few.csv").write_text("0.png,ball\n1.png,cone\n")
    assert "at least 6 photos" in objects("train photos few.csv", code=2).err
    assert "also an input" in objects("train photos tags.csv -o tags.csv", code=2).err


def test_the_table_has_each_class_and_their_mean(objects):
    cells = objects("run table7.1 --quick --jobs 1 --json").json["cells"]
    mean, *each = (cell["mean"] for cell in cells if cell["method"] == "ordinal")
    assert len(each) == 8 and 60 < mean == pytest.approx(np.mean(each))
