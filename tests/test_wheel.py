import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_a_table_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall("site")
        assert "privml_cli/report/templates/report.html" in archive.namelist()
    script = "import privml_cli.spec.loading as l, privml_cli.cli.app as a\n"
    script += "assert 'site' in l.EXPERIMENTS.parts\na.main(['run', 'table5.1', '--json'])"
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    out = subprocess.run(
        [sys.executable, "-c", script], env=env, stdout=subprocess.PIPE, check=True
    )
    assert json.loads(out.stdout)["datasets"]["rendered-photos"]["kind"] == "builtin"
    assert Path("tables/table5.1.builtin.md").exists()
