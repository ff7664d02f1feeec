from pathlib import Path

import numpy as np
import pytest

from privml_cli.errors import InputError
from privml_cli.inputs.formats.tags import read_tags


def read(text):
    Path("tags.csv").write_text(text)
    return read_tags(Path("tags.csv"))


@pytest.mark.parametrize(
    "text",
    [
        "a.jpg,dog,cat\nb.jpg,Cat\n",
        "a.jpg dog cat\r\n\r\nb.jpg  cat\r\n",
        "photo,tags\na.jpg,dog,cat,dog\nb.jpg,cat\n",
        'My tags\nFile name;Tags;Note\na.jpg;"dog, cat";blurred\nb.jpg;cat;\n',
        "tag 2\ttag 1\timage\ncat\tdog\ta.jpg\nn/a\tcat.\tb.jpg\n```\n",
        "photo,tag\na.jpg,dog\nb.jpg,cat\na.jpg,cat\n",
    ],
)
def test_usual_layouts_read_alike(text):
    lists = read(text)
    rows = np.array([["a.jpg", "b.jpg"].index(name) for name in lists.photos.text])
    assert lists.tags == ["cat", "dog"]
    np.testing.assert_allclose(lists.importance(rows, 2), [[1 / np.log2(3), 1], [1, np.nan]])


def test_tags_that_look_like_headings_are_tags():
    assert read("a.jpg,picture,label\nb.jpg,cat\n").lists == [["picture", "label"], ["cat"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no tags"),
        ("photo,dog,cat\na.jpg,1,0\n", "lists no tags"),
        ("photo,tag,rank\na.jpg,dog,2\n", r"tags.csv:1: column 'rank'"),
        ("a.jpg,dog cat\nb.jpg,dog\n", "'dog cat' may be several tags"),
    ],
)
def test_other_layouts_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
