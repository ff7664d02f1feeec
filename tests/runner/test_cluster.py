import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from privml_cli.algorithms.shared import devices
from privml_cli.errors import InputError
from tests.runner.hostile import CAUSES, has_ended, pids, with_hostile

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
distributed = pytest.importorskip("distributed")


@pytest.fixture
def cluster(tmp_path_factory, tmp_path):
    """Two worker processes on loopback that see neither the client's cache nor its modules."""
    home = tmp_path_factory.mktemp("worker")
    env = os.environ | {"PRIVML_CACHE": str(home), "PAUSE": str(tmp_path / "pause")}
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", processes=True
    ) as local:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += ["--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard"]
        workers = [subprocess.Popen(command, env=env, cwd=home) for _ in range(2)]
        try:
            local.wait_for_workers(2, timeout=120)
            yield local.scheduler_address
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_serial_numbers_though_a_worker_dies(privml, study, cluster):
    Path("pause").touch()
    command = [sys.executable, "-m", "privml_cli", "run", study, "--json", "--scheduler", cluster]
    run = subprocess.Popen(command, stdout=subprocess.PIPE)
    while not (waiting := list(Path().glob("pause.*"))) and run.poll() is None:
        time.sleep(0.05)
    os.kill(int(waiting[0].suffix[1:]), signal.SIGKILL)
    Path("pause").unlink()
    remote = json.loads(run.communicate(timeout=120)[0])
    assert run.returncode == 0
    privml("cache", "clear")
    assert remote["cells"] == privml("run", study, "--json", "-j", 1).json["cells"]


def test_a_method_cannot_take_a_cluster_with_it(privml, study, cluster):
    changes = [*with_hostile("Crashes", "Hangs"), "--set", "protocol.repeats=2", "--timeout", 3]
    result = privml("run", study, "--json", "--scheduler", cluster, *changes, code=1).json
    assert [cell["method"] for cell in result["cells"]] == ["mean", "noisy", "linear"]
    assert [CAUSES[f["method"]] in f["message"] for f in result["failures"]] == [True, True]
    Path("pids").unlink()
    command = [sys.executable, "-m", "privml_cli", "run", study, "--scheduler", cluster]
    run = subprocess.Popen([*command, *with_hostile("Hangs")])
    while len(pids()) < 4 and run.poll() is None:
        time.sleep(0.05)
    run.terminate()
    assert run.wait(timeout=60) == 128 + signal.SIGTERM
    assert [has_ended(pid) for pid in pids()] == [True] * 4
    with distributed.Client(cluster) as client:
        assert len(client.nthreads()) == 2


def test_only_the_workers_need_the_device(privml, study, cluster, monkeypatch):
    Path("linear.py").write_text("import torch\n" + Path("linear.py").read_text())
    serial = privml("run", study, "--json", "-j", 1).json

    def absent(name):
        raise InputError(f"Device '{name}' is not available here.")

    monkeypatch.setattr(devices, "checked_device", absent)
    assert "not available here" in privml("run", study, "--device", "cpu:0", code=2).err
    remote = privml("run", study, "--json", "--device", "cpu:0", "--scheduler", cluster).json
    assert (remote["cells"], remote["provenance"]["device"]) == (serial["cells"], "cpu:0")
    answer = privml("run", study, "--device", "cuda:99", "--scheduler", cluster, code=2)
    assert "Device 'cuda:99' is not available: " in answer.err


def test_a_bad_address_is_a_clear_error(privml, study):
    answer = privml("run", study, "--scheduler", "nonsense://127.0.0.1:1", code=2)
    assert "no Dask scheduler answers" in answer.err
