"""PASCAL VOC 2007 as a classification task, with each object's importance as PI."""

import math
import re
import tarfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from privml_cli.datasets.fetching import Fetch
from privml_cli.datasets.source import Source
from privml_cli.errors import InputError, suggest
from privml_cli.features.photos import by_stem
from privml_cli.inputs.column import fold
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.formats.arrays import read_arrays
from privml_cli.inputs.formats.tags import read_tags
from privml_cli.inputs.formats.text import read_text
from privml_cli.storage.archives import check_growth, unpack

CLASSES = (
    "aeroplane", "bicycle", "bird", "boat", "bottle", "bus", "car", "cat", "chair", "cow",
    "diningtable", "dog", "horse", "motorbike", "person", "pottedplant", "sheep", "sofa", "train",
    "tvmonitor",
)  # fmt: skip
#: For each split: what the release's lists are used for, and how a table describes it.
SPLITS = {
    "test": ({"train": "train", "val": "train", "test": "test"}, "Trainval to test, as published."),
    "val": (
        {"train": "train", "val": "test"},
        "Train to val, which is not comparable with published figures on test.",
    ),
    "random": ({"train": "train", "val": "train"}, "The photos of trainval."),
}
#: For each proxy: the weights of an object's size and of its distance from the centre.
PROXIES = {
    "boxes": (1, 1, "larger and more central boxes first"),
    "area": (1, 0, "larger boxes first"),
    "centre": (0, 1, "more central boxes first"),
}
MOST = 0.9  #: the share of the test photos that must be there to test on them


def load(source: Source, split: str, order: str) -> Dataset:
    """y is 1 for present, 0 for absent and NaN for only "difficult". Rows of X have unit length."""
    for value, known in ((split, ["auto", *SPLITS]), (order, ["auto", "tags", *PROXIES])):
        if value not in known:
            raise InputError(f"voc2007 has no option value '{value}'. {suggest(value, known)}")
    if split == "auto":
        split = "test" if _has_test_photos(source) else "val"
    parts, note = SPLITS[split]
    listed = {name: use for part, use in parts.items() for name in _listed(source, part)}
    ids = np.array(list(listed))
    y, size, distance = _objects(source, list(listed))
    if order == "tags" or (order == "auto" and source.all("tags.csv", "tags.txt")):
        importance = _tag_order(source.find("tags.csv", "tags.txt"), ids, y)
        about = "The order of a photo's objects is that of its tag list."
    else:
        by_size, by_distance, rule = PROXIES["boxes" if order == "auto" else order]
        importance = by_size * size - by_distance * distance
        about = f"VOC has no tag lists, so the order of a photo's objects is a proxy: {rule}."
    data = Dataset(
        y=y,
        X_priv=importance,
        ids=ids,
        split=None if split == "random" else np.array(list(listed.values())),
        target_names=CLASSES,
        priv_names=CLASSES,
        notes=(note, about),
    )
    photos = by_stem(source.all("JPEGImages/*.jpg"))
    data = source.with_features(data, [photos.get(name) for name in ids])
    if data.X is None:
        return data
    return replace(data, X=data.X / np.linalg.norm(data.X, axis=1, keepdims=True))


def finish(fetch: Fetch) -> None:
    """The archive stays until all of it is unpacked, and is not asked for again after that."""
    archive = fetch.folder / fetch.entry.downloads[0].path
    if archive.exists() or not _has_trainval(fetch):
        fetch.get_pinned(fetch.entry.downloads)
        unpack(fetch.find(archive.name), fetch.folder)
        archive.unlink(missing_ok=True)


def _has_trainval(fetch: Fetch) -> bool:
    source = Source(fetch.entry.name, fetch.files())
    if fetch.entry.lacking(source.files):
        return False
    names = {*_listed(source, "train"), *_listed(source, "val")}
    return names <= by_stem(source.all("JPEGImages/*.jpg")).keys()


def _listed(source: Source, part: str) -> list[str]:
    """A spreadsheet drops the zeros that each name starts with."""
    path = source.find(f"ImageSets/Main/{part}.txt")
    if names := read_text(path).split():
        return [name.zfill(6) for name in names]
    raise InputError(f"{path} is empty. Add the release again.")


