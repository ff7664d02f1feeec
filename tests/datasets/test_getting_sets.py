import io
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import numpy as np
import pytest

from privml_cli.datasets.registry import entry_for
from privml_cli.storage.files import data_folder, files_under
from tests.samples.aesthetics import aadb_archive, oasis_files

#: One cheap method on one split: these tests are about the way from photos to the table.
RIDGE = """
protocol: {repeats: 1}
datasets: [aadb, oasis]
features: dinov2-small
methods: {ridge: {estimator: "sklearn.linear_model:Ridge"}}
metrics: [srcc]
"""


def table53(privml):
    changes = ["--set", "protocol.repeats=1", "--set", "vary.missing_rate=0.2"]
    return privml("run", "table5.3", "--quick", "--json", "-j", 1, *changes).json


@pytest.fixture
def oasis_site(tmp_path):
    return oasis_files(tmp_path / "site")


def test_oasis_from_a_fetch_to_the_table(privml, mirror, oasis_site):
    mirror("oasis", oasis_site)
    assert "oasis: present" in privml("data", "fetch", "oasis").out
    assert not list(data_folder().rglob("*.jpg"))
    assert "3 of 3 pinned files match" in privml("data", "verify", "oasis").out
    shutil.rmtree(oasis_site)
    assert "oasis: present" in privml("data", "fetch", "oasis").out  # without any photo
    result = table53(privml)
    assert {name: d["kind"] for name, d in result["datasets"].items()} == {"oasis": "stand-in"}
    assert {cell["setting"]["features"] for cell in result["cells"]} == {"dinov2-small"}
    (data_folder() / "oasis" / "OASIS.csv").write_text("changed")
    assert "changed: OASIS.csv" in privml("data", "verify", code=1).out


def test_fetch_leaves_oasis_alone_unless_it_is_named(privml, mirror, oasis_site):
    mirror("oasis", oasis_site)
    Path("s.yaml").write_text(RIDGE.replace("aadb, ", "") + "builtin: rendered-photos")
    result = privml("run", "s.yaml", "--fetch", "--json").json
    assert (list(result["datasets"]), list(result["absent"])) == (["rendered-photos"], ["oasis"])
    assert "privml data fetch oasis" in privml("run", "s.yaml", "--dataset", "oasis", code=2).err


@pytest.fixture
def two_tables(tmp_path, monkeypatch):
    """All tables are one on OASIS and one on ORL. Returns the list of the sets that get fetched."""
    from privml_cli.datasets import fetching
    from privml_cli.spec import loading

    for name in ("oasis", "orl"):
        text = RIDGE.replace("aadb, oasis", name) + "builtin: rendered-photos"
        Path(f"{name}.yaml").write_text(text)
    specs = {name: tmp_path / f"{name}.yaml" for name in ("oasis", "orl")}
    monkeypatch.setattr(loading, "bundled_specs", lambda *_: specs)
    monkeypatch.setattr(fetching, "fetch", lambda entry, _: fetched.append(entry.name))
    fetched = []
    return fetched


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("typed", "wanted"), [("y", ["oasis", "orl"]), ("what\ns", ["orl"]), ("No", [])]
)
def test_a_terminal_is_asked_once_at_the_start(privml, two_tables, monkeypatch, typed, wanted):
    monkeypatch.setattr(sys, "stdin", Keyboard(f"{typed}\n"))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    said = privml("run", "--all", "--fetch", "-j", 1).err
    assert two_tables == wanted
    question = said[: said.index("Download 88.7 MB?")]
    assert "orl: 0.4 MB; terms: the copy's" in question and "Warning: Some photos" in question
    assert "Wrote" not in question and said.count("These data sets") == 1


@pytest.mark.parametrize(
    ("flag", "wanted"), [("--fetch", ["orl"]), ("--fetch-all", ["oasis", "orl"])]
)
def test_without_a_terminal_only_fetch_all_brings_oasis(privml, two_tables, flag, wanted):
    privml("run", "--all", flag, "-j", 1)
    assert two_tables == wanted


def test_aadb_from_an_archive_to_the_table(privml):
    aadb_archive("aadb.zip")
    assert "aadb: present" in privml("data", "add", "aadb", "aadb.zip").out
    result = table53(privml)
    notes = " ".join(result["datasets"]["aadb"]["notes"])
    assert result["datasets"]["aadb"]["kind"] == "paper"
    assert "5 training and 4 test" in notes
    assert "also test photos (1)" in notes
    assert "1 of 12 items have no readable file and are left out (p0.jpg)" in notes
    assert np.isfinite([cell["mean"] for cell in result["cells"]]).all()


def test_a_wrong_checksum_leaves_nothing_behind(privml, mirror, oasis_site):
    mirror("oasis", oasis_site, pinned=True)
    assert "pinned checksum" in privml("data", "fetch", "oasis", code=2).err
    assert files_under(data_folder()) == files_under(entry_for("oasis").unfinished_folder) == []


def test_run_goes_on_when_a_download_fails(privml, mirror, tmp_path):
    mirror("aadb", tmp_path, pinned=True)
    changes = ["--set", "datasets=[aadb]"]
    answer = privml("run", "table5.1", "--fetch", "--json", *changes)
    assert "Going on without aadb" in answer.err
    assert list(answer.json["datasets"]) == ["rendered-photos"]


@pytest.mark.parametrize("name", ["../escape.jpg", "a/../../escape.jpg", "/escape.jpg"])
@pytest.mark.parametrize("kind", ["zip", "tar"])
def test_an_archive_that_climbs_out_leaves_nothing_behind(privml, kind, name):
    if kind == "zip":
        with zipfile.ZipFile("a.zip", "w") as archive:
            archive.writestr("fine.jpg", b"x")
            archive.writestr(name, b"x")
    else:
        with tarfile.open("a.tar", "w") as archive:
            archive.addfile(tarfile.TarInfo("fine.jpg"))
            archive.addfile(tarfile.TarInfo(name))
    assert "outside its folder" in privml("data", "add", "aadb", f"a.{kind}", code=2).err
    assert [path.name for path in data_folder().parent.iterdir()] == ["cache"]


def test_an_archive_with_a_link_is_refused(privml):
    with tarfile.open("a.tar", "w") as archive:
        link = tarfile.TarInfo("photos")
        link.type, link.linkname = tarfile.SYMTYPE, str(Path.cwd())
        archive.addfile(link)
        archive.addfile(tarfile.TarInfo("photos/escape.jpg"))
    assert "holds a link" in privml("data", "add", "aadb", "a.tar", code=2).err
    assert not Path("escape.jpg").exists()


def test_an_archive_bomb_is_refused(privml):
    with zipfile.ZipFile("a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.jpg", bytes(2**26 + 1))
    assert "times its size" in privml("data", "add", "aadb", "a.zip", code=2).err
    assert not data_folder().exists()


def test_another_sets_files_are_refused(privml):
    Path("notes.txt").write_text("x")
    assert "holds no file of aadb" in privml("data", "add", "aadb", "notes.txt", code=2).err


def test_a_run_never_writes_to_the_data_folder(privml, real_data):
    folder = real_data("oasis").parent
    before = {path: path.stat().st_mtime_ns for path in [folder, *folder.glob("*/**")]}
    Path("s.yaml").write_text(RIDGE)
    assert privml("run", "s.yaml", "--json").json["cells"][0]["mean"] > 0.5
    assert {path: path.stat().st_mtime_ns for path in [folder, *folder.glob("*/**")]} == before
