"""Files written in each format so far, one folder a format, must go on opening. Never edit them."""

import json
import re
from pathlib import Path

import pytest

from privml_cli.result import read_result

NUMBER = re.compile(r"-?\d+\.\d+")
STORED = Path(__file__).with_name("stored")


def each_format_with(pattern):
    folders = [folder for folder in sorted(STORED.iterdir()) if any(folder.glob(pattern))]
    return pytest.mark.parametrize("stored", folders, ids=lambda folder: folder.name)


@pytest.mark.parametrize(
    ("folder", "answers", "command"),
    [
        ("1", "vsvr.csv", "vsvr predict vsvr.privml new.csv"),
        ("1", "aesthetics.csv", "aesthetics score aesthetics.privml new.csv"),
        ("1", "mlr.csv", "mlr predict mlr.privml new.csv"),
        ("1", "object-recognition.csv",
         "object-recognition predict object-recognition.privml new.csv"),
        ("1", "music-emotion.csv", "music-emotion predict music-emotion.privml new.flac"),
        ("1", "mixed-classes.csv", "vsvr predict mixed-classes.privml mixed.csv --id id"),
        ("1", "mixed-numbers.csv", "vsvr predict mixed-numbers.privml mixed.csv"),
        ("1", "mixed-ratings.csv", "aesthetics score mixed-ratings.privml mixed.csv"),
        ("2", "ensemble-classes.csv", "predict ensemble-classes.privml mixed.csv"),
        ("2", "ensemble-numbers.csv", "predict ensemble-numbers.privml mixed.csv"),
        ("2", "kernel.csv", "predict kernel.privml mixed.csv"),
        ("2", "expanded.csv", "predict expanded.privml mixed.csv"),
    ],
)  # fmt: skip
def test_a_stored_model_gives_its_old_answers(privml, monkeypatch, folder, answers, command):
    monkeypatch.chdir(STORED / folder)
    now, then = privml(*command.split()).out, Path(answers).read_text()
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
