"""Runs the manual, page by page.

`sh` and `python` blocks run in an empty folder. `console` blocks need the user's own files or a
download, so they run among generated files of the same names, with a loopback mirror and a tiny
backbone. Commands within the text are checked to exist, with their options, tables and sets.
"""

import os
import re
import shlex
import socket
import subprocess
import sys
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
import typer

from privml_cli.cli.app import COMMANDS, build_app
from privml_cli.datasets.registry import dataset_names, entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.result import read_result
from privml_cli.spec.loading import bundled_specs
from tests.samples.pages import FOLDERS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HERE_DOCUMENT = re.compile(r"cat > (\S+) <<'(\w+)'\n(.*?\n)\2\n", re.S)
OUTPUT_OPTIONS = {"-o", "--out", "--html", "--picture", "--plot"}
#: Tables that a page runs for hours on a GPU, whatever `--quick` says. They are only planned.
PLANNED = {"mlr.ranked-mnist"}
#: For each target of make: the ARGS that keep it short, and what it must print.
MAKE = {
    "table5.3": ("--quick --jobs 1", r"Score only.* 0\.\d{3}"),
    "test": ("--collect-only", "test_one.py::test_one"),
    "reproduce-all": ("--dry-run --quick", r"(?s)table5\.3: .*weak\.table1: .* [1-9]\d* to run"),
}
#: What cannot run without a package index or a cluster, and the test that comes closest.
COVERED_ELSEWHERE = {
    'pip install ".[all]"': "test_wheel.py::test_the_wheel_runs_a_table_outside_the_checkout",
    "from dask_jobqueue import SLURMCluster": (
        "runner/test_cluster.py::test_a_cluster_gives_the_serial_numbers_though_a_worker_dies"
    ),
}


def blocks(page, *languages):
    pattern = rf"^```({'|'.join(languages)})\n(.*?)^```"
    return re.findall(pattern, page.read_text(), re.S | re.M)


def spans(page, *programs):
    """The commands within the page's text."""
    text = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.S | re.M)
    found = (" ".join(span.split()) for span in re.findall(r"`([^`]+)`", text))
    return [span for span in found if span.startswith(tuple(f"{name} " for name in programs))]


def commands(text):
    lines = text.replace("\\\n", " ").splitlines()
    return [
        words for line in lines if (words := shlex.split(line.removeprefix("$ "), comments=True))
    ]


def pages_with(*languages):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, *languages)], ids=lambda p: p.name
    )


def shortened(arguments):
    """A table runs in its quick form, and everything in this process and on the CPU."""
    more = ["--jobs", "1"] * (arguments[0] == "compare")
    if "run" in arguments[:2]:
        more = ["--quick", "--jobs", "1"]
    return [*("cpu" if word == "cuda" else word for word in arguments), *more]


def make(*arguments):
    """Runs make in the current folder, and lets the present environment pass for its own."""
    for name in ("Makefile", "experiments"):
        if not Path(name).exists():
            Path(name).symlink_to(ROOT / name)
    stamps = [f"--assume-old={sys.prefix}/{stamp}" for stamp in (".run", ".dev")]
    command = ["make", *stamps, f"VENV={sys.prefix}", *arguments]
    env = os.environ | {"MAKEFLAGS": ""}
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    def loopback_only(host, *arguments, look_up=socket.getaddrinfo, **options):
        assert host == "127.0.0.1", f"the manual's tests must not reach {host}"
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pages_with("sh", "python")
def test_the_examples_run(page, privml):
    names = {}
    for language, text in blocks(page, "sh", "python"):
        if language == "python":
            exec(text, names)
            continue
        for name, _, content in HERE_DOCUMENT.findall(text):
            Path(name).write_text(content)
        for program, *arguments in commands(HERE_DOCUMENT.sub("", text)):
            assert program == "privml"
            check_command(privml, arguments)


@pages_with("console")
def test_the_commands_on_a_users_files_run(page, privml, mirror, colour_backbone):
    if page.name in FOLDERS:
        FOLDERS[page.name](lambda name, folder: mirror(name, folder.absolute()))
    for _, text in blocks(page, "console"):
        for program, *arguments in commands(text):
            if program == "make":
                check_target(*arguments)
            elif PLANNED.intersection(arguments):
                answer = privml(*shortened(arguments), "--dry-run")
                assert re.search(r"0 trials cached, [1-9]\d* to run", answer.out)
            else:
                assert program == "privml"
                check_command(privml, arguments)


