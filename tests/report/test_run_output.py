import json
import re
from pathlib import Path

import pytest

from privml_cli.datasets.registry import entry_for

SPEC = {
    "source": "A paper",
    "protocol": {"repeats": 3},
    "builtin": [{"name": "rendered-photos", "options": {"photos": 60}}],
    "methods": {
        "ridge": {"estimator": "sklearn.linear_model:Ridge"},
        "mean": {"estimator": "sklearn.dummy:DummyRegressor"},
    },
    "metrics": ["rmse"],
    "published": [
        {"dataset": "rendered-photos", "method": "ridge", "metric": "rmse", "cite": "Them",
         "by": "method", "values": {"ridge": 0.1, "mean": 0.9}, "tolerance": 0.1}
    ],
}  # fmt: skip


@pytest.fixture
def run(privml):
    def run(*arguments, **changes):
        Path("s.yaml").write_text(json.dumps(SPEC | changes))
        return privml("run", "s.yaml", "-j", 1, *arguments)

    return run


@pytest.fixture
def as_paper(monkeypatch):
    monkeypatch.setattr(entry_for("rendered-photos"), "kind", "paper")


def verdicts(answer):
    return [cell["verdict"] for cell in answer.json["cells"]]


def test_published_figures_on_other_data_are_only_reported(run):
    assert verdicts(run("--json")) == [None, None]
    out = run().out
    assert "BUILT-IN DATA" in out.splitlines()[1]
    assert "ridge (reported)" in out
    assert not Path("tables/s.md").exists()


def test_a_verdict_needs_the_papers_data_and_protocol(run, as_paper):
    assert verdicts(run("--json")) == ["matches", "differs"]
    assert "≠0.9" in run().out
    assert verdicts(run("--json", "--quick")) == [None, None]
    assert verdicts(run("--json", "--set", "protocol.test_size=0.5")) == [None, None]


def test_a_lesser_run_never_replaces_a_fuller_table(run, as_paper):
    run(builtin=[*SPEC["builtin"], SPEC["builtin"][0] | {"key": "again"}])
    full = Path("tables/s.md").read_text()
    assert "is kept" in run().err
    assert Path("tables/s.md").read_text() == full
    assert Path("tables/s.partial.md").exists()


def test_the_best_is_bold_and_a_varied_setting_finds_its_own_column(run):
    run(vary={"test_size": [0.3, 0.5]}, published=[])
    table = Path("tables/s.builtin.md").read_text().partition("<details>")[0]
    rows = [line for line in table.splitlines() if "|" in line]
    assert "Test size" in table
    assert rows[0] == "| Method | 0.3 | 0.5 |"
    assert rows[2].count("**") == 4


def test_details_print_the_evidence(run):
    assert "A note." not in run(notes="A note.").out
    assert "A note." in run("--details", notes="A note.").out


@pytest.mark.parametrize(
    ("absent", "remedy"),
    [(["ava"], "privml data add ava PATH"), (["ava", "eva"], "privml data list ava eva")],
)
def test_what_is_absent_is_one_line_on_standard_error(run, absent, remedy):
    answer = run("--details", datasets=absent)
    (line,) = (line for line in answer.err.splitlines() if "ava" in line)
    assert remedy in line
    files = [*Path("tables").glob("*.md"), *Path("tables").glob("*.tex")]
    assert "privml data" not in answer.out + "".join(file.read_text() for file in files)


def test_the_summary_first_says_which_tables_had_no_real_data(run, monkeypatch):
    monkeypatch.setattr("privml_cli.spec.loading.bundled_specs", lambda chapter="*": {})
    summary = run("--all").out.partition("Summary of 1 table\n\n")[2]
    assert summary.startswith("No real data, so these say nothing about the papers: s.")


def test_all_ends_with_a_summary_and_an_index(run, as_paper, monkeypatch):
    monkeypatch.setattr("privml_cli.spec.loading.bundled_specs", lambda chapter="*": {})
    out = run("--all").out
    assert re.search(r"Your tables +1 +1 of 2", out)
    assert "Cells that differ from the published figure\n  s: 1" in out
    assert "| [s](<s.md>) |" in Path("tables/README.md").read_text()
    Path("tables/README.md").write_text("Mine")
    run("--all")
    assert Path("tables/README.md").read_text() == "Mine"


def test_all_goes_on_past_a_table_that_cannot_run(privml, run, monkeypatch):
    monkeypatch.setattr("privml_cli.spec.loading.bundled_specs", lambda chapter="*": {})
    run()
    Path("absent.yaml").write_text(json.dumps(SPEC | {"datasets": ["aadb"], "builtin": []}))
    answer = privml("run", "absent.yaml", "s.yaml", "--all", code=2)
    assert "Summary of 1 table" in answer.out
    assert "could not run, as said above: absent" in answer.err
