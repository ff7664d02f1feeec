import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import privml_cli

HELPER = (
    "from privml_cli.compiling import njit\n@njit(inline='always')\ndef bonus():\n    return 1\n"
)
CALLER = """
from privml_cli.compiling import njit
from privml_cli.helper import bonus
@njit(cache=True)
def total(x):
    return x + bonus()
"""
SCRIPT = "from privml_cli.caller import total as f; print(f(10), len(f.stats.cache_hits))"


@pytest.fixture
def install(monkeypatch):
    """A copy of the package, with one kernel that inlines another from a second file."""
    root = Path("site/privml_cli").absolute()
    litter = shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(privml_cli.__file__).parent, root, ignore=litter)
    (root / "helper.py").write_text(HELPER)
    (root / "caller.py").write_text(CALLER)
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    return root


def total_and_hits(root):
    env = os.environ | {"PYTHONPATH": str(root.parent), "PYTHONDONTWRITEBYTECODE": "1"}
    return [
        int(n) for n in subprocess.check_output([sys.executable, "-c", SCRIPT], env=env).split()
    ]


def test_only_an_edit_that_a_kernel_can_reach_compiles_it_again(install):
    assert total_and_hits(install) == [11, 0]
    moved = install.parent.rename("elsewhere").absolute() / install.name
    (moved / "layout.py").write_text("unrelated = True")
    assert total_and_hits(moved) == [11, 1]
    (moved / "helper.py").write_text(HELPER.replace("return 1", "return 5"))
    assert total_and_hits(moved) == [15, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not go by HOME")
def test_a_kernel_runs_with_no_folder_to_write_to(install, monkeypatch):
    """A file in a folder's place stops root too, which permissions do not."""
    (install / "__pycache__").touch()
    monkeypatch.setenv("HOME", str(install / "__pycache__" / "home"))
    monkeypatch.delenv("PRIVML_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    assert total_and_hits(install) == [11, 0]
