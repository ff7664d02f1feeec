import sys
from pathlib import Path

import numpy as np
import pydicom
import pytest
from PIL import Image

from privml_cli.datasets.registry import entry_for
from privml_cli.inputs.formats.slices import read_slice
from tests.samples.slices import DISC, write_dicom

SMALL = ("--size", 32, "--steps", 100)


@pytest.mark.parametrize(("name", "bare"), [("a.dcm", False), ("IM0001", False), ("b.DCM", True)])
def test_dicom_values_become_attenuation(name, bare):
    stored = np.where(DISC, 500, 3000)
    path = write_dicom(name, stored, bare)
    assert read_slice(path).attenuation.max() == 6
    scan = pydicom.dcmread(path, force=True)
    scan.add_new("PixelPaddingValue", "SS", 3000)
    scan.save_as(path)
    found = read_slice(path)
    assert np.array_equal(found.attenuation, DISC) and found.width_mm == 160


def test_an_oblong_slice_keeps_its_true_shape():
    found = read_slice(write_dicom("a.dcm", np.full((4, 16), 500), PixelSpacing=[2, 1]))
    assert np.array_equal(found.attenuation, np.pad(np.ones((8, 16)), ((4, 4), (0, 0))))


@pytest.mark.parametrize(
    ("name", "pixels"),
    [
        ("grey.png", (200 * DISC).astype("u1")),
        ("twelve-bit.png", (24 + 100 * DISC).astype("u2")),
        ("float.tif", (1000 * DISC - 1000).astype("f4")),
        ("colour.bmp", np.dstack([90 * DISC] * 3).astype("u1")),
        ("cut-out.png", np.dstack([np.full((32, 32), 255)] * 3 + [255 * DISC]).astype("u1")),
    ],
)
def test_an_image_runs_from_air_to_twice_water(name, pixels):
    Image.fromarray(pixels).save(name)
    assert np.array_equal(read_slice(Path(name)).attenuation, 2 * DISC)


def test_the_documented_commands(privml):
    write_dicom("slice.dcm")
    Image.fromarray(DISC).save("slice.png")
    command = ["regularized", "ct", "slice.dcm", "--mask", "random", "--ratio", 8]
    assert "8,640 rays" in privml(*command, "-o", "rebuilt.png").out
    assert np.asarray(Image.open("rebuilt.png"))[64, 50] == pytest.approx(128, abs=3)
    command = ["regularized", "ct", "slice.png", "--mask", "view", "--size", 64, "--solver", "ls"]
    answer = privml(*command, "-o", "rebuilt.npy", "--json").json
    assert answer["mask"] == "view" and 0 < answer["error"] < 0.2
    assert np.median(np.load("rebuilt.npy")[24:40, 16:32]) == pytest.approx(1000, abs=60)


def test_each_option_has_its_effect(privml):
    def error(*options):
        return privml("regularized", "ct", *SMALL, "--json", *options).json["error"]

    usual = error()
    assert error() == usual != error("--seed", 1)
    assert error("--ratio", 2) < usual
    worse = [("--mask", "ray"), ("--photons", 300), ("--solver", "ls"), ("--weight", 50)]
    assert all(error(*option) > usual for option in worse)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: write_dicom("x", Modality="MR"), "no Hounsfield units"),
        (lambda: write_dicom("x", np.ones((2, 4, 4))), "2 frames"),
        (lambda: write_dicom("x", np.zeros((4, 4))), "blank"),
        (lambda: write_dicom("x", Rows=60_000), "the limit"),
        (lambda: write_dicom("x", Rows=64), "cannot be read"),
        (lambda: write_dicom("x", PixelSpacing=[0, 0]), "spacing"),
        (lambda: Path("x").write_bytes(write_dicom("y").read_bytes()[:400]), "cut short"),
        (lambda: Image.new("1", (9000, 2)).save("x", "png"), "the limit"),
        (lambda: Path("x").write_text("notes"), "neither DICOM nor"),
    ],
)
def test_a_bad_slice_is_named_with_its_cause(privml, make, cause):
    make()
    assert cause in privml("regularized", "ct", "x", code=2).err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "slice.png"], "also an input"),
        (["-o", "out.dcm"], ".png or .npy"),
        (["--ratio", 49], "from 1 to 48"),
        (["--weight", "inf"], "finite"),
        (["--weight", 1, "--solver", "ls"], "only with"),
    ],
)
def test_bad_options_are_refused(privml, options, cause):
    Image.fromarray(DISC).save("slice.png")
    assert cause in privml("regularized", "ct", "slice.png", *SMALL, *options, code=2).err


def test_without_pydicom_the_extra_is_named(privml, monkeypatch):
    write_dicom("a.dcm")
    monkeypatch.setitem(sys.modules, "pydicom", None)
    assert "`bio` extra" in privml("regularized", "ct", "a.dcm", code=2).err


def test_from_the_downloaded_files_to_the_tables(privml, mirror, tmp_path):
    for download in entry_for("ct").downloads:
        write_dicom(download.path)
    mirror("ct", tmp_path)
    privml("data", "fetch", "ct")
    smaller = ["--quick", "--jobs", 1, "--set", "protocol.size=16", "--set", "vary.ratio=[8]"]
    smaller += ["--set", "protocol.repeats=1", "--dataset", "abdomen", "--json"]
    for table, figure in [("ct", "images"), ("ct-operator", "spectra")]:
        result = privml("regularized", "run", f"regularized.{table}", *smaller).json
        assert result["datasets"]["abdomen"]["kind"] == "stand-in"
        assert all(0 < cell["mean"] < 100 for cell in result["cells"])
        assert Path(f"tables/regularized.{table}.quick.{figure}.png").exists()
