"""A method that crashes, fills the memory or hangs fails by name, and takes nothing with it."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from privml_cli.storage.mapped import read_mapped, write_mapped
from tests.runner.hostile import CAUSES, has_ended, pids, with_hostile

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


@posix
@pytest.mark.parametrize("jobs", [1, 2])
def test_each_way_to_die_is_named_and_the_other_cells_stand(privml, study, jobs):
    alone = privml("run", study, "--json", "-j", 1, "--set", "protocol.repeats=2").json["cells"]
    privml("cache", "clear", "trials")
    changes = [*with_hostile(*CAUSES), "--set", "protocol.repeats=2"]
    answer = privml("run", study, "--json", "-j", jobs, "--timeout", 3, *changes, code=1)
    assert answer.json["cells"] == alone
    failures = {failure["method"]: failure["message"] for failure in answer.json["failures"]}
    assert failures.keys() == CAUSES.keys()
    assert [name for name, cause in CAUSES.items() if cause not in failures[name]] == []
    assert "Crashes failed on rows" in answer.err
    assert Path("tables/study.md").exists()


@posix
def test_a_method_that_lost_a_worker_is_not_tried_on_its_other_splits(privml, study):
    result = privml("run", study, "--json", "-j", 1, *with_hostile("Crashes"), code=1).json
    assert (len(pids()), result["failures"][0]["trials"]) == (1, 6)


@posix
def test_a_module_that_crashes_on_import_fails_only_its_method(privml, study):
    Path("mine.py").write_text("import ctypes\nctypes.string_at(0)")
    changes = ["--set", "methods.mine.estimator=mine:Model"]
    result = privml("run", study, "--json", "-j", 1, *changes, code=1).json
    assert [failure["method"] for failure in result["failures"]] == ["mine"]
    assert len(result["cells"]) == 3


def test_one_worker_serves_all_trials_and_tables_and_its_prints_stay_off_them(privml, study):
    for seed in (1, 2):
        changes = [*with_hostile("Chatters"), "--set", f"seed={seed}"]
        assert len(privml("run", study, "--json", "-j", 1, *changes).json["cells"]) == 4
    assert len(pids()) == 12
    assert len(set(pids())) == 1 and os.getpid() not in pids()


def test_slow_imports_do_not_count_towards_the_timeout(privml, study):
    Path("mine.py").write_text("import time\nfrom models import Mean\ntime.sleep(1.5)")
    privml("run", study, "-j", 1, "--timeout", 1, "--set", "methods.mean.estimator=mine:Mean")


@posix
@pytest.mark.parametrize(
    ("how", "method"), [("SIGTERM", "HoldsTheInterpreter"), ("SIGKILL", "Hangs")]
)
def test_no_worker_or_child_of_one_outlives_the_run(study, how, method):
    command = [sys.executable, "-m", "privml_cli", "run", study, "-j", "2", *with_hostile(method)]
    run = subprocess.Popen(command)
    while len(pids()) < 4 and run.poll() is None:
        time.sleep(0.05)
    run.send_signal(number := signal.Signals[how])
    assert run.wait(timeout=60) in (-number, 128 + number)
    assert [has_ended(pid) for pid in pids()] == [True] * 4


def test_a_trial_that_writes_to_the_data_cannot_reach_the_next():
    X = np.asfortranarray(np.arange(6.0).reshape(2, 3))
    write_mapped(path := Path("data"), {"X": X, "odd": np.ones(3, bool), "none": np.ones(0)})
    read_mapped(path)["X"][:] = 0
    again = read_mapped(path)["X"]
    assert (again.tolist(), again.flags.f_contiguous) == (X.tolist(), True)
