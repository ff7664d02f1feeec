"""Files written in each format so far, one folder a format, must go on opening. Never edit them."""

import json
import re
from pathlib import Path

import pytest

from privml_cli.result import read_result

NUMBER = re.compile(r"-?\d+\.\d+")
FOLDERS = sorted(Path(__file__).with_name("stored").iterdir())


def each_format_with(pattern):
    folders = [folder for folder in FOLDERS if any(folder.glob(pattern))]
    return pytest.mark.parametrize("stored", folders, ids=lambda folder: folder.name)


@each_format_with("*.privml")
@pytest.mark.parametrize(
    ("chapter", "command", "items"),
    [
        ("vsvr", "predict", "new.csv"),
        ("aesthetics", "score", "new.csv"),
        ("mlr", "predict", "new.csv"),
        ("object-recognition", "predict", "new.csv"),
        ("music-emotion", "predict", "new.flac"),
    ],
)
def test_a_stored_model_gives_its_old_answers(privml, monkeypatch, stored, chapter, command, items):
    monkeypatch.chdir(stored)
    now = privml(chapter, command, f"{chapter}.privml", items).out
    then = Path(f"{chapter}.csv").read_text()
    assert NUMBER.sub("", now) == NUMBER.sub("", then)
    numbers = [list(map(float, NUMBER.findall(text))) for text in (now, then)]
    assert numbers[0] == pytest.approx(numbers[1], abs=0.01)


@each_format_with("study.yaml")
def test_a_stored_spec_meets_its_stored_baseline(privml, stored):
    assert "study: ok" in privml("check", stored / "study.yaml", "-j", 1).out


@each_format_with("study.json")
def test_a_stored_result_opens_whole(stored):
    def holds(now, then):
        if isinstance(then, dict):
            return all(holds(now[key], value) for key, value in then.items())
        if isinstance(then, list):
            return all(holds(*pair) for pair in zip(now, then, strict=True))
        return now == then

    path = stored / "study.json"
    assert holds(read_result(path).model_dump(mode="json"), json.loads(path.read_text()))
