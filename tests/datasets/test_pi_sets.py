import numpy as np
import pytest

from privml_cli.datasets.sets import diabetes, mackey_glass, planted_pi
from privml_cli.errors import InputError


def test_mackey_glass_solves_its_equation_and_looks_ahead():
    s = mackey_glass.series(600)
    slope = 0.2 * s[300:-18] / (1 + s[300:-18] ** 10) - 0.1 * s[317:-1]
    np.testing.assert_allclose((s[318:] - s[316:-2]) / 2, slope, atol=0.01)
    data = mackey_glass.load(None, rows=50, noise=0, seed=0)
    assert (data.y[:-5] == data.X[5:, -1]).all()
    assert (data.X_priv[:-7, -1] == data.X[7:, -1]).all()


def test_the_three_forms_tell_of_noise_and_signal():
    data = planted_pi.load(None, "three-forms", 5000, 0)
    x = data.X.T
    clean = np.sin(1.5 * x[0]) + 0.7 * x[1] + 0.5 * x[2] * x[3]
    with_noise, with_clean = np.corrcoef([data.y - clean, clean], data.X_priv.T)[:2, 2:]
    np.testing.assert_allclose(with_noise, [0.98, 0, 0], atol=0.04)
    assert (with_clean[1:] > 0.75).all()
    assert [len(np.unique(z)) for z in data.X_priv.T[1:]] == [5, 2]


@pytest.mark.parametrize("task", planted_pi.CLASSIFICATIONS)
def test_the_pi_separates_the_classes(task):
    data = planted_pi.load(None, task, 3000, 0)
    Z = data.X_priv - data.X_priv.mean(axis=0)
    direction = np.linalg.lstsq(Z, data.y - 0.5)[0]
    assert np.mean((Z @ direction > 0) == data.y) > 0.85


def test_an_unknown_task_gets_a_suggestion():
    with pytest.raises(InputError, match="label-noise"):
        planted_pi.load(None, "label-nose", 10, 0)


def test_the_serum_values_are_privileged():
    data = diabetes.load(None)
    assert (data.feature_names, data.X_priv.shape) == (("age", "sex", "bmi", "bp"), (442, 6))