def _has_test_photos(source: Source) -> bool:
    if not source.all("ImageSets/Main/test.txt"):
        return False
    there = list(by_stem(source.all("JPEGImages/*.jpg")))
    if stored := source.all(f"features/{source.features}.npz"):
        there = read_arrays(stored[0], required=["ids"])["ids"].astype(str).tolist()
    return bool(np.isin(_listed(source, "test"), there).mean() >= MOST)


def _annotations(source: Source) -> Iterator[tuple[str, bytes]]:
    """Each photo's id and XML, from the release's files or from one archive of them."""
    yield from ((path.stem, path.read_bytes()) for path in source.all("Annotations/*.xml"))
    for path in source.all("Annotations.tar.gz"):
        try:
            with tarfile.open(path) as archive:
                check_growth(path, (member.size for member in archive))
                for member in archive:
                    if file := archive.extractfile(member):
                        yield Path(member.name).stem, file.read()
        except (tarfile.TarError, EOFError) as error:
            raise InputError(f"{path} cannot be unpacked ({error}). Add it again.") from None


def _objects(source: Source, ids: list[str]) -> np.ndarray:
    """Three matrices with a row a photo and a column a class: see `_parsed`."""
    rows = {name: row for row, name in enumerate(ids)}
    found = np.empty((3, len(ids), len(CLASSES)))
    for name, xml in _annotations(source):
        if name in rows:
            try:
                found[:, rows.pop(name)] = _parsed(xml)
            except (ElementTree.ParseError, ValueError, ZeroDivisionError) as error:
                raise InputError(
                    f"voc2007: {name}.xml is damaged ({error}). Add the release again."
                ) from None
    if rows:
        raise InputError(f"voc2007 lacks Annotations/{min(rows)}.xml. Add the release again.")
    return found


def _parsed(xml: bytes) -> np.ndarray:
    """For each class: its label, the root of its share of the area, and its least distance from
    the centre in fractions of width and height. Difficult objects have neither of the last two."""
    root = ElementTree.fromstring(xml)
    width, height = (float(root.findtext(f"size/{side}", "")) for side in ("width", "height"))
    label, area, distance = np.zeros(len(CLASSES)), np.zeros(len(CLASSES)), np.ones(len(CLASSES))
    for found in root.findall("object"):
        column = CLASSES.index(found.findtext("name", "").strip())
        if int(found.findtext("difficult", "0")):
            label[column] = label[column] or np.nan
            continue
        left, right = (float(found.findtext(f"bndbox/{x}", "")) / width for x in ("xmin", "xmax"))
        top, bottom = (float(found.findtext(f"bndbox/{y}", "")) / height for y in ("ymin", "ymax"))
        label[column] = 1
        area[column] += (right - left) * (bottom - top)
        distance[column] = min(distance[column], math.hypot(left + right - 1, top + bottom - 1) / 2)
    return np.vstack([label, np.where(label == 1, [np.sqrt(area.clip(0, 1)), distance], np.nan)])


def _tag_order(path: Path, ids: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Objects that a photo's list leaves out come last. A photo without a list has no order."""
    lists = read_tags(path)
    row_of = {name: row for row, name in enumerate(ids.tolist())}
    rows = np.array([row_of.get(Path(name).stem.zfill(6), -1) for name in lists.photos.text])
    by_tag = lists.importance(rows, len(ids))
    importance = np.full(y.shape, np.nan)
    importance[rows[rows >= 0]] = 0
    for tag, values in zip(lists.tags, by_tag.T, strict=True):
        if (name := re.sub(r"[\W_]", "", fold(tag))) in CLASSES:
            importance[:, CLASSES.index(name)] = np.fmax(importance[:, CLASSES.index(name)], values)
    if not (importance[y == 1] > 0).any():
        raise InputError(
            f"{path} names no object of a VOC photo. Write lines such as: {ids[0]},dog,person"
        )
    return np.where(y == 1, importance, np.nan)
