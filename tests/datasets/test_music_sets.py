"""Each music loader, from generated files in its release's layout."""

from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

from benchmarks.clips import tune
from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import Holding, Request
from privml_cli.datasets.sets.deam import PROXIES
from privml_cli.errors import InputError

soundfile = pytest.importorskip("soundfile")
SONGS = {2013: range(2, 22), 2014: range(1001, 1021), 2015: range(2001, 2005)}
IDS = [song for year in SONGS.values() for song in year]
COLUMNS = [*PROXIES.values(), "pcm_zcr_sma_amean", "pcm_zcr_sma_stddev"]
FAST = ["--quick", "--jobs", "1", "--json"]


def put(path, *rows, separator=","):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text("".join(separator.join(map(str, row)) + "\r\n" for row in rows))


def load(name, features, without="", **options):
    holding = Holding(entry_for(name))
    holding.files[:] = [file for file in holding.files if file.suffix != without]
    return Request(holding, features, options).load()


def mood(song, time=0):
    return np.sin([song + time / 4, 2 * song + time / 3]).round(3) / 2


def deam_labels(root):
    """Each song has one rating, 5 + 4 mood."""
    level = f"{root}/annotations/annotations averaged per song/song_level/static_annotations"
    for part, songs in (("1_2000", IDS[:-4]), ("2000_2058", IDS[-4:])):
        header = ["song_id", " valence_mean", " valence_std", " arousal_mean"]
        rows = ([song, 5 + 4 * mood(song)[1], 1, 5 + 4 * mood(song)[0]] for song in songs)
        put(f"{level}_averaged_songs_{part}.csv", header, *rows)
    years = {
        2013: lambda s: [s, "f", f'"Band {s // 2}\t"', "t", 0, 1, '"\tBlues\t"'],
        2014: lambda s: [s, f"BAND {s - 1000}", "a", "t", "Hip-Hop-SoulRB", 0, 1, "jazz", "pop"],
        2015: lambda s: [s, "f", "t", f"Trio {s}", "n/a", "World/Folk", "rock"],
    }
    for year, row in years.items():
        put(f"{root}/metadata/metadata_{year}.csv", "abcdefg", *map(row, SONGS[year]))


@pytest.fixture
def official_deam(privml):
    deam_labels("DEAM")
    for song in IDS:
        frames = ([t / 2, *mood(song, t / 2), song % 5, *mood(song, t / 2)] for t in range(40))
        put(f"DEAM/features/{song}.csv", ["frameTime", *COLUMNS], *frames, separator=";")
    for column, name in enumerate(["arousal", "valence"]):
        header = ["song_id", *(f"sample_{500 * t}ms" for t in range(30, 42))]
        rows = (
            [s, *(mood(s, t / 2)[column] for t in range(30, 42 if s > 2000 else 36))] for s in IDS
        )
        put(f"DEAM/annotations/dynamic (per second annotations)/{name}.csv", header, *rows)
    privml("data", "add", "deam", "DEAM")


def test_deam_from_its_pinned_files(privml, mirror):
    deam_labels("site")
    means = ([song, song, 2, 3, 4] for song in IDS[::-1])
    put("site/song_means/specteral_data.csv", ["song_id", *COLUMNS[:4]], *means)
    deviations = ([song, -song, 9] for song in IDS)
    put(
        "site/song_means/deam_features_74.csv", ["track_id", COLUMNS[4], "valence_std"], *deviations
    )
    put("site/song_means/features.csv", ["", "tempo"], *enumerate(range(100, 144)))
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
    assert len(ridge) == 2 and all(len(c["values"]) == 1 and c["mean"] > 0.9 for c in ridge)


def test_deam_from_audio(official_deam, privml):
    Path("MEMD_audio").mkdir()
    soundfile.write("MEMD_audio/3.mp3", tune(100, "minor"), 22_050)
    privml("data", "add", "deam", "MEMD_audio")
    data = load("deam", "spectral")
    assert data.ids.tolist() == ["3"] and "rms_mean" not in data.feature_names
    assert data.X_priv[0, 0] == pytest.approx(100, rel=0.03) and data.X_priv[0, 1] < 0


def test_amg1608_with_and_without_the_users_pi(privml):
    rng = np.random.default_rng(0)
    cells, info = np.empty((40, 1), object), np.empty((40, 2), object)
    ratings = np.full((40, 5, 2), np.nan)
    for song in range(40):
        cells[song, 0], info[song] = rng.normal(size=(72, 9)), (f"Artist {song // 2}", "Title")
        ratings[song, :2] = mood(song)[::-1] + np.array([[0.1], [-0.1]])
    savemat("AMG1608.mat", {"feat_cell": cells, "song_info": info, "song_label": ratings})
    privml("data", "add", "amg1608", "AMG1608.mat")
    data = load("amg1608", None)
    assert data.X.shape == (40, 144) and len(set(data.groups)) == 20
    np.testing.assert_allclose(data.y, list(map(mood, range(40))), atol=1e-12)
    assert {cell["method"] for cell in privml("run", "table6.6", *FAST).json["cells"]} == {"svr"}

    rows = (
        [f"{song}.mp3", 80 + song, "rock; pop" if song % 2 else "jazz"] for song in range(3, 41)
    )
    put("songs.csv", ["file", "tempo", "styles"], *rows)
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
    emotions = "amazement solemnity tenderness nostalgia calmness power joyful_activation tension"
    header = ["track id", " genre", *(f" {name}" for name in [*emotions.split(), "sadness"])]
    votes = [[1, "classical", *[1] * 9], [1, "classical", *[0] * 8, 1], [102, "rock", *[0] * 9]]
    put("site/data.csv", header, *votes)
    for clip, tempo in (("classical/1", 80), ("rock/2", 130)):
        Path(f"site/emotifymusic/{clip}").parent.mkdir(parents=True)
        soundfile.write(f"site/emotifymusic/{clip}.mp3", tune(tempo), 22_050)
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
