import re
from pathlib import Path

import numpy as np
import pytest

from privml_cli.inputs.dataset import Dataset
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.mlr.ranked_mnist import RankedMnist
from privml_cli.runner.plan import make_plan
from privml_cli.runner.selection import select
from privml_cli.spec.loading import load_spec

TINY = "--set=protocol={train_images: 64, test_images: 30, probes: 2, canvas: 32}"
#: Digit d is a solid square of shade 25 (d + 1), so its area tells its scale.
SQUARES = Dataset(
    X=np.tile(25.0 * np.arange(1, 11), 5)[:, None].repeat(16, axis=1),
    y=np.tile(np.arange(10), 5),
    classes=tuple("0123456789"),
)
RULER = """
import numpy as np

class Ruler:
    def fit(self, images, ranks):
        assert images.dtype == np.uint8 and ranks.shape == (len(images), 10)

    def predict(self, images):
        digits = np.rint(images / 25.5).reshape(len(images), -1).astype(int)
        return np.sqrt([np.bincount(row, minlength=11)[1:] for row in digits]) / 8
"""


def test_an_estimator_that_measures_the_digits_is_found_calibrated(tmp_path, monkeypatch):
    (tmp_path / "mlr_ruler.py").write_text(RULER)
    monkeypatch.syspath_prepend(tmp_path)
    scorers = [Scorer(id, function=f"privml_cli.metrics.ranking:{id}") for id in ("gamma", "f1")]
    protocol = RankedMnist(train_images=2, test_images=50, probes=2)
    outcome = protocol.run(SQUARES, Task(estimator="mlr_ruler:Ruler", metrics=scorers))

    def values(metric):
        return [value for name, _, value in outcome.scores if name == metric]

    assert values("gamma") + values("f1") == [1, 1]
    assert min(values("calibration") + values("linearity")) > 0.99
    assert values("change") == pytest.approx([1, 0, -1])
    assert values("score_mean") + values("score_sd") == pytest.approx([1, 1.5, 2, 2.5, 0, 0, 0, 0])


def test_the_figures_reuse_the_tables_networks(privml):
    table = privml("mlr", "run", "mlr.ranked-mnist", "--quick", TINY, "--jobs", 1, "--json").json
    assert [f["status"] for f in table["findings"]] == ["not tested"] * 2 and not table["failures"]
    figures = ["mlr.significance", "mlr.calibration", "mlr.bars"]
    plan = privml("run", *figures, "--quick", TINY, "--dry-run").out
    assert plan.count(", 0 to run") == 3
    privml("run", *figures, "--quick", TINY, "--jobs", 1)
    assert len(list(Path("tables").glob("*.png"))) == 4


def test_an_unknown_set_is_refused(privml):
    answer = privml("run", "mlr.ranked-mnist", "--set", "vary.variant=grey-s", code=2)
    assert "Did you mean 'gray-s'" in answer.err


def test_the_documented_override_plans_the_papers_protocol():
    page = (Path(__file__).parents[2] / "docs" / "mlr.md").read_text("utf-8")
    override = re.search(r"--set '(overrides=.*?)'", page, re.DOTALL)[1]
    spec = load_spec("mlr.ranked-mnist", changes=[override])
    trials = [trial for series in make_plan(spec, select(spec)).series for trial in series.trials]
    settings = {
        (t.task["params"]["network"], t.options["canvas"], t.options["epochs"]) for t in trials
    }
    assert len(trials) == 48 and settings == {("resnet18", 224, 50)}
