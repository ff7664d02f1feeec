"""In every committed table, the intervals, the marks, the verdicts and the claims agree."""

from pathlib import Path

import pytest

from privml_cli.result import FORMAT, read_result

TABLES = sorted((Path(__file__).parents[1] / "tables").glob("*.json"))
#: What each verdict on PI allows against the twin.
AGAINST_TWIN = {
    "helped": {"better"},
    "gain not due to PI": {"better"},
    "hurt": {"worse"},
    "no gain": {"no gain", "worse"},
    "no evidence": {"no evidence"},
    "not tested": {"not tested", "better"},
}


@pytest.fixture(params=TABLES, ids=lambda path: path.stem)
def result(request):
    found = read_result(request.param)
    assert found.format == FORMAT, "Run the table again."
    return found


def read(interval, matters, sign=1):
    if interval is None:
        return "not tested"
    low, high = sorted(sign * end for end in interval)
    if low > 0 or high < 0:
        return "better" if low > 0 else "worse"
    return "no gain" if high < matters else "no evidence"


def test_marks_and_verdicts_follow_from_the_intervals(result):
    for cell in result.cells:
        sign = result.metrics[cell.metric].sign
        for test in cell.comparisons:
            assert test.outcome == read(test.interval, test.matters, sign)
        if cell.pi_verdict:
            twin, shuffled = cell.comparisons[:2]
            assert twin.outcome in AGAINST_TWIN[cell.pi_verdict]
            assert (cell.pi_verdict == "helped") == (twin.outcome == shuffled.outcome == "better")
            if cell.pi_verdict == "no gain":
                assert max(map(abs, twin.interval)) < twin.matters or twin.outcome == "no gain"


def test_claims_follow_from_the_marks_of_their_cells(result):
    cells = {cell.address(): cell for cell in result.cells}
    for finding in result.findings:
        outcomes = {gain.outcome for gain in finding.gains}
        assert (finding.status == "holds") == (outcomes == {"better"})
        assert (finding.status == "not tested") == (outcomes == {"not tested"})
        if finding.status == "holds in part":
            assert "better" in outcomes and "worse" not in outcomes
        if finding.status == "does not hold":
            assert "worse" in outcomes or outcomes == {"no gain"}
        for gain in finding.gains:
            assert gain.outcome == read(gain.interval, gain.matters if gain.bound is None else 0)
            if gain.rival is None or gain.bound is not None:
                continue
            cell, rival = cells[gain.address()], cells[gain.rival.address()]
            is_same_place = rival.setting.items() <= cell.setting.items()
            if is_same_place and (test := cell.comparison(rival.method)):
                assert test.outcome == gain.outcome
            assert rival.told_from(cell) in (None, gain.outcome == "better")
