import csv
import json
import re
from pathlib import Path

import pytest

from privml_cli.cli.results import print_result
from privml_cli.result import read_result

TABLES = Path(__file__).parents[2] / "tables"
LABELS = ["a_b & 50%", "<script>alert(1)</script>", "x|y", "=1+1", "[1] \\input{x} λ é 漢"]


@pytest.fixture
def awkward(privml):
    """tables/s.builtin.*, whose methods have labels that are markup in some format."""
    methods = {
        f"m{i}": {"label": label, "estimator": "sklearn.linear_model:Ridge", "params": {"alpha": i}}
        for i, label in enumerate(LABELS, 1)
    }
    spec = {"title": LABELS[1], "protocol": {"repeats": 3}, "methods": methods, "metrics": "srcc"}
    data = {"name": "rendered-photos", "options": {"photos": 40}}
    Path("s.yaml").write_text(json.dumps(spec | {"builtin": [data]}, ensure_ascii=False))
    return privml("run", "s.yaml", "-j", 1)


def test_labels_stay_text(awkward):
    assert all(label in awkward.out for label in LABELS)
    assert "\x1b" not in awkward.out
    markdown = Path("tables/s.builtin.md").read_text()
    assert "<script>" not in markdown
    rows = [
        line for line in markdown.partition("<details>")[0].splitlines() if line.startswith("|")
    ]
    assert {len(re.findall(r"(?<!\\)\|", row)) for row in rows} == {3}
    with Path("tables/s.builtin.csv").open() as file:
        labels = [row["label"] for row in csv.DictReader(file)]
    assert labels == [label.replace("=", "'=") for label in LABELS]
    assert r"a\_b \& 50\%" in Path("tables/s.builtin.tex").read_text()


def test_every_format_has_the_same_numbers(awkward):
    for cell in json.loads(Path("tables/s.builtin.json").read_text())["cells"]:
        shown = f"{cell['mean']:.3f}"
        assert shown in awkward.out
        assert all(shown in Path(f"tables/s.builtin.{end}").read_text() for end in ("md", "tex"))
        assert repr(cell["mean"]) in Path("tables/s.builtin.csv").read_text()


def test_a_figure_is_written_for_the_screen_and_for_print(privml):
    spec = {
        "protocol": {"repeats": 2}, "builtin": "diabetes", "metrics": "rmse",
        "methods": {"ridge": {"estimator": "sklearn.linear_model:Ridge"}},
        "vary": {"alpha": [1, 2]},
        "figures": [{"id": "curve", "draw": "curves", "options": {"x": "alpha"}}],
    }  # fmt: skip
    Path("s.yaml").write_text(json.dumps(spec))
    privml("run", "s.yaml", "-j", 1)
    assert Path("tables/s.builtin.curve.png").read_bytes().startswith(b"\x89PNG")
    pdf = Path("tables/s.builtin.curve.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert b"/Type3" not in pdf
    assert b"CreationDate" not in pdf


def test_table_5_3_fits_a_small_terminal(capsys):
    print_result(read_result(TABLES / "table5.3.json"))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) <= 30
    assert max(map(len, lines)) <= 100
