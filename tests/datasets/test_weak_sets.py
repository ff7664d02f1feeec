import gzip
import hashlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from sklearn.decomposition import PCA

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.datasets.sets import corel5k, flowers17
from privml_cli.errors import InputError
from privml_cli.inputs.formats.udlf import read_classes, read_descriptor, read_list
from tests.samples.weak import udlf_set

NAMES = ["b.gif", "c.gif", "a.gif"]


def load(name, features=None, **options):
    return Request(LocalSet(entry_for(name)), features, options).load()


def written(name, content):
    (path := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def test_list_and_classes_as_windows_saves_them():
    names = read_list(written("lists.txt", "\ufeffb.gif \r\nc.gif\r\n\r\na.gif\r\n"))
    classes = written("classes.txt", "a.gif:1\r\nb.gif : two\r\nc.gif:1\r\n".encode("utf-16"))
    assert (names, read_classes(classes, names)) == (NAMES, ["two", "1", "1"])


@pytest.mark.parametrize(
    "text", ["0 2\n1 0\n2 1 0\n", "b.gif a.gif\nc.gif b.gif\na.gif c.gif b.gif"]
)
def test_ranked_lists_by_number_or_by_name(text):
    found = read_descriptor(written("asc.txt", text), NAMES)
    assert found.is_ranks
    assert found.values.tolist() == [[0, 2, 1], [1, 0, 2], [2, 1, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 .5 .2\n.5 0 .1\n", "has 2 lines, but the list has 3"),
        ("0 .5 .2\n.5 0\n.2 .1 0", "asc.txt:2: 2 numbers"),
        ("0 .5 .2\n.5 0 0,1\n.2 .1 0", "asc.txt:2: .*decimal points"),
        ("0 .5 .2\n.5 0 nan\n.2 .1 0", "row of 'c.gif' has NaN"),
        ("1 .5 .2\n.5 1 .1\n.2 .1 1", "similarities"),
        ("0 1\n1 7\n2 0", "asc.txt:2: '7' is not an item"),
        ("0 1\n1 1\n2 0", "asc.txt:2: an item comes twice"),
        ("1 2\n2 3\n3 1", "count items from 1"),
        ("\n", "is empty"),
    ],
)
def test_a_faulty_descriptor_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        read_descriptor(written("asc.txt", text), NAMES)


def test_faulty_lists_classes_and_pickles_are_explained():
    with pytest.raises(InputError, match=r"lists\.txt:3: 'a' is listed twice"):
        read_list(written("lists.txt", "a\nb\na"))
    for text, message in [
        ("a 1", "name:class"),
        ("a:1", "no class for 'b'"),
        ("a:1\na:2", "second"),
    ]:
        with pytest.raises(InputError, match=message):
            read_classes(written("classes.txt", text), ["a", "b"])
    np.save("asc.npy", np.array([{}, {}, {}]))
    with pytest.raises(InputError, match="cannot be read"):
        read_descriptor(Path("asc.npy"), NAMES)


@pytest.mark.parametrize("kind", ["matrix", "npy", "lists"])
def test_udlf_files_give_a_column_of_the_table(privml, kind):
    udlf_set(kind)
    privml("data", "add", "mpeg7-cfd", "set")
    result = privml("run", "weak.knn", "--quick", "--json", "--jobs", 1).json
    means = {
        cell["setting"].get("measure", cell["method"]): cell["mean"] for cell in result["cells"]
    }
    assert list(result["datasets"]) == ["mpeg7-cfd"]
    assert means["plain"] == pytest.approx(100 / 3)  # 20 neighbours among 6 items always tie
    assert means["jaccard"] == 100


def wsef_set(folder, shift=0):
    """Three classes of 20. The ranked lists are not those that the features would give."""
    y = np.arange(60) // 20
    X = shift + 10 * y[:, None] + np.random.default_rng(0).normal(size=(60, 4))
    written(f"{folder}/groundtruth.txt", "".join(f"image_{i}.jpg:{y[i]}\n" for i in range(60)))
    lists = "".join(" ".join(map(str, np.roll(range(60), -i))) + "\n" for i in range(60))
    for descriptor in ("acc", "resnet"):
        written(f"{folder}/rks/{descriptor}.txt", lists)
        np.savez(written(f"{folder}/features/{descriptor}.npz", ""), features=X)
    return X


@pytest.mark.parametrize(
    ("name", "features"),
    [
        ("flowers17-resnet", None),
        ("corel5k-resnet", None),
        ("corel5k", "acc"),
        ("flowers17", "acc"),
    ],
)
def test_each_set_finds_its_features_and_lists_in_the_whole_wsef_release(privml, name, features):
    X = {"f": wsef_set("datasets/flowers"), "c": wsef_set("datasets/corel5k", 100)}[name[0]]
    assert f"{name}: present" in privml("data", "add", name, "datasets").out
    data = load(name, features)
    assert np.array_equal(data.X, X) and data.y.tolist() == sorted([0, 1, 2] * 20)
    assert data.extras["ranked_lists"][58, :3].tolist() == [59, 0, 1]


def test_mpeg7_finds_its_files_in_the_whole_udlf_release(privml):
    udlf_set()
    for kind, name in [("lists", "lists_mpeg7"), ("classes", "classes_mpeg7")]:
        written(f"desc/{kind}/mpeg7.txt", Path(f"set/{name}.txt").read_text())
        written(f"desc/{kind}/soccer.txt", "goal.jpg:1")
    written("desc/matrices/mpeg7/cfd.txt", Path("set/cfd.txt").read_text())
    assert "mpeg7-cfd: present" in privml("data", "add", "mpeg7-cfd", "desc").out
    assert pytest.approx(np.loadtxt("set/cfd.txt")) == load("mpeg7-cfd").X


def test_a_broken_set_says_so_and_costs_only_its_column(privml):
    udlf_set()
    privml("data", "add", "mpeg7-cfd", "set")
    wsef_set("flowers")
    written("flowers/features/resnet.npz", "cut off")
    assert "flowers17-resnet: broken" in privml("data", "add", "flowers17-resnet", "flowers").out
    assert "resnet.npz cannot be read" in privml("data", "verify", code=1).out
    run = ["run", "weak.knn", "--quick", "--json", "--jobs", 1]
    result = privml(*run).json
    assert list(result["datasets"]) == ["mpeg7-cfd"]
    assert "resnet.npz cannot be read" in result["absent"]["flowers17-resnet"]
    assert "cannot be read" in privml(*run, "--dataset", "flowers17-resnet", code=2).err
    privml("data", "remove", "mpeg7-cfd")
    assert list(privml(*run).json["datasets"]) == ["digits"]


def photo(path, colour):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", (40, 30), colour).save(path)
    return Path(path).read_bytes()


def test_flowers_get_from_the_mirror_to_features(privml, mirror, monkeypatch):
    monkeypatch.setattr(flowers17, "CLASSES", 2)
    monkeypatch.setattr(flowers17, "PER_CLASS", 2)
    names = [f"image_{number:04}.jpg" for number in range(1, 5)]
    photos = [photo(f"site/{i // 2}/{n}", ["red", "blue"][i // 2]) for i, n in enumerate(names)]
    mirror("flowers17", written("site/files.txt", "\n".join(names)).parent.absolute())
    assert "pinned checksum" in privml("data", "fetch", "flowers17", code=2).err
    assert entry_for("flowers17").status() == "partly fetched"
    monkeypatch.setattr(flowers17, "SHA256", hashlib.sha256(b"".join(photos)).hexdigest())
    privml("data", "fetch", "flowers17")
    data = load("flowers17", "acc")
    assert data.y.tolist() == [0, 0, 1, 1]
    assert (data.X.argmax(axis=1) // 4).tolist() == [7, 7, 47, 47]


def test_corel_photos_come_in_the_order_of_their_names(privml, monkeypatch):
    monkeypatch.setattr(corel5k, "CLASSES", 2)
    monkeypatch.setattr(corel5k, "PER_CLASS", 6)
    for number in range(1, 13):
        photo(f"corel/{number}.jpg", "red")
    privml("data", "add", "corel5k", "corel")
    data = load("corel5k", "acc")
    assert (data.ids[:5].tolist(), data.y[:5].tolist()) == (
        ["1", "10", "11", "12", "2"],
        [0, 1, 1, 1, 0],
    )


def test_mnist_gets_from_the_mirror_to_components(privml, mirror):
    images = np.random.default_rng(0).integers(256, size=(12, 28, 28), dtype=np.uint8)
    labels = np.arange(12, dtype=np.uint8) % 10
    for prefix, rows in [("train", slice(8)), ("t10k", slice(8, 12))]:
        for name, array in [("images-idx3", images[rows]), ("labels-idx1", labels[rows])]:
            header = np.array([2048 + array.ndim, *array.shape], ">u4").tobytes()
            written(f"site/{prefix}-{name}-ubyte.gz", gzip.compress(header + array.tobytes()))
    mirror("mnist", Path("site").absolute())
    privml("data", "fetch", "mnist")
    data, expected = load("mnist", components=3), PCA(3).fit_transform(images.reshape(12, -1) / 255)
    assert np.abs(data.X) == pytest.approx(np.abs(expected), abs=1e-3)
    assert (data.y.tolist(), list(data.split).count("test")) == (labels.tolist(), 4)
    written(entry_for("mnist").folder / "t10k-labels-idx1-ubyte.gz", "<html>")
    with pytest.raises(InputError, match="is damaged"):
        load("mnist")
