"""The protocols of Li et al. and of Lopez-Paz et al."""

import json
from pathlib import Path

import numpy as np
import pytest

from privml_cli.datasets.sets import diabetes, planted_pi
from privml_cli.errors import InputError
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.vsvr.fresh_draws import FreshDraws

ACCURACY = Scorer("accuracy", function="privml_cli.metrics.prediction:accuracy")


def accuracies(task, **options):
    protocol = FreshDraws(repeats=10, test_rows=2000, **options)
    data, reference = planted_pi.load(None, task, 2, 0), "privml_cli.algorithms:RMSpropLogistic"
    tasks = [Task(split, reference, metrics=[ACCURACY]) for split in protocol.splits(data)]
    return np.array([protocol.run(data, task).scores[0][2] for task in tasks])


def test_the_teacher_of_clean_labels_reaches_the_best_possible():
    """With ‖w‖² near 50 and noise of deviation 1, that is 1 − arctan(1/√50)/π."""
    found = accuracies("clean-labels", teacher=True)
    assert found.mean() == pytest.approx(1 - np.arctan(50**-0.5) / np.pi, abs=0.01)
    assert len(set(found)) > 5


def test_the_largest_features_tell_a_linear_student_little():
    assert 0.52 < accuracies("largest-features").mean() < 0.59  # the paper has 55 ± 3


def test_a_real_set_cannot_be_drawn_anew():
    with pytest.raises(InputError, match="Only planted-pi"):
        FreshDraws().splits(diabetes.load(None))


def test_the_gaussian_svm_and_svm_plus_give_the_published_accuracies(privml, real_data):
    real_data("mnist-plus")
    privml("run", "vsvr.mnist-plus", "--set", "protocol.repeats=1", "-o", "out")
    cells = json.loads(Path("out/vsvr.mnist-plus.json").read_text())["cells"]
    found = {c["method"]: c["mean"] for c in cells if c["setting"].get("kernel") == "rbf"}
    assert [round(found[name], 2) for name in ("svm", "svm-plus")] == [92.34, 93.14]
