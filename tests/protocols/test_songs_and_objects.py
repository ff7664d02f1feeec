from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import spearmanr

from privml_cli.datasets.sets import generated_scenes, generated_songs
from privml_cli.protocols.core.task import Scorer, Task
from privml_cli.protocols.music.dynamic_markings import DynamicMarkings
from privml_cli.protocols.music.emotion_links import EmotionLinks
from privml_cli.protocols.music.song_folds import SongFolds
from privml_cli.protocols.objects.object_holdout import ObjectHoldout

SONGS, SCENES = generated_songs.load(None, 200, 0), generated_scenes.load(None, 120, 0)
RMSE = Scorer("rmse", -1, "privml_cli.metrics.prediction:rmse")


@pytest.fixture
def fits(monkeypatch):
    """The arguments of each fit of an estimator that always predicts 0."""
    seen = []

    class Spy:
        def fit(self, X, y, X_priv=None):
            seen.append({"X": X, "y": y, "X_priv": X_priv})

        def predict(self, X):
            return np.zeros(len(X))

    monkeypatch.setattr(Task, "build", lambda *_: Spy())
    return seen


def run(data, **options):
    return SongFolds(**options).run(data, Task("repeat-0/1", metrics=[RMSE]))


def test_a_method_gets_only_its_pi_and_whole_artists(fits):
    outcome = run(SONGS, use="styles", one_at_a_time=True)
    assert [at["column"] for _, at, _ in outcome.scores] == list(generated_songs.STYLES) * 2
    assert {fit["X_priv"].shape for fit in fits} == {(160, 1)}
    run(SONGS, use="elements")
    trained = np.isin(SONGS.y[:, 1], fits[-1]["y"])
    np.testing.assert_array_equal(fits[-1]["X_priv"], SONGS.X_priv[trained, :5])
    assert not set(SONGS.groups[trained]) & set(SONGS.groups[~trained])


def test_test_songs_do_not_reach_the_scaler(fits):
    run(SONGS)
    tested = ~np.isin(SONGS.y[:, 0], fits[0]["y"])
    run(replace(SONGS, X=SONGS.X + 50 * tested[:, None]))
    np.testing.assert_array_equal(fits[0]["X"], fits[2]["X"])


def test_frames_are_scored_song_by_song(fits):
    y = np.array([1.0, 2, 3, 3, 3, 1])
    ids, split = np.array([*"abcccd"]), np.array(["train"] * 2 + ["test"] * 4)
    frames = replace(SONGS.take(np.arange(6)), y=y, ids=ids, split=split, target_names=("arousal",))
    assert run(frames).scores[0][2] == pytest.approx((3 + 1) / 2)


def test_links_find_the_planted_rules_and_flag_a_reversed_one():
    data = replace(SONGS, X_priv=SONGS.X_priv * [1, 1, 1, 1, -1, 1, 1, 1, 1])
    scores = EmotionLinks().run(data, Task()).scores
    found = {(at["column"], at.get("pole") or at["target"]): value for _, at, value in scores}
    assert found["tempo", "arousal"] == pytest.approx(spearmanr(data.X_priv[:, 0], data.y[:, 0])[0])
    assert (found["mode", "positive valence"], found["mode", "negative valence"]) == ("↑", "↓")
    assert (found["ambient", "high arousal"], found["ambient", "low arousal"]) == ("·", "✓")
    assert "(found)" in found["tempo", "textbook rule"]
    assert "(contradicted)" in found["pitch", "textbook rule"]


def test_markings_cut_the_songs_into_eighths():
    scores = DynamicMarkings().run(SONGS, Task()).scores
    loudest = SONGS.X_priv[:, 3] > np.quantile(SONGS.X_priv[:, 3], 7 / 8)
    assert scores[-1] == ("arousal", {"marking": "fff"}, pytest.approx(SONGS.y[loudest, 0].mean()))


@pytest.mark.parametrize(("shuffle", "axis"), [("photo", 1), ("class", 0)])
def test_the_control_only_reorders_importances(shuffle, axis):
    real = SCENES.X_priv
    control = ObjectHoldout(shuffle=shuffle).shuffled(SCENES, np.random.default_rng(0))
    np.testing.assert_array_equal(np.isnan(control), np.isnan(real))
    np.testing.assert_array_equal(np.sort(control, axis), np.sort(real, axis))
    assert np.mean((control != real)[SCENES.y == 1]) > 0.3


def test_a_plain_multi_label_classifier_fits_in():
    y = np.where(np.arange(120)[:, None] % 9 == np.arange(8), np.nan, SCENES.y)
    scorers = [
        Scorer(id, 1, f"privml_cli.metrics.retrieval:{function}", "decision_function")
        for id, function in (("map", "mean_ap"), ("ap", "eleven_point_ap"))
    ]
    task = Task("repeat-0", "sklearn.linear_model:RidgeClassifier", metrics=scorers)
    mean, *each = ObjectHoldout(difficult="absent").run(replace(SCENES, y=y), task).scores
    assert [at["class"] for _, at, _ in each] == list(SCENES.target_names)
    assert 0.5 < mean[2] == pytest.approx(np.mean([value for *_, value in each]))
