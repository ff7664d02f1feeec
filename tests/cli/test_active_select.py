from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.samples.active import IDS, X, write_photos, write_table


@pytest.fixture
def select(privml):
    write_table()

    def ids(*arguments):
        return [row["id"] for row in privml("active", "select", *arguments, "--json").json]

    return ids


def test_one_pick_from_each_group_and_rounds_that_continue_each_other(select, privml):
    whole = select("items.csv", "-k", 8)
    assert sorted(name[0] for name in whole[:4]) == list("abcd")
    privml("active", "select", "items.csv", "-k", 3, "--out", "round1.csv")
    assert Path("round1.csv").read_text() == "rank,id\n1,{}\n2,{}\n3,{}\n".format(*whole)
    Path("more.txt").write_text(f"{whole[3]}\n{whole[0]}\n")
    rest = select("items.csv", "-k", 4, "--labelled", "round1.csv", "--labelled", "more.txt")
    assert rest == whole[4:]


@pytest.mark.parametrize(
    "text",
    [
        "a0\nb12\nc24",
        "\ufeffA0\r\n\r\n b12 \r\nc24\r\n",
        "name\na0\nb12\nc24\n",
        "label;File\ncat;a0\ndog;b12\ncat;c24\n;d36\n",
    ],
)
def test_labelled_items_as_people_list_them(select, text):
    Path("done.csv").write_text(text, "utf-8")
    picks = select("items.csv", "-k", 45, "--labelled", "done.csv")
    assert picks[0][0] == "d"
    assert set(IDS) - set(picks) == {"a0", "b12", "c24"}


def test_a_label_column_is_no_feature_and_can_be_gone_on_from(select):
    write_table("partly.csv", label=["cat", "dog", *[""] * 46])
    assert select("partly.csv") == select("items.csv")
    Path("done.csv").write_text("id,label\na0,cat\na1,dog\n")
    expected = select("items.csv", "--labelled", "done.csv")
    assert select("partly.csv", "--labelled", "partly.csv") == expected


def test_units_constant_columns_copies_and_the_format_change_no_pick(select, privml):
    expected = select("items.csv")
    write_table("units.csv", X * [1000, 1, 1, 0.01], constant=[7] * 48, price=np.arange(48) / 4)
    assert select("units.csv", "--ignore", "price") == expected != select("units.csv")
    np.savez("copies.npz", X=np.vstack([X, X]), ids=IDS + [f"copy-{name}" for name in IDS])
    assert select("copies.npz") == expected
    assert "48 of 96 items" in privml("active", "select", "copies.npz").err


@pytest.mark.parametrize("method", ["modm", "claprid", "random"])
def test_other_methods_pick_other_items(select, method):
    picks = select("items.csv", "--method", method)
    assert len(set(picks)) == 20 and picks != select("items.csv")


def test_photos_with_a_picture(privml, colour_backbone):
    write_photos([f"{number:02}" for number in range(30)])
    Path("photos/broken.jpg").write_text("no photo")
    Path("done.csv").write_text("file,label\n00.png,red\n01,green\nbroken.jpg,none\n")
    command = "active select photos/ -k 20 --labelled done.csv --picture map.png"
    answer = privml(*command.split())
    names = [line.split(",")[1] for line in answer.out.splitlines()[1:]]
    assert len(names) == 20 and int(names[0][:2]) % 3 == 2
    assert not {"00.png", "01.png"} & set(names) and "broken.jpg" in answer.err
    assert (np.array(Image.open("map.png").convert("RGB")) == [0xD5, 0x5E, 0]).all(axis=2).any()
    assert (
        "outside" in privml("active", "select", "photos", "--picture", "photos/m.png", code=2).err
    )


def test_a_single_item_can_be_picked_and_drawn(select):
    write_table("one.csv", X[:1, :1], ["only"])
    assert select("one.csv", "-k", 1, "--picture", "one.png") == ["only"]


@pytest.mark.parametrize(
    ("done", "options", "message"),
    [
        ("", "-k 49", "Cannot pick 49 of 48 distinct unlabelled items. Pass -k 48 or less."),
        ("\n".join(IDS), "", "Nothing is left to label"),
        ("a0\nzz\n", "", "done.csv:2: column 'id': 'zz' is not an item"),
        ("a00\na1\n", "", "'a00' is neither an item"),
        ("a0,cat\nb12,dog\n", "", "has no header"),
        ("a0\n", "--out done.csv", "also an input"),
        ("", "--picture map.pdf", "PNG"),
    ],
)
def test_bad_input_is_explained(select, privml, done, options, message):
    Path("done.csv").write_text(done)
    command = f"active select items.csv --labelled done.csv {options}"
    answer = privml(*command.split(), code=2)
    assert message in answer.err and not answer.out
    assert Path("done.csv").read_text() == done
