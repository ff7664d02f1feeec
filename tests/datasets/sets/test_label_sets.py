"""Each loader gets from files in the official layout, on a loopback mirror, to its arrays."""

import numpy as np
import pytest
from scipy.io import savemat

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request

XML = '<labels xmlns="http://mulan.sourceforge.net/labels"><label name="y"></label></labels>'


@pytest.fixture
def fetched(tmp_path, mirror, privml):
    def fetch(name):
        mirror(name, tmp_path)
        privml("data", "fetch", name)
        return Request(LocalSet(entry_for(name))).load()

    return fetch


@pytest.mark.parametrize("name", ["emotions", "scene", "yeast", "flags", "medical"])
def test_mulan(name, tmp_path, fetched):
    header = "@relation r\n@attribute y {0,1}\n@attribute a numeric\n@attribute b {1,2,3}\n@data\n"
    (tmp_path / f"{name}.xml").write_text(XML)
    (tmp_path / f"{name}-train.arff").write_text(header + "1,0.5,3\n0,1.5,2")
    (tmp_path / f"{name}-test.arff").write_text(header + "{0 1}")
    data = fetched(name)
    assert data.X.tolist() == [[0.5, 3], [1.5, 2], [0, 1]]
    assert data.y.tolist() == [[1], [0], [1]]
    assert data.split.tolist() == ["train", "train", "test"]


def test_birds(tmp_path, fetched):
    header = (
        "@relation r\n@attribute id {7,8}\n@attribute bag relational\n@attribute f numeric\n"
        "@end bag\n@attribute y {0,1}\n@data\n"
    )
    (tmp_path / "miml_birds.xml").write_text(XML)
    (tmp_path / "miml_birds_random_80train.arff").write_text(header + "7,'1\\n2',1")
    (tmp_path / "miml_birds_random_20test.arff").write_text(header + "8,'3',0")
    data = fetched("miml-birds")
    assert [bag.tolist() for bag in data.X] == [[[1], [2]], [[3]]]
    assert data.y.tolist() == [[1], [0]]


def test_matlab_cells(tmp_path, fetched):
    bags = np.fromiter((np.full((1 + i % 2, 3), 200, np.uint8) for i in range(20)), object)[:, None]
    labels = np.tile([[1, -1], [-1, -1]], 10)
    names = np.array([["sea"], ["sky"]], object)
    savemat(tmp_path / "miml-text-data.mat", {"bags": bags, "target": labels})
    savemat(
        tmp_path / "miml-image-data.mat", {"bags": bags, "targets": labels, "class_name": names}
    )
    savemat(tmp_path / "10CV.mat", {"Indexes": np.roll(np.arange(1, 21, dtype=np.uint16), 2)})
    reuters, scene = fetched("miml-reuters"), fetched("miml-scene")
    assert (reuters.X[1] ** 2).tolist() == [[40_000] * 3] * 2
    assert reuters.y[:2].tolist() == scene.y[:2].tolist() == [[1, 0], [0, 0]]
    assert scene.target_names == ("sea", "sky")
    assert scene.groups[[18, 19, 0, 1, 2, 17]].tolist() == [0, 0, 1, 1, 2, 9]
