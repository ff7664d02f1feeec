"""The VOC loader, from generated archives in the release's layout."""

from pathlib import Path

import numpy as np
import pytest

from privml_cli.datasets.registry import entry_for
from privml_cli.datasets.request import LocalSet, Request
from privml_cli.datasets.sets.voc2007 import CLASSES
from privml_cli.errors import InputError
from tests.samples.objects import voc_archive

CAT, DOG, PERSON = map(CLASSES.index, ["cat", "dog", "person"])


def load(**options):
    return Request(LocalSet(entry_for("voc2007")), "resnet18", options).load()


@pytest.fixture
def trainval(privml, mirror, colour_backbone):
    voc_archive("VOCtrainval", train=[1, 2], val=[3])
    mirror("voc2007", Path("site").absolute())
    privml("data", "fetch", "voc2007")


def test_train_to_val_until_the_test_photos_are_there(trainval, privml):
    data = load()
    assert data.split.tolist() == ["train", "train", "test"] and "Train to val" in data.notes[0]
    np.testing.assert_array_equal(data.y[0, [CAT, DOG, PERSON, 0]], [np.nan, 1, 1, 0])
    np.testing.assert_allclose(np.linalg.norm(data.X, axis=1), 1, rtol=1e-6)
    privml("data", "add", "voc2007", voc_archive("VOCtest", test=[4, 5]))
    assert load().split.tolist() == ["train"] * 3 + ["test"] * 2
    assert (len(load(split="val")), load(split="random").split) == (3, None)


def test_the_proxies(trainval):
    expected = {"area": [0.5**0.5, 0.02**0.5], "centre": [-0.25, 0]}
    for order, values in (expected | {"auto": np.add(*expected.values())}).items():
        data = load(order=order)
        np.testing.assert_allclose(data.X_priv[0, [DOG, PERSON]], values, atol=1e-9)
        assert np.isnan(data.X_priv).sum() == 3 * 18 and "proxy" in data.notes[1]


def test_a_tag_list_replaces_the_proxy(trainval, privml):
    Path("tags.csv").write_text("000001.jpg,Person,sky,dog\n2,person\n")
    privml("data", "add", "voc2007", "tags.csv")
    data = load()
    np.testing.assert_allclose(data.X_priv[:, [PERSON, DOG]], [[1, 0.5], [1, 0], [np.nan] * 2])
    assert "proxy" not in " ".join(data.notes)


def test_damage_is_named(trainval):
    path = next(entry_for("voc2007").folder.rglob("000002.xml"))
    path.write_text("<annotation>")
    with pytest.raises(InputError, match=r"000002\.xml is damaged"):
        load()
    path.unlink()
    with pytest.raises(InputError, match=r"lacks Annotations/000002\.xml"):
        load()
