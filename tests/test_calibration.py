"""The quick, seeded version of benchmarks/calibration.py."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from benchmarks import calibration
from benchmarks.calibration import DESIGNS, Rates, rates

#: With so few, one design's rate is off by some 3 points, and the mean over designs by 1.
REPLICATES = 30


def test_the_test_is_calibrated():
    found = [rates(design, REPLICATES) for design in DESIGNS.values()]
    assert np.mean([each.false_positives for each in found]) <= calibration.MOST_FALSE_POSITIVES
    assert np.mean([each.power for each in found]) >= calibration.LEAST_POWER
    assert max(each.false_positives for each in found) <= 0.14


def test_its_srcc_is_scipys():
    a, b = np.random.default_rng(0).integers(5, size=(2, 30))
    assert calibration.spearman(a, b) == pytest.approx(stats.spearmanr(a, b).statistic)


@pytest.mark.parametrize("design", DESIGNS)
def test_the_full_runs_rates_are_good_and_stand_in_the_manual(design):
    stored = json.loads(Path(calibration.__file__).with_suffix(".json").read_text())
    found = Rates(**stored["designs"][design])
    assert found.are_good
    row = f"| {design} | {found.false_positives:.1%} | {found.worst_false_positives:.0%} "
    page = Path(__file__).parents[1] / "docs" / "verdicts.md"
    assert f"{row}| {found.power:.0%} |" in page.read_text()
