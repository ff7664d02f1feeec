import numpy as np
import pytest
from scipy.io import savemat

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError
from privml_cli.inputs.formats.matlab import read_matlab

PIXELS = {"X": np.array([[9, 8], [7, 6], [5, 4]], np.uint8), "Y": [[1], [2], [2]]}
UNSORTED = {"dataset": [[5.0, 4, 199], [9, 8, 99], [7, 6, 100]]}


def load(name):
    return Request(LocalSet(entry_for(name))).load()


@pytest.mark.parametrize(
    ("name", "variables"), [("coil20", PIXELS), ("orl", PIXELS), ("corel1k", UNSORTED)]
)
def test_a_fetched_set_loads(name, variables, tmp_path, mirror, privml):
    savemat(tmp_path / entry_for(name).downloads[0].path, variables)
    mirror(name, tmp_path)
    privml("data", "fetch", name)
    data = load(name)
    assert (data.X.tolist(), data.y.tolist()) == ([[9, 8], [7, 6], [5, 4]], [0, 1, 1])


@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [("coil20", (1440, 1024), 20), ("orl", (400, 1024), 40), ("corel1k", (1000, 190), 10)],
)
def test_the_real_sets_are_balanced(name, shape, classes, real_data):
    real_data(name)
    data = load(name)
    assert data.X.shape == shape
    assert np.bincount(data.y).tolist() == [shape[0] // classes] * classes


def test_a_wrong_or_broken_matlab_file_is_named(tmp_path):
    savemat(path := tmp_path / "ORL.mat", {"fea": np.eye(30)})
    with pytest.raises(InputError, match=r"no variable 'X'\. It holds: fea"):
        read_matlab(path, ["X"])
    for content in (path.read_bytes()[:300], b"", b"<html>Not found</html>", b"<html>" * 99):
        path.write_bytes(content)
        with pytest.raises(InputError, match="cannot be read"):
            read_matlab(path)
