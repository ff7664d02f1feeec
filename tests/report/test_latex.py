"""The LaTeX, as pdflatex sets it in a two-column article with booktabs alone."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from privml_cli.report.output import stored_results, text_files
from tests.samples.results import against, cell, result

TABLES = Path(__file__).parents[2] / "tables"
OF_THE_PAPERS = [
    *(f"table5.{n}" for n in range(1, 9)),
    *(f"table6.{n}" for n in range(1, 10)),
    "table7.1",
    *(f"weak.{name}" for name in ("thresholds", "table1", "svm", "knn", "lds", "table2")),
]
ARTICLE = r"\documentclass[twocolumn]{article}\usepackage{booktabs}\setlength{\textwidth}{17.8cm}"
LABELS = [
    "a_b & 50%", "x|y <z>", "[1] \\input{x} λ é 漢", "$x^2$ #{}~", "* Darı", "W" * 90, "long " * 60,
]  # fmt: skip
needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def complaints(tables):
    body = "\n\\clearpage\n".join(tables)
    Path("all.tex").write_text(f"{ARTICLE}\\begin{{document}}\n{body}\\end{{document}}")
    done = subprocess.run(["pdflatex", "-interaction=nonstopmode", "all.tex"], capture_output=True)
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-3000:]
    return re.findall(r"Overfull.*|Float too large.*", log)


def both_files(of):
    files = text_files(of, of.id)
    return [files["tex"], files["evidence.tex"]]


def random_result(seed):
    """From one cell to several pages of them, with every kind of trimming."""
    draw = random.Random(seed)
    methods = ["m" * draw.randint(1, 25) + str(n) for n in range(draw.choice([1, 3, 8, 70]))]
    datasets = {
        "D" * draw.randint(1, 30) + str(n): draw.randint(1, 12) for n in range(seed % 3 + 1)
    }
    scale, splits = 10 ** draw.randint(-4, 5), draw.randint(1, 2)
    cells = [
        cell(
            method, *(scale * draw.uniform(-0.2, 1) for _ in range(splits)), dataset=dataset,
            metric=metric, setting={"k": k},
            comparisons=[against(methods[0], 0.1, 0.05, draw.choice(["better", "no evidence"]))],
        )
        for dataset, count in datasets.items() for k in range(count if len(methods) < 70 else 1)
        for method in methods for metric in ["r", "rmse"][: seed % 2 + 1]
    ]  # fmt: skip
    layout = {"columns": ["dataset", "k"], "join": "metric", "gain": seed % 5 == 0}
    return result(cells, layout, id=f"t{seed}")


@pytest.fixture(scope="module")
def committed():
    return {stem: found for stem, found in stored_results(TABLES).items() if stem == found.id}


def test_the_committed_files_are_those_of_their_results(committed):
    stale = [
        f"{stem}.{ending}"
        for stem, found in committed.items()
        for ending, text in text_files(found, stem).items()
        if ending in ("md", "tex", "evidence.tex")
        and (TABLES / f"{stem}.{ending}").read_text() != text
    ]
    assert stale == []


def test_no_committed_table_gives_advice_on_running_privml():
    advice = re.compile(r"privml (data|run|check|report|compare)|--set|Not here")
    files = [*TABLES.glob("*.md"), *TABLES.glob("*.tex")]
    assert [f.name for f in files if f.stem != "README" and advice.search(f.read_text())] == []


@pytest.mark.parametrize("name", OF_THE_PAPERS)
def test_a_papers_table_is_one_float_with_one_tabular(name):
    text = (TABLES / f"{name}.tex").read_text()
    assert re.findall(r"\\begin\{(\w+)\*?\}", text) == ["table", "tabular"]
    assert f"\\label{{tab:{name}}}" in text
    assert "heavyrulewidth" not in text, "its columns are cut into runs"


@needs_tex
def test_the_committed_tables_and_their_evidence_fit_the_page(committed):
    assert set(OF_THE_PAPERS) <= set(committed)
    names = [f"{stem}.{ending}" for stem in committed for ending in ("tex", "evidence.tex")]
    assert complaints((TABLES / name).read_text() for name in names) == []


@needs_tex
def test_a_table_of_any_shape_fits_the_page():
    assert complaints(text for seed in range(20) for text in both_files(random_result(seed))) == []


@needs_tex
def test_labels_stay_text_and_long_ones_wrap():
    cells = [cell(method, 0.5, dataset=dataset) for method in LABELS for dataset in LABELS]
    files = both_files(result(cells, title=" ".join(LABELS), notes=LABELS, id="my table_1+2"))
    assert r"a\_b \& 50\%" in files[0]
    assert complaints(files) == []


@needs_tex
def test_an_overfull_box_would_be_noticed():
    assert complaints([r"\begin{table*}\rule{18cm}{1pt}\end{table*}"]) != []


def test_several_panels_get_a_float_each():
    cells = [cell("a", 0.5, dataset=name) for name in "de"]
    text, _ = both_files(result(cells, {"panels": "dataset", "columns": "metric"}))
    assert re.findall(r"\\begin\{(\w+)\}", text) == ["table", "tabular"] * 2
    assert re.findall(r"\\label\{(.*)\}", text) == ["tab:t", "tab:t:2"]
