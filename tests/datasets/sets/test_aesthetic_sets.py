"""AVA and EVA from small folders in their official layouts, and OASIS's votes."""

import numpy as np
import pytest

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.datasets.sets.aadb import ATTRIBUTES
from privml_cli.errors import InputError
from privml_cli.storage.files import data_folder, write
from tests.samples.aesthetics import ava_release, eva_archive, photo

BRIEF = ["--quick", "--json", "-j", 1, "--set", "protocol.repeats=1", "--set", "features=resnet18"]


def load(name, **options):
    return Request(LocalSet(entry_for(name)), options=options).load()


@pytest.fixture
def ava(privml):
    ava_release()
    assert "ava: present" in privml("data", "add", "ava", "release").out


@pytest.fixture
def eva(privml):
    eva_archive("eva.zip")
    assert "eva: present" in privml("data", "add", "eva", "eva.zip").out


def test_ava_scores_styles_and_split(ava):
    data = load("ava")
    assert data.y[[0, 23]] == pytest.approx([0.25, (3 * 7 + 9) / 36])
    assert [np.flatnonzero(data.X_priv[i]).tolist() for i in (2, 3, 6)] == [[0], [13], [0, 1]]
    assert np.isnan(data.X_priv).all(axis=1).sum() == 20
    assert [np.sum(data.split == part) for part in ("train", "validation", "test")] == [17, 1, 6]
    assert load("ava", votes=True).X_priv[0].tolist() == [3, *[0] * 8, 1]


def test_eva_means_and_votes(eva):
    data = load("eva")
    assert (data.ids[19], data.y[19]) == ("519", pytest.approx(0.95))
    assert data.X_priv[19] == pytest.approx([1, 1 / 3, 1, 0.5])
    assert load("eva", votes=True).X_priv[19].tolist() == [*[0] * 9, 1, 1]


def test_both_from_photos_to_the_tables(privml, ava, eva):
    result = privml("run", "table5.5", *BRIEF).json
    notes = " ".join(result["datasets"]["ava"]["notes"])
    assert "1 of 24 items have no readable file and are left out (101)" in notes
    assert {
        (cell["dataset"], cell["method"]) for cell in result["cells"] if cell["mean"] > 0.7
    } >= {(name, method) for name in ("ava", "eva") for method in ("ridge", "nima", "proposed")}
    figures = privml("run", "table5.2", *BRIEF, "--dataset", "eva").json["figures"]
    assert [figure["id"] for figure in figures] == ["examples"]
    cells = privml("run", "table5.1", "--json", "-j", 1).json["cells"]
    types = [(cell["dataset"], *cell["values"]) for cell in cells if cell["metric"] == "type"]
    assert (len(types), types[0], types[14]) == (18, ("ava", "binary"), ("eva", "numeric"))


def test_a_table_across_two_sets(privml, eva):
    for split, numbers in {
        "Train": range(12),
        "Validation": [12],
        "TestNew": range(13, 20),
    }.items():
        rows = [[f"p{i}.jpg", *[str(i * 7 % 20 / 20)] * 12] for i in numbers]
        text = "\n".join(map(",".join, [["ImageFile", "score", *ATTRIBUTES], *rows]))
        write(data_folder() / f"aadb/imgList{split}Regression_.csv", text)
    for i in range(20):
        write(data_folder() / f"aadb/p{i}.jpg", photo(i * 7 % 20 / 20))
    result = privml("run", "table5.6", *BRIEF).json
    assert list(result["datasets"]) == ["aadb", "aadb-to-eva", "eva", "eva-to-aadb"]
    assert "20 training and 7 test" in result["datasets"]["eva-to-aadb"]["notes"][0]
    assert min(cell["mean"] for cell in result["cells"] if cell["role"] == "proposed") > 0.7


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "message"),
    [
        ("ava", "AVA.txt", "2 101 3", "2 101", r"AVA.txt:2: expected 15 whole numbers"),
        ("ava", "train.lab", "14\n", "", r"needs a line for each"),
        ("eva", "votes_filtered.csv", "501=E0=0", "501=E0=11", r"csv:3: column 'score'.* 0 to 10"),
    ],
)
def test_a_damaged_label_file_is_named(request, name, file, old, new, message):
    request.getfixturevalue(name)
    (path,) = data_folder().rglob(file)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        load(name)


def test_a_missing_part_of_evas_archive_is_named(privml, eva):
    next(data_folder().rglob("*.007")).unlink()
    assert "The 6 parts of" in privml("run", "table5.3", *BRIEF, code=2).err


def test_the_oasis_votes_average_to_its_beauty(real_data):
    real_data("oasis")
    data = load("oasis", votes=True)
    means = data.X_priv @ np.linspace(0, 1, 7) / data.X_priv.sum(axis=1)
    assert means == pytest.approx(data.y, abs=0.001)
