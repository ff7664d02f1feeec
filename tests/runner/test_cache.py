import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from privml_cli.storage.files import cache_folder


def values(answer):
    return {cell["method"]: cell["values"] for cell in answer.json["cells"]}


def stale(privml, study, *more):
    rows = privml("run", study, "--dry-run", "--json", *more).json["stale"]
    return {row["method"]: row["reason"] for row in rows}


def test_editing_a_helper_recomputes_its_cells_and_no_others(privml, study):
    before = values(privml("run", study, "--json", "-j", 1))
    assert stale(privml, study) == {}
    Path("helper.py").write_text("def penalty(alpha):\n    return alpha + 9\n")
    assert stale(privml, study) == {"linear": "the code of helper changed"}
    after = values(privml("run", study, "--json", "-j", 1))
    assert after["linear"] != before["linear"]
    assert (after["mean"], after["noisy"]) == (before["mean"], before["noisy"])
    assert len(list((cache_folder() / "trials").iterdir())) == 4 * 6


def test_comments_labels_and_paths_are_not_in_the_key(privml, study):
    privml("run", study, "-j", 1)
    Path("helper.py").write_text('def penalty(alpha):\n    "Why."\n    return (alpha * 1)  # so\n')
    Path("moved").mkdir()
    for path in [*Path().glob("*.py"), Path("rows.npz"), Path(study)]:
        path.rename("moved" / path)
    assert stale(privml, f"moved/{study}", "--set", "methods.mean.label=Other") == {}


def test_dry_run_names_what_changed(privml, study):
    assert set(stale(privml, study).values()) == {"never run"}
    privml("run", study, "-j", 1)
    retuned = stale(privml, study, "--set", "methods.linear.tune.alpha=[1, 2]")
    assert retuned == {"linear": "the parameters changed"}
    assert stale(privml, study, "--set", "seed=1")["mean"] == "the seed changed"
    np.savez("rows.npz", X=np.ones((9, 3)), y=np.arange(9.0))
    assert stale(privml, study)["mean"] == "the data changed"


def test_adding_a_method_or_repeats_changes_no_other_number(privml, study):
    full = values(privml("run", study, "--json", "-j", 1))
    privml("cache", "clear")
    changes = ["--set", "methods.linear=null", "--set", "methods.mean=null"]
    fewer = privml("run", study, "--json", "-j", 1, *changes, "--set", "protocol.repeats=2")
    assert values(fewer) == {"noisy": full["noisy"][:2]}


def test_two_jobs_equal_one(privml, privml_process, study):
    parallel = values(privml_process("run", study, "--json", "--jobs", 2))
    privml("cache", "clear")
    assert values(privml("run", study, "--json", "--jobs", 1)) == parallel


@pytest.mark.parametrize("how", ["SIGKILL", "SIGINT"])
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
def test_a_killed_run_resumes_to_the_same_numbers(privml, study, how):
    Path("pause").touch()
    command = [sys.executable, "-m", "privml_cli", "run", study, "--jobs", "1"]
    process = subprocess.Popen(
        command, env=os.environ | {"PAUSE": "pause"}, stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )  # fmt: skip
    while not list(Path().glob("pause.*")) and process.poll() is None:
        time.sleep(0.05)
    process.send_signal(signal.Signals[how])
    assert b"Traceback" not in process.communicate()[1]
    plan = privml("run", study, "--dry-run", "--json").json
    assert (plan["cached"], plan["to_run"]) == (8, 10)
    resumed = values(privml("run", study, "--json", "-j", 1))
    privml("cache", "clear")
    assert values(privml("run", study, "--json", "-j", 1)) == resumed


def test_two_runs_at_once_agree(study):
    command = [sys.executable, "-m", "privml_cli", "run", study, "--jobs", "1"]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (run.communicate()[0] for run in runs)
    assert [run.returncode for run in runs] == [0, 0]
    assert first == second
    assert not list(cache_folder().rglob(".draft*"))


def test_a_failing_method_leaves_the_others_and_is_not_cached(privml, study):
    broken = ["--set", "methods.bad.estimator=models:Broken"]
    answer = privml("run", study, "--json", "-j", 1, *broken, code=1)
    assert set(values(answer)) == {"mean", "noisy", "linear"}
    assert "RuntimeError: out of luck (models.py:" in answer.json["failures"][0]["message"]
    assert "FAILED" in Path("tables/study.md").read_text()
    assert list(stale(privml, study, *broken)) == ["bad"]


def test_damaged_cache_entries_are_computed_again(privml, study):
    before = values(privml("run", study, "--json", "-j", 1))
    for number, path in enumerate(sorted(cache_folder().glob("*/*"))):
        content = path.read_bytes()
        is_trial = path.parent.name == "trials"
        path.write_bytes(content.replace(b"1", b"7") if is_trial and number % 2 else content[:5])
    assert values(privml("run", study, "--json", "-j", 1)) == before


def test_a_full_disk_keeps_finished_trials_and_leaves_no_part(privml, study, monkeypatch):
    write_bytes = Path.write_bytes

    def filling(path, content):
        if path.parent.name == "trials" and len(list(path.parent.glob("[!.]*"))) == 4:
            write_bytes(path, content[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", filling)
        assert "No space left" in privml("run", study, "-j", 1, code=1).err
    assert len(list((cache_folder() / "trials").iterdir())) == 4
    assert privml("run", study, "--dry-run", "--json").json["cached"] == 4


def test_two_specs_may_each_have_a_module_of_one_name(privml, study):
    Path("other").mkdir()
    for path in [*Path().glob("*.py"), Path("rows.npz"), Path(study)]:
        ("other" / path).write_bytes(path.read_bytes())
    Path("other/helper.py").write_text("def penalty(alpha):\n    return 1e9\n")
    own = values(privml("run", study, "--json", "-j", 1))
    other = values(privml("run", f"other/{study}", "--json", "-j", 1))
    assert min(other["linear"]) > max(own["linear"])


def test_help_list_and_a_cached_run_import_no_heavy_library(privml, privml_process):
    run = ["run", "table5.3", "--quick", "-j", 1, "--set", "protocol.repeats=1"]
    privml(*run, "--set", "vary.missing_rate=0.2")
    for arguments in (["--help"], ["list"], [*run, "--set", "vary.missing_rate=0.2"]):
        imports = privml_process(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
        modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
        assert "typer" in modules
        assert not modules & {"sklearn", "torch", "numba", "scipy.stats", "matplotlib", "pandas"}
        assert arguments[0] == "run" or "numpy" not in modules  # a run computes its intervals


def test_a_trial_whose_code_is_edited_under_it_is_not_stored(privml, study):
    Path("helper.py").write_text(
        "def penalty(alpha):\n"
        "    with open(__file__, 'w') as file: file.write('penalty = abs')\n"
        "    return alpha\n"
    )
    result = privml("run", study, "--json", "-j", 1, code=1).json
    assert [(f["method"], f["message"][:17]) for f in result["failures"]] == [
        ("linear", "helper was edited")
    ]
    assert len(list((cache_folder() / "trials").iterdir())) == 2 * 6
