"""The first release of privml, taken from this repository's history."""

import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.harness import ONE_THREAD, ROOT, Usage, usage

COMMIT = "5bbfca8"


def released(arguments: list[str], folder: Path) -> Usage:
    """Python with these arguments in `folder`, where `privml_cli` is the release's."""
    home = ROOT / ".bench" / COMMIT
    if not home.exists():
        home.parent.mkdir(exist_ok=True)
        archive = home.with_suffix(".tar")
        subprocess.run(
            ["git", "archive", "-o", archive, COMMIT, "privml_cli"], cwd=ROOT, check=True
        )
        shutil.unpack_archive(archive, home, filter="data")
    variables = ONE_THREAD | {"PYTHONPATH": home, "PRIVML_CACHE": folder / "cache"}
    return usage([sys.executable, *arguments], variables, folder)
