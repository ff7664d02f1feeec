"""What the chapters' commands have in common."""

from pathlib import Path

import pytest
from PIL import Image
from typer.main import get_command

from privml_cli.cli.app import COMMANDS, build_app

TRAINING = [
    "aesthetics train t.csv t.csv --target y --ignore kind --epochs 1",
    "mlr train t.csv t.csv --labels y,p --ignore kind --epochs 1",
    "vsvr train t.csv --target y --privileged p --ignore id,kind --method ridge",
]


@pytest.fixture(autouse=True)
def table(isolated):
    kinds = [i % 2 if i < 16 else "" for i in range(20)]
    rows = "".join(f"n{i},{i % 2 + i / 99},{i % 3},{i},{kind}\n" for i, kind in enumerate(kinds))
    Path("t.csv").write_text(f"id,x,p,y,kind\n{rows}")


def commands(group):
    for command in group.commands.values():
        yield command
        if hasattr(command, "commands"):
            yield from commands(command)


def test_every_command_has_an_example_and_spells_its_options_alike():
    spellings = {}
    for command in commands(get_command(build_app(list(COMMANDS)))):
        assert command.epilog.startswith("Example: privml "), command.name
        for option in command.params:
            spellings.setdefault(option.name, set()).add(tuple(option.opts))
    for name in ("out", "as_json", "seed", "device", "id_column", "ignore", "features", "jobs"):
        assert len(spellings[name]) == 1, name


@pytest.mark.parametrize("line", TRAINING)
def test_a_model_is_trained_with_any_seed_and_applied_by_predict(privml, line):
    assert "Wrote m.privml" in privml(*line.split(), "--seed", 2**40, "-o", "m.privml").err
    predict = [line.split()[0], "predict", "m.privml", "t.csv", "--id", "id"]
    assert "n19" in privml(*predict).out and privml(*predict, "--json").json
    assert "also an input" in privml(*predict, "-o", "m.privml", code=2).err
    assert "End the name in .csv" in privml(*predict, "-o", "all.xlsx", code=2).err


def test_no_answer_replaces_a_photo_of_the_input(privml):
    Path("photos").mkdir()
    Image.new("RGB", (8, 8)).save("photos/a.jpg")
    assert "also an input" in privml("active", "select", "photos", "-o", "photos/a.jpg", code=2).err
    assert Image.open("photos/a.jpg").size == (8, 8)


def test_filled_in_labels_as_json(privml):
    line = "regularized complete t.csv --labels kind --ignore p,y --method binary-relevance --json"
    assert [row["kind"] for row in privml(*line.split()).json] == ["0", "1"] * 10
