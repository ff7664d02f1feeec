import csv
import re
import shlex
from io import StringIO
from pathlib import Path

import numpy as np
import pytest

from privml_cli.cli.aesthetics import Method
from privml_cli.metrics.prediction import srcc
from privml_cli.report import contact_sheet
from privml_cli.spec.loading import load_spec
from privml_cli.storage.files import write
from privml_cli.workflows.model import load_model
from privml_cli.workflows.train_ratings import METHODS
from tests.samples.aesthetics import rated_photos

PAGE = Path(__file__).parents[2] / "docs" / "aesthetics.md"
TRAIN = ["aesthetics", "train", "features.npz", "ratings.csv"]


def rows(text):
    return list(csv.DictReader(StringIO(text)))


@pytest.fixture
def features():
    X = np.random.default_rng(0).normal(size=(60, 4))
    np.savez("features", X=X, ids=[f"p{i}" for i in range(60)])
    lines = [f"{i},p{i},{x[0] + x[1]:.3f},{x[0]:.3f},1" for i, x in enumerate(X)]
    write(Path("ratings.csv"), "\n".join(["id,image,score,light,same", *lines]))
    return X


def test_the_commands_in_the_manual(privml):
    rated_photos()
    commands = re.findall(r"^\$ privml (aesthetics .*)", PAGE.read_text(), re.MULTILINE)
    trained, scored, _ = (privml(*shlex.split(command)) for command in commands)
    assert "1 of 11 photos cannot be read" in trained.err
    assert "Of 10 photos, 10 have a score" in trained.err
    assert "holiday/broken.jpg cannot be read" in scored.err
    found = rows(Path("scores.csv").read_text())
    names = ["<b>bright.jpg", "x/middle.jpg", "'=dark.png", "broken.jpg"]
    assert [row["photo"] for row in found] == names
    assert float(found[0]["light"]) > 40 > float(found[2]["light"])
    assert 0 < float(found[0]["colour"]) < 0.5
    assert found[3] == {"photo": "broken.jpg", "score": "", "light": "", "colour": ""}
    page = Path("sheet.html").read_text()
    assert re.findall(r"<figcaption>(.*)", page) == [
        "1. &lt;b&gt;bright.jpg", "2. x/middle.jpg", "3. =dark.png",
    ]  # fmt: skip
    assert "<li>broken.jpg</li>" in page

    tuned = load_model(Path("tuned.privml"))
    assert tuned.recipe.tuned
    answer = privml("aesthetics", "score", "tuned.privml", "holiday", "--json").json
    assert (next(iter(answer["scores"])), answer["unreadable"]) == (names[0], ["broken.jpg"])


@pytest.mark.parametrize("more", [[], *(["--attributes", "light", "--method", m] for m in Method)])
def test_each_method_learns_from_stored_features(privml, features, more):
    privml(*TRAIN, *more)
    found = rows(privml("aesthetics", "score", "aesthetics.privml", "features.npz").out)
    assert list(found[0]) == ["photo", "score", *more[1:2]]
    truth = features[[int(row["photo"][1:]) for row in found], :2].sum(axis=1)
    assert srcc(truth, [float(row["score"]) for row in found]) > 0.9


def test_the_methods_are_those_of_the_tables():
    assert METHODS[Method.privileged] == load_spec("table5.2").methods["proposed"].params
    in_the_table = load_spec("table5.3").methods["semi-supervised"]
    assert METHODS[Method.semi_supervised] == in_the_table.params


def test_a_photo_rated_twice_gets_the_mean(privml, features):
    def weights(lines):
        Path("ratings.csv").write_text("\n".join(["name,score", *lines]))
        privml(*TRAIN, "--epochs", 1)
        return load_model(Path("aesthetics.privml")).estimator.predict(features)

    twice = [f"p{i},{i + step}" for step in (-1, 1) for i in range(8)]
    assert np.array_equal(weights([*twice, "p9,"]), weights([f"p{i},{i}" for i in range(8)]))


def test_ratings_in_the_table_of_features_are_no_features(privml, features):
    privml("aesthetics", "train", "ratings.csv", "ratings.csv", "--id", "image", "--epochs", 1)
    columns = load_model(Path("aesthetics.privml")).recipe.columns
    assert "light" in columns
    assert "score" not in columns


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--score", "scroe"], "Did you mean 'score'?"),
        (["--attributes", "score"], "named twice"),
        (["--attributes", "same"], "column 'same' needs at least two different values"),
        (["--attributes", "image"], "ratings.csv:2: column 'image': 'p0' is neither yes nor no"),
        (["--id", "id"], "ratings.csv:2: column 'id': '0' is not an item"),
        (["--fine-tune", 1], "--fine-tune needs a folder"),
        (["-o", "ratings.csv"], "is also an input"),
    ],
)
def test_bad_input_is_named(privml, features, more, message):
    assert message in privml(*TRAIN, *more, code=2).err
    assert not Path("aesthetics.privml").exists()


def test_too_few_scores_are_refused(privml, features):
    Path("ratings.csv").write_text("photo,score\np1,1\np2,2\np3,\n")
    assert "2 readable photos have a 'score'" in privml(*TRAIN, code=2).err


def test_a_long_contact_sheet_shows_both_ends(monkeypatch):
    monkeypatch.setattr(contact_sheet, "MOST_PHOTOS", 4)
    page = contact_sheet.contact_sheet("t", {n: {"score": 1} for n in "abcdefg"}, [], str.encode)
    assert re.findall(r"<figcaption>(.*)", page) == ["1. a", "2. b", "6. f", "7. g"]
    assert "Only the first and the last 2 are shown" in page