def check_target(target):
    Path("test_one.py").write_text("def test_one(): pass")
    arguments, expected = MAKE[target]
    assert re.search(expected, make(target, f"ARGS={arguments}"))


def check_command(privml, arguments):
    """It succeeds, and writes the files that it names or else prints something."""
    outputs = [Path(word) for option, word in pairwise(arguments) if option in OUTPUT_OPTIONS]
    for path in outputs:
        path.unlink(missing_ok=True)
    answer = privml(*shortened(arguments))
    assert outputs or answer.out or arguments[0] in {"new", "report"}
    for path in outputs:
        assert any(path.iterdir()) if path.is_dir() else path.stat().st_size
    match arguments:
        case ["data", "add", name, *_]:
            check_set(name)
        case ["data", "fetch", *names]:
            for name in names:
                check_set(name)
        case ["run", *_] if "--dry-run" not in arguments:
            for table in set(arguments) & set(bundled_specs()):
                check_table(table, fetched="--fetch" in arguments)


def check_set(name):
    assert entry_for(name).status() == "present"
    features = {"deam": "opensmile-song", "emotify": "spectral"}.get(name)
    assert len(Request(LocalSet(entry_for(name)), features).load()) > 1


def check_table(table, fetched):
    """It has cells, and lacks no set that the page has added or fetched."""
    newest = max(Path("tables").glob(f"{table}.*json"), key=lambda path: path.stat().st_mtime_ns)
    result = read_result(newest)
    assert result.cells and not (fetched and result.absent)
    added = {name for name in dataset_names() if entry_for(name).files()}
    assert added.isdisjoint(result.absent)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_within_the_text_exist(page):
    for span in spans(page, "privml", "make", "python", "pip", "git"):
        match shlex.split(span):
            case ["privml", "CHAPTER", name]:
                for chapter in {path.parent.name for path in ROOT.glob("experiments/*/*.yaml")}:
                    check_words([chapter, name])
            case ["privml", *arguments]:
                check_words(arguments)
            case ["make", *arguments]:
                assert f"{sys.prefix}/bin/" in make("--dry-run", *arguments)
            case ["python", "-m", "benchmarks", *suites]:
                assert all((ROOT / f"benchmarks/suites/{name}.py").exists() for name in suites)
            case _:
                assert span in COVERED_ELSEWHERE


def check_words(words):
    """The command and its options exist, and so do its sets and tables unless they are NAMEs."""
    command, path = typer.main.get_command(build_app(list(COMMANDS))), []
    while hasattr(command, "commands") and words and not words[0].startswith("-"):
        path.append(words.pop(0))
        command = command.commands[path[-1]]
    options = {name for p in command.params for name in [*p.opts, *p.secondary_opts]}
    assert {word for word in words if word.startswith("-")} <= options
    if words and words[0].islower() and words[0] not in options:
        if path[0] == "data":
            assert set(words[: 1 if path[1] == "add" else None]) <= set(dataset_names())
        elif path[-1] in {"run", "check"}:
            assert words[0] in bundled_specs() or words[0].endswith(".yaml")


def test_what_cannot_run_here_has_a_test_elsewhere():
    skipped = [text.splitlines()[0] for page in PAGES for _, text in blocks(page, r"\w+ no-test")]
    skipped += [span for page in PAGES for span in spans(page, "pip", "git")]
    assert set(skipped) == set(COVERED_ELSEWHERE)
    for file, _, name in (test.partition("::") for test in COVERED_ELSEWHERE.values()):
        assert f"def {name}(" in (ROOT / "tests" / file).read_text()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = {name for page in PAGES for name in re.findall(r"`(\w+)`\s+extra\b", page.read_text())}
    assert {"all", *extras} <= set(project["optional-dependencies"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_has_the_committed_scoreboard():
    """Less its last column, the data."""
    scoreboard = (ROOT / "tables" / "README.md").read_text().split("\n\n")[2].splitlines()
    assert scoreboard[0].startswith("| Work |")
    shown = "\n".join(row.rsplit("|", 2)[0] + "|" for row in scoreboard)
    assert shown in (ROOT / "README.md").read_text()
