import numpy as np
import pytest
from scipy.io import savemat
from scipy.sparse import csc_array

from privml_cli.datasets.sets import mnist_plus
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError


def loaded(folder, **changes):
    rng = np.random.default_rng(0)
    variables = {"train_PFfeatures": csc_array(np.tile([1.0, 0, 3], (4, 1)))}
    for part, rows in [("train", 4), ("val", 6), ("test", 2)]:
        variables[f"{part}_features"] = csc_array(rng.integers(256, size=(rows, 100)) * 1.0)
        variables[f"{part}_labels"] = np.resize([5.0, 8], (rows, 1))
    savemat(folder / "mnist_plus.mat", variables | changes)
    return mnist_plus.load(Source("mnist-plus", [folder / "mnist_plus.mat"]))


def test_rows_sum_to_one_and_only_training_rows_have_pi(tmp_path):
    data = loaded(tmp_path)
    assert data.split.tolist() == ["train"] * 4 + ["validation"] * 6 + ["test"] * 2
    assert [data.classes[code] for code in data.y] == ["5", "8"] * 6
    np.testing.assert_allclose(data.X.sum(axis=1), 1)
    assert (data.X_priv[:4] == [0.25, 0, 0.75]).all() and np.isnan(data.X_priv[4:]).all()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"test_labels": [[5], [3]]}, "other than 5 and 8"),
        ({"test_labels": [[5]]}, "100 pixels for each label"),
        ({"train_PFfeatures": np.ones((3, 21))}, "PI for training"),
    ],
)
def test_another_file_is_refused(tmp_path, changes, cause):
    with pytest.raises(InputError, match=cause):
        loaded(tmp_path, **changes)


def test_the_builtin_features_are_the_pi_at_half_the_size():
    data = mnist_plus.load_builtin(None)
    images = data.X_priv[data.split == "train"].reshape(-1, 8, 8)
    corner = images[:, 2:4, 4:6].sum(axis=(1, 2))
    np.testing.assert_allclose(data.X[data.split == "train", 6], corner)
