"""The benchmarks' pages and verdicts. Nothing is timed here."""

import json
from dataclasses import asdict
from importlib import import_module

import pytest

from benchmarks.__main__ import SUITES
from benchmarks.harness import ROOT, Row, both
from benchmarks.headlines import RATIOS, SIZES
from benchmarks.page import RESULTS, pages, picked, suite_table

STORED = {path.stem: json.loads(path.read_text()) for path in sorted(RESULTS.glob("*.json"))}


def test_the_pages_show_the_stored_results():
    assert [pick.job for pick in SIZES + RATIOS if not picked(pick, STORED)] == []
    for path, text in pages(STORED).items():
        assert (ROOT / path).read_text() == text, "Run `python -m benchmarks.page`."


@pytest.mark.parametrize("name", SUITES)
def test_each_suite_imports(name):
    assert callable(import_module(f"benchmarks.suites.{name}").measure)


@pytest.mark.parametrize(
    ("score", "ours", "theirs", "verdict"),
    [
        ("accuracy", 0.45, 0.51, "less accurate"),
        ("accuracy", 0.51, 0.45, "met"),
        ("accuracy", 0.820, 0.821, "met"),
        ("RMSE", 0.51, 0.45, "less accurate"),
        ("RMSE", 0.45, 0.51, "met"),
    ],
)
def test_speed_does_not_count_at_lower_accuracy(score, ours, theirs, verdict):
    row = Row("Fit", "small", 1, "peer", 9, target=2, remark=both(score, float)(ours, theirs))
    assert verdict in suite_table([asdict(row)])
