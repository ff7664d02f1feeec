"""A spec's `file:` takes what the commands take."""

from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.io import savemat

from privml_cli import Roles, find_modules
from privml_cli.datasets.request import Request
from privml_cli.errors import InputError
from privml_cli.inputs.supervised import read_supervised
from privml_cli.runner.selection import select
from privml_cli.spec.loading import load_spec
from tests.samples.labels import POINTS, TRUTH, benchmark_sets, regions
from tests.samples.music import rated_songs

X = np.random.default_rng(0).normal(size=(12, 3))
CLASSES = np.arange(12) % 3 + 1


def loaded(entry, protocol="holdout", features=None):
    Path("s.yaml").write_text(
        f"datasets: [{entry}]\nprotocol: {protocol}\nmethods: {{a: {{}}}}\nmetrics: r"
    )
    return Request(select(load_spec("s.yaml")).columns[0].local, features).load()


def save_version_7_3(name, **arrays):
    with h5py.File(name, "w", userblock_size=512) as file:
        for key, array in arrays.items():
            file[key] = np.atleast_2d(array.T)
    with Path(name).open("r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\x00\x02IM")


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("t.mat", lambda name: savemat(name, {"X": X, "Y": CLASSES})),
        ("t.mat", lambda name: save_version_7_3(name, fea=X, gnd=CLASSES)),
        ("t.npz", lambda name: np.savez(name, X=X, y=CLASSES)),
        ("t.parquet", lambda name: pd.DataFrame({"v": list(X), "y": CLASSES}).to_parquet(name)),
        ("t.csv", lambda name: pd.DataFrame(X).add_prefix("x").assign(y=CLASSES).to_csv(name)),
    ],
)
def test_a_protocol_that_needs_classes_reads_whole_numbers_as_classes(name, save):
    save(name)
    data = loaded(f"{{file: {name}}}", "few-labels")
    np.testing.assert_array_equal(data.X, X)
    assert (data.classes, data.y.tolist()) == (("1", "2", "3"), (CLASSES - 1).tolist())
    assert not loaded(f"{{file: {name}}}").classes


def test_a_mulan_pair_of_rows_or_of_bags():
    benchmark_sets(Path())
    data = loaded("{file: scene-train.arff, test: scene-test.arff}", "label-holdout")
    np.testing.assert_array_equal(np.hstack([data.X, data.y]), np.hstack([abs(POINTS), TRUTH]))
    assert data.split.tolist() == ["train"] * 48 + ["test"] * 12
    pair = "{file: miml_birds_random_80train.arff, test: miml_birds_random_20test.arff}"
    Path("t.csv").write_text(regions())
    for entry in (pair, "{file: miml-text-data.mat}", "{file: t.csv, bag: photo, target: 's*'}"):
        bags = loaded(entry, "label-folds")
        assert bags.X.dtype == object
        np.testing.assert_array_equal(bags.y[bags.labelled], TRUTH[bags.labelled])


def test_lists_of_ranks_and_of_tags():
    Path("t.csv").write_text("x,labels\n0.5,sky > sea\n1.5,sea\n2.5,sea > sun > sky\n")
    entry = "{file: t.csv, target: labels}"
    assert loaded(entry).y.tolist() == [[1, 2, 0], [1, 0, 0], [3, 1, 2]]
    tagged = loaded(entry, "object-holdout")
    assert (tagged.target_names, tagged.y[0].tolist()) == (("sea", "sky", "sun"), [1, 1, 0])
    np.testing.assert_allclose(tagged.X_priv[0], [1 / np.log2(3), 1, np.nan])


def test_songs_and_photos_get_the_mean_of_their_rows(colour_backbone):
    rated_songs()
    Image.new("RGB", (8, 8), "red").save("a.png")
    Image.new("RGB", (8, 8), "blue").save("b.png")
    rows = ["songs/0.wav,a.png,1", "songs/1.wav,b.png,5", "songs/0.wav,a.png,3", "x.wav,x.png,9"]
    Path("t.csv").write_text("\n".join(["song,photo,y", *rows]))
    songs = loaded("{file: t.csv, song: song}")
    assert (songs.y.tolist(), songs.priv_names[0]) == ([2, 5], "tempo")
    assert loaded("{file: t.csv, photo: photo}", features="dinov2-small").y.tolist() == [2, 5]


@pytest.mark.parametrize(
    "text",
    [
        "a,b\nb,c\nc,a\nc,d\n",
        "# From a crawl\n# one\tanother\na\tb\nb\tc\nc\ta\nc\td\n",
        "a b 1\nb  c 1\nc a 1\nc d 1\n",
        "My friends\n\na,b\nb,c\nc,a\nc,d\n",
        "a;b;work\nb;c;work\nc;a;work\nc;d;work\n",
    ],
)
def test_an_edge_list_needs_no_header(text):
    Path("t.txt").write_text(text)
    (layer,) = loaded("{file: t.txt}", "module-search").extras["layers"]
    assert (layer.nodes, layer.weights.sum()) == (list("abcd"), 8)
    assert "a" in find_modules(["t.txt"], ["a"])[0].members


def test_rows_in_the_order_of_a_date_are_split_by_it():
    rows = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=12), "y": X[:, 0]})
    assert np.diff(read_supervised(rows, Roles()).data.time).tolist() == [1] * 11
    assert read_supervised(rows.sample(frac=1, random_state=0), Roles()).data.time is None


def test_a_renamed_copy_of_the_target_or_the_pi_is_no_feature():
    rows = pd.DataFrame({"x": X[:, 0], "y": X[:, 1], "p": X[:, 2], "u": X[:, 1], "v": X[:, 2]})
    assert read_supervised(rows, Roles(privileged=["p"])).data.feature_names == ("x",)


def test_own_sets_stay_in_a_quick_run_and_inherited_ones_can_be_dropped():
    def names(more, **options):
        Path("s.yaml").write_text(f"extends: weak.label-free\ndatasets: [{{file: t.npz}}]\n{more}")
        return [choice.name for choice in load_spec("s.yaml", **options).datasets]

    assert names("", quick=True)[0] == "t"
    assert "flowers17" in names("") and "flowers17" not in names("drop: flowers17")
    assert names("drop: all") == names("drop: all", quick=True) == ["t"]
    with pytest.raises(InputError, match="Did you mean 'flowers17'"):
        names("drop: flowers")
