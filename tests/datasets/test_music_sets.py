"""Each music loader, from generated files in its release's layout."""

from pathlib import Path

import numpy as np
import pytest

from benchmarks.clips import tune
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.datasets.sets.deam import PROXIES
from privml_cli.errors import InputError
from tests.samples import music
from tests.samples.music import COLUMNS, IDS, SONGS, mood, put

FAST = ["--quick", "--jobs", "1", "--json"]


def load(name, features, without="", **options):
    local = LocalSet(entry_for(name))
    local.files[:] = [file for file in local.files if file.suffix != without]
    return Request(local, features, options).load()


@pytest.fixture
def official_deam(privml):
    music.deam_release()
    privml("data", "add", "deam", "DEAM")


def test_deam_from_its_pinned_files(privml, mirror):
    music.deam_site()
    mirror("deam", Path("site").absolute())
    privml("data", "fetch", "deam")
    data = load("deam", "opensmile-song")
    assert data.feature_names == tuple(COLUMNS[3:]) and data.X[0].tolist() == [4, -2]
    np.testing.assert_allclose(data.y, list(map(mood, IDS)))
    assert data.X_priv[1, :4].tolist() == [101, 3, 2, 3]
    styles = [
        np.compress(row, data.priv_names[4:]).tolist() for row in data.X_priv[[0, 20, 40], 4:]
    ]
    assert styles == [["blues"], ["hip-hop", "soul/R&B"], ["folk", "international"]]
    assert data.groups[0] == data.groups[1] == data.groups[20] != data.groups[2]


def test_deam_from_the_official_frames(official_deam):
    data = load("deam", "opensmile-frames")
    expected = np.mean([mood(2, t / 2) for t in range(40)], axis=0)
    np.testing.assert_allclose([data.X[0], data.X_priv[0, :2]], [expected] * 2, atol=1e-6)
    assert data.priv_names[:3] == tuple(PROXIES)


def test_the_dynamic_task_aligns_frames_with_ratings(official_deam, privml):
    data = load("mediaeval2015", "opensmile-frames")
    np.testing.assert_allclose(data.X, data.y, atol=1e-6)
    assert (np.sum(data.split == "train"), np.sum(data.split == "test")) == (80, 40)
    assert set(data.ids[data.split == "test"]) == set(map(str, SONGS[2015]))
    result = privml("run", "table6.3", *FAST).json
    assert result["datasets"]["mediaeval2015"]["kind"] == "paper"
    ridge = [c for c in result["cells"] if (c["method"], c["metric"]) == ("ridge", "r")]
    assert len(ridge) == 2 and all(len(c["values"]) == 3 and c["mean"] > 0.9 for c in ridge)


def test_deam_from_audio(official_deam, privml):
    music.save("MEMD_audio/3.mp3", tune(100, "minor"))
    privml("data", "add", "deam", "MEMD_audio")
    data = load("deam", "spectral")
    assert data.ids.tolist() == ["3"] and "rms_mean" not in data.feature_names
    assert data.X_priv[0, 0] == pytest.approx(100, rel=0.03) and data.X_priv[0, 1] < 0


def test_amg1608_with_and_without_the_users_pi(privml):
    music.amg_release()
    privml("data", "add", "amg1608", "AMG1608.mat")
    data = load("amg1608", None)
    assert data.X.shape == (40, 144) and len(set(data.groups)) == 20
    np.testing.assert_allclose(data.y, list(map(mood, range(40))), atol=1e-12)
    assert {cell["method"] for cell in privml("run", "table6.6", *FAST).json["cells"]} == {"svr"}

    music.amg_songs()
    privml("data", "add", "amg1608", "songs.csv")
    data = load("amg1608", None)
    assert data.priv_names == ("tempo", "jazz", "pop", "rock")
    assert np.isnan(data.X_priv[:2]).all() and data.X_priv[2].tolist() == [83, 0, 1, 1]
    assert len({cell["method"] for cell in privml("run", "table6.6", *FAST).json["cells"]}) == 8

    put("songs.csv", ["song", "tempo"], [41, 100])
    privml("data", "add", "amg1608", "songs.csv")
    with pytest.raises(InputError, match=r"songs.csv:2.*1 to 40"):
        load("amg1608", None)


def test_emotify_from_its_downloads(privml, mirror):
    music.emotify_site()
    mirror("emotify", Path("site").absolute())
    privml("data", "fetch", "emotify")
    data = load("emotify", "spectral")
    assert data.y.tolist() == [[0.5] * 8 + [1], [0] * 9] and data.X.shape == (2, 73)
    assert data.X_priv[:, 0] == pytest.approx([80, 130], rel=0.03)
    refined = load("emotify", "spectral", refined=True)
    assert refined.X_priv[:, 0] == pytest.approx([80, 130], rel=0.005)


@pytest.mark.parametrize(
    ("name", "features"), [("deam", "opensmile-song"), ("emotify", "spectral")]
)
def test_stored_features_are_what_the_downloaded_files_give(real_data, name, features):
    real_data(name)
    stored, fresh = load(name, features), load(name, features, without=".npz")
    same = stored.take(np.isin(stored.ids, fresh.ids))
    assert (fresh.feature_names, fresh.priv_names) == (same.feature_names, same.priv_names)
    assert (np.abs(fresh.X - same.X) < 0.01 * stored.X.std(axis=0)).all()
    np.testing.assert_allclose(fresh.X_priv, same.X_priv, atol=1e-3)
