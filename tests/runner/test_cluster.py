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
