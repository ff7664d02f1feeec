import json
from pathlib import Path

import pytest
import typer

from privml_cli.cli.app import COMMANDS, build_app
from privml_cli.storage.files import cache_folder


def leaves(command, path=()):
    for name, child in getattr(command, "commands", {}).items():
        yield from leaves(child, (*path, name))
    if not hasattr(command, "commands"):
        yield path


def test_every_command_has_help_with_an_example(privml):
    paths = list(leaves(typer.main.get_command(build_app(list(COMMANDS)))))
    assert {path[0] for path in paths} == set(COMMANDS)
    assert [path for path in paths if "Example" not in privml(*path, "--help").out] == []


def test_a_chapter_lists_and_runs_only_its_own_tables(privml):
    ids = [row["id"] for row in privml("aesthetics", "list", "--json").json]
    assert "table5.3" in ids
    assert all(name.startswith(("table5.", "aesthetics.")) for name in ids)
    assert privml("aesthetics", "run", "table5.1", "--json").json["id"] == "table5.1"
    assert "not in this chapter" in privml("vsvr", "run", "table5.1", code=2).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run"], "Name a table"),
        (["run", "tabel5.3"], "Did you mean 'table5.3'?"),
        (["run", "nowhere.yaml"], "no such file"),
        (["run", "table5.3", "--set", "repeats"], "write KEY=VALUE"),
        (["run", "table5.3", "--dataset", "aadb"], "privml data add aadb"),
        (["run", "table5.3", "--device", "cuda:99"], "Device 'cuda:99' is not available"),
        (["data", "fetch", "oasys"], "Did you mean 'oasis'?"),
        (["report"], "holds no results"),
        (["cache", "clear", "all"], "no part 'all'"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(privml, arguments, message):
    answer = privml(*arguments, code=2)
    assert message in answer.err
    assert (answer.out, answer.err.count("\n")) == ("", 1)


def test_the_starter_spec_runs_and_finds_that_its_pi_helps(privml):
    privml("new", "study/my-first")
    cells = privml("run", "study/my-first.yaml", "--json", "-j", 1).json["cells"]
    assert cells[2]["method"] == "mine"
    assert cells[2]["mean"] < min(cells[0]["mean"], cells[4]["mean"])
    assert "methods" in json.loads(Path("study/privml.schema.json").read_text())["properties"]
    assert "exists already" in privml("new", "study/my-first", code=2).err


def test_cache_shows_and_clears_only_its_own_files(privml):
    privml("run", "table5.1")
    (cache_folder() / "thesis.tex").write_text("mine")
    assert privml("cache", "--json").json["parts"][0] == pytest.approx(
        {"part": "trials", "holds": "finished trials", "files": 1, "MB": 0}, abs=0.1
    )
    privml("cache", "clear")
    assert [path.name for path in cache_folder().iterdir()] == ["thesis.tex"]


def test_the_shell_completes_table_ids(privml, monkeypatch):
    words = {
        "_PRIVML_COMPLETE": "complete_bash",
        "COMP_WORDS": "privml run table5.",
        "COMP_CWORD": "2",
    }
    for name, value in words.items():
        monkeypatch.setenv(name, value)
    assert "table5.3" in privml().out.split()
