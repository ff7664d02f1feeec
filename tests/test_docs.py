"""Runs the manual: each page's `sh` blocks in order in an empty folder, and its `python` blocks.

`console` blocks need the user's own files or the network. The chapters' tests run those commands;
here each is checked to exist and to take its options.
"""

import re
import shlex
from pathlib import Path

import pytest
import typer

from privml_cli.cli.app import COMMANDS, build_app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HERE_DOCUMENT = re.compile(r"cat > (\S+) <<'(\w+)'\n(.*?\n)\2\n", re.S)


def blocks(page, *languages):
    pattern = rf"^```({'|'.join(languages)})\n(.*?)^```"
    return re.findall(pattern, page.read_text(), re.S | re.M)


def commands(text):
    lines = text.replace("\\\n", " ").splitlines()
    return [
        words for line in lines if (words := shlex.split(line.removeprefix("$ "), comments=True))
    ]


def pages_with(*languages):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, *languages)], ids=lambda p: p.name
    )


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
            privml(*arguments, *["--quick", "--jobs", "1"] * ("run" in arguments[:2]))


@pages_with("console")
def test_the_other_commands_and_their_options_exist(page):
    root = typer.main.get_command(build_app(list(COMMANDS)))
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    targets += [path.stem for path in ROOT.glob("experiments/*/*.yaml")]
    for program, *arguments in (
        words for _, text in blocks(page, "console") for words in commands(text)
    ):
        if program == "make":
            assert arguments[0] in targets
        elif program == "privml":
            command = root
            while hasattr(command, "commands") and arguments:
                command = command.commands[arguments.pop(0)]
            options = {name for p in command.params for name in [*p.opts, *p.secondary_opts]}
            assert {word for word in arguments if re.match(r"--?[a-z]", word)} <= options


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
