import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from benchmarks.clips import tune
from privml_cli import train_emotions
from tests.samples.music import RATE, rated_songs, save


@pytest.fixture
def music(privml):
    return lambda line, code=0: privml("music-emotion", *line.split(), code=code)


@pytest.fixture
def songs():
    rated_songs()


def test_elements(music):
    save("song.mp3", tune(96, "minor", level=0.1))
    save("album/=1+1.flac", tune(140, tonic=67))
    first, second = csv.DictReader(io.StringIO(music("elements song.mp3 album").out))
    assert (first["file"], first["tonality"], second["tonality"]) == ("song.mp3", "minor", "major")
    assert [float(first["tempo"]), float(second["tempo"])] == pytest.approx([96, 140], abs=1)
    assert music("elements album --json").json[0]["tempo"] == float(second["tempo"])


def test_unusable_clips_get_a_clear_message(music):
    save("silent.wav", np.zeros(2 * RATE))
    save("short.wav", tune(seconds=0.9))
    save("good.wav", tune(seconds=1))
    Path("broken.mp3").write_text("not audio")
    causes = {"silent.wav": "is silent", "short.wav": "too short", "broken.mp3": "is damaged"}
    for name, cause in causes.items():
        assert cause in music(f"elements {name}", code=2).err
    answer = music("elements . --json")
    assert [record["file"] for record in answer.json] == ["good.wav"]
    assert all(name in answer.err for name in causes)
    assert "also an input" in music("elements . -o good.wav", code=2).err


def test_train_and_predict(music, songs):
    notes = music("train songs ratings.csv -o moods.privml").err
    assert "held-out artists" in notes and "pitch, folk, pop, rock" in notes
    save("album/glad.ogg", tune(120, "major", level=0.18, seconds=3))
    save("album/sad.wav", tune(120, "minor", level=0.04, seconds=3))
    answer = music("predict moods.privml album --plot moods.png").out
    glad, sad = csv.DictReader(io.StringIO(answer))
    assert all(float(glad[name]) > 5 > float(sad[name]) for name in ("Valence", "Arousal"))
    assert Image.open("moods.png").width > 500


def test_bad_ratings_and_options(music, songs):
    good = Path("ratings.csv").read_text()
    for text, message in [
        (good.replace("\n", "\nx"), "bad.csv:2: column 'File': 'x0' is not an item"),
        (good.replace("Arousal", "Energy"), "no column 'arousal'"),
        ("\n".join(good.splitlines()[:4]), "at least 8 rated songs"),
    ]:
        Path("bad.csv").write_text(text)
        assert message in music("train songs bad.csv", code=2).err
    music("train songs ratings.csv --target arousal -o one.privml")
    assert "needs valence" in music("predict one.privml songs --plot a.png", code=2).err


def test_a_row_for_each_listener_and_rows_of_other_songs(songs):
    ratings = pd.read_csv("ratings.csv")
    harsh, kind = (ratings.assign(Valence=ratings.Valence + step) for step in (-1, 1))
    others = ratings.assign(File=ratings.File + 100)
    pd.concat([harsh, others, kind]).to_csv("listeners.csv", index=False)
    once, twice = (train_emotions("songs", file).model for file in ("ratings.csv", "listeners.csv"))
    assert twice.predict("songs")["Valence"] == pytest.approx(once.predict("songs")["Valence"])


def test_every_table_runs_on_the_built_in_set(music):
    results = music("run --all --quick --jobs 1 --json").out.splitlines()
    assert len(results) == 9 and all('"generated-songs"' in result for result in results)
    assert list(Path("tables").glob("table6.1*styles*.png"))
