"""Every test gets an empty cache and an empty data folder."""

import functools
import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import dataclass
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, settings

from privml_cli.cli.app import main

# Tests run in parallel already, and threads would only fight over the cores.
for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
# Machine code is keyed by its sources, so all tests and later test runs can share it.
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parents[1] / ".pytest_cache" / "numba"))

REAL_DATA = Path(os.environ["PRIVML_DATA"]).absolute() if os.environ.get("PRIVML_DATA") else None
settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Answer:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(scope="session")
def known_facts(tmp_path_factory):
    """Source digests and library versions, which are slow to find and the same for all tests."""
    from privml_cli.storage.sources import installed_versions

    folder = tmp_path_factory.mktemp("facts")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRIVML_CACHE", str(folder))
        installed_versions()
    return folder


@pytest.fixture(autouse=True)
def isolated(tmp_path, tmp_path_factory, monkeypatch, known_facts):
    home = tmp_path_factory.mktemp("home")
    shutil.copytree(known_facts, home / "cache")
    monkeypatch.setenv("PRIVML_CACHE", str(home / "cache"))
    monkeypatch.setenv("PRIVML_DATA", str(home / "data"))
    # This is refused as an address, so no test can download from a real one by mistake.
    monkeypatch.setenv("PRIVML_MIRROR", "use the mirror fixture")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def real_data(monkeypatch, isolated):
    """`real_data("oasis")` is that set's folder under PRIVML_DATA; the test skips without it."""

    def use(name):
        if REAL_DATA is None or not (REAL_DATA / name).is_dir():
            pytest.skip(f"PRIVML_DATA has no {name}")
        monkeypatch.setenv("PRIVML_DATA", str(REAL_DATA))
        return REAL_DATA / name

    return use


@pytest.fixture
def privml(capsys):
    """Runs the command in this process, and checks its exit code."""

    def run(*arguments, code=0):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        answer = Answer(stop.value.code or 0, *capsys.readouterr())
        assert answer.code == code, answer.out + answer.err
        return answer

    return run


@pytest.fixture
def privml_process():
    """Runs the command in a process of its own, and checks its exit code."""

    def run(*arguments, code=0, env=None):
        command = [sys.executable, "-m", "privml_cli", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | (env or {}))
        assert done.returncode == code, done.stdout + done.stderr
        return Answer(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture
def colour_backbone(monkeypatch):
    """Every backbone becomes a tiny one with no weights to download.

    Its features are a photo's mean red, green and blue, from 0 to 255, and a constant.
    """
    import torch

    from privml_cli.features import networks
    from privml_cli.features.backbones import Backbone
    from privml_cli.runner import dispatch

    def layers_of(_):
        block = torch.nn.Conv2d(3, 4, 1)
        block.weight.data = (
            255 * (torch.eye(4, 3) * torch.tensor(networks.DEVIATION))[..., None, None]
        )
        block.bias.data = 255 * torch.tensor([*networks.MEAN, 0.8])
        return torch.nn.Sequential(torch.nn.AdaptiveAvgPool2d(1), block, networks.MapPool())

    monkeypatch.setattr(networks, "pretrained", lambda *_: None)
    monkeypatch.setattr(networks, "layers_of", layers_of)
    monkeypatch.setattr(Backbone, "precision", "float32")
    # A worker would load the real backbone.
    send = dispatch.dispatch
    monkeypatch.setattr(dispatch, "dispatch", lambda plan, todo, *_: send(plan, todo, 0, None))


@pytest.fixture
def mirror(tmp_path_factory, monkeypatch):
    """`mirror(name, folder)` makes a set download from a loopback server that serves `folder`.

    The set's pinned checksums are replaced by those of the files there, unless `pinned` is true.
    """
    from privml_cli.datasets.registry import entry_for

    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    servers = []

    def serve(name, folder, pinned=False):
        handler = functools.partial(Quiet, directory=str(folder))
        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        base = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("PRIVML_MIRROR", base)
        for download in entry_for(name).downloads:
            monkeypatch.setattr(download, "url", f"{base}/{quote(download.path)}")
            if not pinned:
                content = (folder / download.path).read_bytes()
                monkeypatch.setattr(download, "sha256", hashlib.sha256(content).hexdigest())
        return base

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
