import json

import numpy as np
import pytest
from PIL import Image
from scipy.io import savemat

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.datasets.sets import nsid
from privml_cli.errors import InputError


def load(name, **options):
    return Request(LocalSet(entry_for(name)), "resnet18", options).load()


def order(*present):
    return [*present, 10, *(label for label in range(1, 10) if label not in present)]


def save_photo(path, shade):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (16, 16), (shade,) * 3).save(path)


def test_raters_are_averaged_with_labels_after_the_cut_off_tied():
    # Places: label 1 has 0 + 1, label 2 has 1 + 0, label 3 has 2 + 3 and the cut-off 3 + 2.
    ranks = nsid.consensus(np.array([[order(1, 2, 3), order(2, 1)], [order(9), order()]]))
    assert ranks.tolist() == [[2, 2, 1, 0, 0, 0, 0, 0, 0], [0] * 8 + [1]]


def test_nsid_is_fetched_and_read_from_its_photos(
    tmp_path, privml, mirror, monkeypatch, colour_backbone
):
    pic = np.empty((1, 3), [("ranks", object)])
    for number, present in enumerate([(2, 8), (), (7,)]):
        pic[0, number] = (np.array([order(*present)] * 10, np.uint8),)
        save_photo(tmp_path / "images" / f"{number + 1}.jpg", 100 * number)
    savemat(tmp_path / "pic_scene.mat", {"pic": pic})
    (tmp_path / "config.json").write_text('{"train": [3, 2], "test": [1]}')
    monkeypatch.setattr(nsid, "PHOTOS", mirror("nsid", tmp_path))
    privml("data", "fetch", "nsid")
    data = load("nsid")
    assert (data.ids.tolist(), data.split.tolist()) == (["1", "3"], ["test", "train"])
    assert data.y.tolist() == [[0, 2, 0, 0, 0, 0, 0, 1, 0], [0, 0, 0, 0, 0, 0, 1, 0, 0]]
    assert data.X[:, 0].round().tolist() == [0, 200]
    (entry_for("nsid").folder / "config.json").write_text('{"train": [3, 2]}')
    with pytest.raises(InputError, match=r"config\.json does not list"):
        load("nsid")


def test_the_real_nsid_has_its_known_counts(real_data):
    real_data("nsid")
    data = Request(LocalSet(entry_for("nsid"))).load()
    present = [row[row > 0] for row in data.y]
    assert "254" not in data.ids and (data.split == "train").sum() == 1599 and len(data) == 1999
    assert np.mean([len(row) for row in present]) == pytest.approx(2.48, abs=0.005)
    assert sum(len(set(row)) < len(row) for row in present) == 92


def test_avdp_is_added_and_read_from_its_photos(tmp_path, privml, colour_backbone):
    labels = {"train": [["a/1.png", [9, 1, 4]]], "val": [["b/1.png", [2, -1, -1]]]}
    for shade, name in enumerate(["a/1.png", "b/1.png"]):
        save_photo(tmp_path / "release" / name, shade)
    domains = {"ARC": labels, "ART": {"test": [["a/1.png", [0, -1, -1]]]}, "ODD": [1]}
    (tmp_path / "release" / "splitted_labels.json").write_text(json.dumps(domains))
    privml("data", "add", "avdp", "release")
    data = load("avdp")
    assert data.y.tolist() == [[2, 0, 0, 1, 0, 0, 0, 0, 3], [0, 3, 0, 0, 0, 0, 0, 0, 0]]
    assert (data.split.tolist(), data.X[:, 0].round().tolist()) == (["train", "validation"], [0, 1])
    for domain, message in [("ART", "from 1 to 9"), ("ODD", "must map"), ("arc", "no domain")]:
        with pytest.raises(InputError, match=message):
            load("avdp", domain=domain)
