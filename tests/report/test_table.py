"""What goes into the table, what into the evidence, and how a figure is printed."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from privml_cli.report.build import build_table
from privml_cli.report.evidence import build_evidence
from privml_cli.report.numbers import with_interval
from privml_cli.report.output import text_files
from privml_cli.report.terminal import to_terminal
from privml_cli.report.verdicts import finding_lines
from privml_cli.result import OWN_STUDIES, read_result
from tests.samples.results import against, cell, result, study

STORED = Path(__file__).parents[1] / "stored" / "1" / "study.json"


def texts(panel):
    return {
        " ".join(filter(None, row.heads)): [
            "/".join(f"{part.text}{part.mark} {part.aside}".strip() for part in entry)
            for entry in row.entries
        ]
        for row in panel.rows
    }


def shown(of):
    (panel,) = build_table(of).panels
    return texts(panel)


def evidence(of):
    return {panel.title: texts(panel) for panel in build_evidence(of).panels}


def bold(of):
    (panel,) = build_table(of).panels
    return [row.heads[-1] for row in panel.rows if row.entries[0][0].bold]


def test_controls_gains_claims_and_notes_are_in_the_evidence_alone():
    assert shown(study()) == {"plain": ["0.500 ±0.014"], "ours": ["0.400† ±0.014"]}
    assert evidence(study()) == {
        "Claim: PI helps. Holds: better in 1. d, RMSE": {
            "ours": ["plain", "+0.100† [+0.080, +0.120]", "better"]
        },
        "Did privileged information help? d, RMSE": {
            "ours": ["+0.100† [+0.080, +0.120]", "2/2", "+0.110† [+0.080, +0.140]", "helped"]
        },
        "Controls": {"shuffled": ["0.510 ±0.014"], "oracle": ["0.210 ±0.014"]},
    }
    files = text_files(study(), "t")
    table, folded = files["md"].split("<details>")
    for word in ("oracle", "A note."):
        assert word not in files["tex"] + table
        assert word in files["evidence.tex"]
        assert word in folded


def test_a_layout_can_keep_its_controls_and_they_then_compete():
    assert bold(study()) == ["ours"]
    assert bold(study(layout={"controls": True})) == ["oracle"]


def test_a_control_that_the_paper_prints_stays():
    cells = [cell("a", 0.5), cell("teacher", 0.9, role="oracle", published=0.9, verdict="matches")]
    assert shown(result(cells))["teacher"] == ["0.900 ≈0.9"]


@pytest.mark.parametrize(("kind", "panels"), [("stand-in", 1), ("user", 2), ("paper", 2)])
def test_only_a_stand_in_may_be_left_to_the_evidence(kind, panels):
    layouts = [{"where": {"dataset": "d"}}, {"where": {"dataset": "e"}, "evidence": True}]
    made = result([cell("a", 0.5), cell("a", 0.6, dataset="e")], layouts, kind)
    assert len(build_table(made).panels) == panels


def test_bold_is_the_best_and_what_cannot_be_told_from_it():
    cells = [
        cell("best", 0.9, number=0),
        cell("as printed, but worse", 0.8999, number=1, beaten_by=[0]),
        cell("level", 0.7, number=2, tied_with=[0, 1]),
        cell("beaten", 0.6, number=3, beaten_by=[0], tied_with=[2]),
        cell("untested", 0.65, number=4),
        cell("untested, but above a level one", 0.8, number=5),
    ]
    assert bold(result(cells)) == ["best", "level", "untested, but above a level one"]
    assert "cannot tell from it" in build_table(result(cells)).caption()


def test_features_compete_but_other_blocks_of_rows_do_not():
    for key, expected in [("features", ["b"]), ("size", ["a", "b"])]:
        scores = [("x", "a", 0.6), ("x", "b", 0.5), ("y", "a", 0.7), ("y", "b", 0.8)]
        cells = [cell(method, score, setting={key: value}) for value, method, score in scores]
        assert bold(result(cells, {"rows": [key, "method"]})) == expected


def test_a_reported_row_competes_if_it_is_shown():
    quoted = {"dataset": "d", "method": "q", "metric": "r", "label": "Q", "value": 0.9, "cite": "c"}
    cells = [cell("a", 0.5), cell("b", 0.6)]
    assert bold(result(cells, reported=[quoted])) == ["Q (reported)"]
    apart = result(cells, {"reported": False}, reported=[quoted])
    assert bold(apart) == ["b"]
    assert evidence(apart) == {"Reported, on other data or with another protocol": {"Q": ["0.9"]}}


def test_a_mark_needs_every_test_against_the_rival():
    def against_both(second):
        tests = [
            against("theirs", 0.1, 0.01, "better", setting={"k": 1}),
            against("theirs", 0.05, 0.01, second, setting={"k": 2}),
        ]
        rivals = [cell("theirs", 0.5, setting={"k": 1}), cell("theirs", 0.55, setting={"k": 2})]
        return result([*rivals, cell("mine", 0.6, comparisons=tests)], {"rows": ["method", "k"]})

    assert shown(against_both("better"))["mine"] == ["0.600†"]
    assert shown(against_both("no evidence"))["mine"] == ["0.600"]
    assert list(evidence(against_both("better"))["Gain over theirs"]) == ["mine 1", "mine 2"]


@pytest.mark.parametrize(
    ("layout", "expected"),
    [
        ({"show": "difference"}, "−0.100† [−0.120, −0.080]"),
        ({"show": "gain"}, "+0.100† [+0.080, +0.120]"),
        ({"show": "difference", "against": "shuffled"}, "−0.110† [−0.140, −0.080]"),
        ({"show": "p", "adjusted": False}, "0.010†"),
        ({"show": "verdicts"}, "+0.100† [+0.080, +0.120]"),
        ({"gain": True, "spread": False}, "0.400† (−0.100 [−0.120, −0.080])"),
    ],
)
def test_what_a_layout_shows(layout, expected):
    assert shown(study(layout=layout))["ours"][0] == expected


def test_joined_metrics_a_mean_and_first_places():
    cells = [cell("a", 0.2, metric="rmse"), cell("a", 0.7)]
    assert shown(result(cells, {"columns": [], "join": "metric"})) == {"a": ["0.200/0.700"]}
    scores = [("a", "d", 0.2), ("a", "e", 0.6), ("b", "d", 0.1), ("b", "e", 0.3)]
    cells = [cell(method, score, dataset=dataset) for method, dataset, score in scores]
    rows = shown(result(cells, {"mean": True, "wins": True}, axes={"method": {"order": ["b"]}}))
    assert [(name, row[2:]) for name, row in rows.items()] == [
        ("b", ["0.200", "0"]),
        ("a", ["0.400", "2"]),
    ]


@given(st.floats(-1, 1), st.floats(0.1, 1), st.integers(-9, 3))
def test_a_difference_never_vanishes_in_its_digits(value, reach, power):
    value, reach = value * 10**power, reach * 10**power
    text = with_interval(value, (value - reach, value + reach), 3)
    numbers = re.findall(r"[+−]?[\d,]+\.\d+", text)
    centre, low, high = (float(n.replace("−", "-").replace(",", "")) for n in numbers)
    assert low < centre < high
    assert centre == pytest.approx(value, abs=reach / 9)
    assert not re.search(r"[+−]0\.0+\b", text)


def test_an_interval_that_excludes_zero_shows_it():
    assert with_interval(0.02, (0.00003, 0.04), 3) == "+0.020 [+0.00003, +0.040]"
    assert with_interval(0.02, (-0.00003, 0.04), 3) == "+0.020 [0.000, +0.040]"


def test_small_values_and_small_marked_differences_get_more_digits():
    assert shown(result([cell("a", 0.000042, metric="rmse")])) == {"a": ["0.000042"]}
    marked = cell("b", 0.2204, comparisons=[against("a", 0.0003, 0.0001, "better")])
    assert shown(result([cell("a", 0.2201), marked, cell("c", 0.5)]))["b"] == ["0.2204†"]


def test_the_caption_says_what_the_numbers_are():
    made = study(
        source="Them 2020", kind="stand-in", caption="What it shows.",
        chosen=[{"where": "these items", "datasets": ["d"], "methods": ["ours"]}],
    )  # fmt: skip
    made.methods["ours"].reconstruction = True
    assert build_table(made).caption() == (
        "What it shows. After Them 2020; data: the stand-in d in place of the paper's; “ours” is a "
        "reconstruction; settings were chosen on these same items. Cells give the mean ± standard "
        "deviation over 2 splits; † is better and ‡ worse than “plain” (block test, at the 5% "
        "level); bold marks the best."
    )


def test_a_study_of_our_own_has_no_stand_ins():
    made = study(source="Them 2020, who have no such table", kind="stand-in")
    assert "stand-in" in "".join(text_files(made, "t").values())
    made.work = OWN_STUDIES
    printed = [text for suffix, text in text_files(made, "t").items() if suffix != "json"]
    assert "stand-in" not in "".join(printed)


def test_the_caption_says_who_was_not_tested():
    made = study()
    made = result([*made.cells, cell("other", 0.1, 0.2, metric="rmse")])
    assert "tested for “ours” only" in build_table(made).caption()


def test_a_line_for_each_claim_and_verdict():
    assert finding_lines(study()) == [
        "Holds: PI helps (drop in RMSE +0.100 [+0.080, +0.120]).",
        "Privileged information in ours: helped (drop in RMSE +0.100 [+0.080, +0.120]).",
    ]
    cells = [cell("a", 0.5), cell("b", 0.5, comparisons=[against("a", 0, 0.004, "no gain")])]
    expected = "b against a: no gain (gain in R 0.0000 [−0.0040, +0.0040])."
    assert finding_lines(result(cells)) == [expected]


def test_a_wide_table_is_cut_to_the_terminal_and_loses_nothing():
    cells = [cell("a", n / 100, setting={"k": n}) for n in range(1, 40)]
    text = to_terminal(build_table(result(cells)), [], None, 60, styled=False)
    assert max(map(len, text.splitlines())) <= 60
    assert re.findall(r"0\.\d{3}", text) == [f"{n / 100:.3f}" for n in range(1, 40)]


def test_markdown_writes_each_heading_once():
    cells = [cell("a", 0.5, dataset=name, setting={"k": k}) for name in "de" for k in (1, 2)]
    table = text_files(result(cells, {"columns": ["dataset", "k"]}), "t")["md"].split("\n\n")[1]
    assert table.splitlines()[0] == "| Method | d |  | e |  |"
    table = text_files(result(cells[:2], {"columns": ["dataset", "k"]}), "t")["md"].split("\n\n")
    assert [table[1], table[2].splitlines()[0]] == ["**d · K**", "| Method | 1 | 2 |"]


@given(st.text("ab1 .-+*_`[]()!<>|#&;:~$\\\n", min_size=1, max_size=12))
def test_text_makes_no_markup_in_markdown(text):
    def tags(label):
        made = result([cell(f"{label}x", 0.5)], title=f"{label}x", notes=[f"{label}x"])
        page = text_files(made, "t")["md"].replace("<details>", "")
        return re.findall(r"<(\w+)", MarkdownIt().enable(["table", "strikethrough"]).render(page))

    assert tags(text) == tags("plain")


def test_a_stored_result_keeps_the_verdicts_that_it_was_written_with():
    stored = read_result(STORED)
    (judged,) = (cell for cell in stored.cells if cell.pi_verdict)
    page = text_files(stored, "study")["md"]
    assert f"| {judged.pi_verdict} |" in page
    assert "t-test over the splits" in page
    assert "block test" not in page
