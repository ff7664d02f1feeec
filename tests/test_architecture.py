"""Imports point one way, and the runner knows no chapter."""

import ast
import re
from pathlib import Path

import pytest

import privml_cli

PACKAGE = Path(privml_cli.__file__).parent
BASE = {"compiling", "errors", "progress", "references", "layout", "vocabulary", "__version__"}
MAY_IMPORT = {
    "algorithms": {"compiling", "errors", "metrics"},
    "metrics": {"compiling", "errors", "spec", "algorithms"},
    "spec": BASE,
    "storage": BASE | {"algorithms"},
    "features": BASE | {"algorithms", "storage"},
    "inputs": BASE | {"algorithms", "features", "spec", "storage"},
    "datasets": BASE | {"algorithms", "features", "inputs", "spec", "storage"},
    "protocols": BASE | {"algorithms", "datasets", "features", "inputs", "metrics", "storage"},
    "runner": BASE
    | {"algorithms", "datasets", "inputs", "metrics", "protocols", "result", "spec", "storage"},
    "workflows": BASE
    | {"algorithms", "datasets", "features", "inputs", "metrics", "protocols", "report"}
    | {"result", "runner", "spec", "storage"},
    "report": BASE | {"metrics", "result", "spec", "storage"},
}


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = [node.module] if isinstance(node, ast.ImportFrom) else []
            names = (".".join([*base, alias.name]).split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == PACKAGE.name)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_one_way(layer):
    found = {
        (p.name, other) for p in (PACKAGE / layer).rglob("*.py") for other in imported_layers(p)
    }
    assert {pair for pair in found if pair[1] not in {layer, *MAY_IMPORT[layer]}} == set()


def test_commands_reach_methods_and_data_through_workflows():
    work = re.compile(r"\.fit\(|read_table\(|read_items\(|item_rows\(|privml_cli\.metrics")
    assert [p.name for p in (PACKAGE / "cli").rglob("*.py") if work.search(p.read_text())] == []


def test_the_runner_names_no_chapter():
    chapters = re.compile(
        r"vsvr|aesthetic|music|object.recognition|\bmlr\b|\bweak\b|\bactive\b|regularized"
    )
    sources = [*(PACKAGE / "runner").glob("*.py"), *(PACKAGE / "spec").glob("*.py")]
    assert [path.name for path in sources if chapters.search(path.read_text())] == []


def test_algorithms_neither_print_nor_read_files():
    calls = re.compile(r"\b(print|open|sys\.exit|np\.load)\(")
    assert [
        p.name for p in (PACKAGE / "algorithms").rglob("*.py") if calls.search(p.read_text())
    ] == []
