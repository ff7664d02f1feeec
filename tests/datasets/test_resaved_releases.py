"""A release's file that was opened and saved again gives the same data, or a named cause."""

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.errors import InputError
from privml_cli.storage.files import data_folder
from tests.samples import aesthetics, music, objects

FEATURES = {"deam": "opensmile-song", "emotify": "spectral"}
MAKERS = {
    "aadb": lambda: aesthetics.aadb_archive("release.zip"),
    "deam": music.deam_site,
    "emotify": music.emotify_site,
    "eva": lambda: aesthetics.eva_archive("release.zip"),
    "mediaeval2015": music.deam_release,
    "oasis": lambda: aesthetics.oasis_files(Path("site")),
    "voc2007": lambda: objects.voc_archive("VOCtrainval", train=[1, 2], val=[3]),
}


def added(name, file):
    MAKERS[name]()
    if Path("release.zip").exists():
        shutil.unpack_archive("release.zip")
    shutil.copytree(".", entry_for(name).folder)
    (path,) = data_folder().rglob(file)
    return path


def load(name):
    """The set's arrays, with the rows in the order of their ids."""
    data = Request(LocalSet(entry_for(name)), FEATURES.get(name)).load()
    data = data.take(data.ids.argsort(kind="stable"))
    return [data.ids, data.X, data.y, data.X_priv, data.groups, data.split]


def upper_header(rows):
    return [[name.upper() for name in rows[0]], *rows[1:]]


def columns_reversed(rows):
    return [row[::-1] for row in rows]


def rows_reversed(rows):
    return [rows[0], *rows[:0:-1]]


def ids_with_a_point(rows):
    return [rows[0], *([f"{row[0]}.0", *row[1:]] for row in rows[1:])]


def titled(rows):
    return [["Exported"], [], *rows]


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "change"),
    [
        ("deam", "metadata_2013.csv", ",", ";", columns_reversed),
        ("deam", "metadata_2014.csv", ",", "\t", ids_with_a_point),
        ("deam", "metadata_2015.csv", ",", ",", titled),
        ("deam", "static*_1_2000.csv", ",", ",", rows_reversed),
        ("deam", "static*_1_2000.csv", ",", ",", ids_with_a_point),
        ("deam", "features.csv", ",", ",", rows_reversed),
        ("deam", "specteral_data.csv", ",", ";", upper_header),
        ("deam", "deam_features_74.csv", ",", ",", columns_reversed),
        ("mediaeval2015", "3.csv", ";", ",", columns_reversed),
        ("mediaeval2015", "1001.csv", ";", ";", titled),
        ("mediaeval2015", "arousal.csv", ",", ",", upper_header),
        ("eva", "votes_filtered.csv", "=", ";", columns_reversed),
        ("eva", "votes_filtered.csv", ",", ",", titled),
        ("voc2007", "train.txt", ",", ",", lambda rows: [[int(name)] for (name,) in rows]),
    ],
)
def test_the_same_data(name, file, old, new, change):
    path = added(name, file)
    expected = load(name)
    rows = change(list(csv.reader(path.read_text().splitlines(), delimiter=old)))
    with path.open("w", encoding="utf-16", newline="") as saved:
        csv.writer(saved, delimiter=new, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    np.testing.assert_equal(load(name), expected)


@pytest.mark.parametrize(
    ("name", "file", "old", "new", "message"),
    [
        ("aadb", "imgListTrainRegression_Light.txt", None, "", "Light.txt is empty"),
        ("aadb", "imgListTrainRegression_score.txt", "0.25", "25", r"txt:4: .* from -1 to 1"),
        ("deam", "metadata_2015.csv", "artist,", "", "has no column 'artist'"),
        ("deam", "specteral_data.csv", "_amean", "", "no column that ends in _amean"),
        ("emotify", "data.csv", "102,", ",", "csv:4: column 'track id': expected a whole"),
        ("mediaeval2015", "3.csv", None, "", "3.csv has no column 'frameTime'"),
        ("mediaeval2015", "3.csv", "\n0.5;", "\n0,5;", r"3.csv:3: .*'0,5'"),
        ("oasis", "OASIS.csv", ",1.5,", ",15,", "csv:3: column 'Valence_mean': '15' is not from 1"),
        ("voc2007", "val.txt", None, "\n", "val.txt is empty"),
    ],
)
def test_damage_is_named(name, file, old, new, message):
    path = added(name, file)
    path.write_text(path.read_text().replace(old, new) if old else new)
    with pytest.raises(InputError, match=message):
        load(name)
