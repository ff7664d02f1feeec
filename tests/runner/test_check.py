import json
import shutil
from pathlib import Path

import pytest

import privml_cli
from privml_cli.spec.loading import EXPERIMENTS, bundled_specs


def test_check_passes_until_a_number_moves(privml, study):
    assert "Nothing was compared" in privml("check", study, "-j", 1, code=1).out
    privml("check", study, "--update", "-j", 1)
    assert "ok, 3 numbers compared" in privml("check", study, "-j", 1).out
    Path("helper.py").write_text("def penalty(alpha):\n    return alpha + 9\n")
    drifts = privml("check", study, "-j", 1, code=1).out.splitlines()[1:]
    assert [line.split(": ")[1] for line in drifts] == ["linear rmse"]


def test_a_cell_that_is_no_longer_computed_fails(privml, study):
    privml("check", study, "--update", "-j", 1)
    Path(study).write_text(Path(study).read_text().replace("  noisy:", "  #"))
    assert "noisy rmse: no longer computed" in privml("check", study, "-j", 1, code=1).out


def test_a_baseline_from_a_later_release_is_refused(privml, study):
    Path("study.baseline.json").write_text('{"format": 99}')
    assert "Upgrade privml" in privml("check", study, code=2).err


def test_check_fails_when_a_loss_has_its_sign_flipped(privml_process):
    shutil.copytree(Path(privml_cli.__file__).parent, "copy/privml_cli")
    shutil.copytree(EXPERIMENTS, "copy/experiments")
    losses = Path("copy/privml_cli/algorithms/aesthetics/losses.py")
    right = "return softplus(-logits)"
    assert right in losses.read_text()
    losses.write_text(losses.read_text().replace(right, "return -softplus(-logits)"))
    env = {"PYTHONPATH": str(Path("copy").absolute())}
    out = privml_process("check", "table5.3", "-j", 1, env=env, code=1).out
    assert "semi-supervised" in out
    assert "score-only" not in out


@pytest.mark.parametrize("name", bundled_specs())
def test_every_table_has_a_baseline(name):
    stored = json.loads(bundled_specs()[name].with_name(f"{name}.baseline.json").read_text())
    assert any(group.startswith("quick/") and cells for group, cells in stored["entries"].items())
