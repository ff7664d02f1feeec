import csv
import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from privml_cli.report.build import build_table
from privml_cli.report.latex import to_latex
from privml_cli.report.output import stored_results

TABLES = Path(__file__).parents[2] / "tables"
LABELS = ["a_b & 50%", "<script>alert(1)</script>", "x|y", "=1+1", "[1] \\input{x} λ é 漢"]
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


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


def compile_latex(tables):
    body = "\n\\clearpage\n".join(tables)
    start = "\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n"
    Path("all.tex").write_text(f"{start}{body}\\end{{document}}")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "all.tex"], capture_output=True)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-3000:]
    assert not re.findall(r"Overfull.*|Float too large.*", log)


def test_labels_stay_text(awkward):
    assert all(label in awkward.out for label in LABELS)
    assert "\x1b" not in awkward.out
    markdown = Path("tables/s.builtin.md").read_text()
    assert "<script>" not in markdown
    rows = [line for line in markdown.splitlines() if line.startswith("|")]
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


@needs_tex
def test_awkward_labels_compile(awkward):
    compile_latex([Path("tables/s.builtin.tex").read_text()])


@needs_tex
def test_all_committed_tables_compile_within_the_margins():
    results = {stem: r for stem, r in stored_results(TABLES).items() if stem == r.id}
    assert "table5.3" in results
    tables = [(TABLES / f"{stem}.tex").read_text() for stem in results]
    assert tables == [to_latex(build_table(result)) for result in results.values()]
    compile_latex(tables)


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_report_works_in_a_browser(privml, awkward, tmp_path):
    for path in TABLES.glob("table5.3.*"):
        shutil.copy(path, "tables")
    page = Path(privml("report").out.strip())
    assert not re.search(r'(src|href)="(?!#|data:)', page.read_text())
    probe = """<script>onload = async () => {
      let copied; navigator.clipboard.writeText = async text => { copied = text };
      await [...document.querySelectorAll("button")].at(-1).click();
      document.body.textContent = JSON.stringify({copied, scripts: document.scripts.length,
        heads: [...document.querySelectorAll("th[scope=row]")].map(cell => cell.textContent),
        widths: [...document.images].map(image => image.naturalWidth)}) }</script>"""
    page.write_text(page.read_text().replace("</body>", f"{probe}</body>"))
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    flags += " --no-sandbox" * (os.geteuid() == 0)
    command = [
        "chromium",
        *flags.split(),
        f"--user-data-dir={tmp_path}/p",
        page.absolute().as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=180).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.S)[1]))
    assert seen["heads"][-len(LABELS) :] == LABELS
    assert seen["scripts"] == 2
    assert seen["copied"] == Path("tables/s.builtin.tex").read_text()
    assert min(seen["widths"]) > 100
