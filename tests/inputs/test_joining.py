from pathlib import Path

import numpy as np
import pytest

from privml_cli.errors import InputError
from privml_cli.inputs.given_classes import read_collection, read_pool
from privml_cli.inputs.items import Items, read_items
from privml_cli.inputs.joining import item_rows
from privml_cli.inputs.rated_photos import read_ratings
from privml_cli.inputs.table import read_table
from privml_cli.workflows.model import load_model

FILE = Path("labels.csv")
NAMES = np.array(["1.jpg", "2.jpg", "3.jpg"])
PHOTOS = Items(Path(), NAMES, np.eye(3), {}, list(map(Path, NAMES)), ["bad.jpg"])


def rows(text, items=PHOTOS, id_name=None, **options):
    FILE.write_text(text)
    return item_rows(read_table(FILE), items, id_name, ["y"], **options).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "id,y\n3,a\n1,b",
        "y,shot\na,3\nb,1",
        "id,file,y\n1,3.jpg,a\n2,1.jpg,b",
        "name,id,y\nDawn,3,a\nDusk,1,b",
        "rater,y,File name\nAda,a,3.jpg\nBo,b,1.jpg",
        "id,y,nearest\n3,a,2.jpg\n1,b,2.jpg",
    ],
)
def test_the_column_that_names_the_items_is_found(text):
    assert rows(text) == [2, 0]


def test_between_columns_of_numbers_the_heading_or_the_option_decides():
    text = "id,image,y\n1,3,a\n2,1,b"
    assert rows(text) == [0, 1]
    assert rows(text, headings=["image"]) == rows(text, id_name="image") == [2, 0]


def test_numbers_that_fit_by_chance_do_not_hide_wrong_names():
    with pytest.raises(InputError, match=r"column 'photo': 'x\.jpg' is not an item"):
        rows("rater,photo,y\n1,x.jpg,a\n2,z.jpg,b")


def test_rows_without_names_must_match_unnamed_items_in_number():
    np.savez("items", X=np.eye(3))
    assert rows("y\na\nb\nc", read_items(Path("items.npz"))) == [0, 1, 2]
    for items in (read_items(Path("items.npz")), PHOTOS):
        with pytest.raises(InputError, match="does not name the items"):
            rows("y\na\nb", items)


def test_only_readable_items_count_as_repeated():
    assert rows("id,y\nbad.jpg,a\nbad,b\n2,c", if_repeated="Keep one.") == [-1, -1, 1]
    with pytest.raises(InputError, match=r"labels\.csv:3: .* second row\. Keep one\."):
        rows("id,y\n2.jpg,a\n2,b", if_repeated="Keep one.")


def test_a_name_comes_before_the_pattern_that_it_resembles():
    FILE.write_text("y_1,Y_2,y_*,x\n1,2,3,4")
    assert read_table(FILE).like(["y_*", "X", "y_?"]) == ["y_*", "x", "y_1", "Y_2"]


@pytest.mark.parametrize("header", ["id,note", "note,file", "note,Picture name"])
def test_the_chapters_take_the_same_file(header):
    Path("items.csv").write_text("id,x\n" + "".join(f"n{i},{i / 2}\n" for i in range(8)))
    order = 1 if header.startswith("id") else -1
    lines = [",".join([*[f"n{i}", "seen"][::order], str(i % 2)]) for i in range(2, 8)]
    FILE.write_text("\n".join([f"{header},label", *lines]))
    given = read_collection("items.csv", [FILE])
    rated = read_ratings(FILE, "label", []).of(given.items)
    assert given.codes.tolist() == [-1, -1, *rated.y] == [-1, -1, 0, 1, 0, 1, 0, 1]
    assert np.flatnonzero(read_pool("items.csv", [FILE]).is_listed).tolist() == rated.ids.tolist()


def test_a_copy_of_the_score_among_the_features_is_left_out(privml):
    Path("items.csv").write_text(
        "id,x,Score\n" + "".join(f"n{i},{i / 2},{i % 3}\n" for i in range(8))
    )
    FILE.write_text(Path("items.csv").read_text())
    assert "no feature" in privml("aesthetics", "train", "items.csv", FILE, "--epochs", 1).err
    assert list(load_model("aesthetics.privml").recipe.columns) == ["x"]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("code", [90417, 3, 551, 72000, 18, 640]),
        ("id", [3, 1, 6, 2, 5, 4]),
        ("who", ["Fay", "Al", "Ed", "Bo", "Di", "Cy"]),
    ],
)
def test_names_are_found_in_any_place_and_under_any_heading(heading, names):
    Path("items.csv").write_text(
        "x,code\n" + "".join(f"{i / 2},{n}\n" for i, n in enumerate(names))
    )
    rows = [f"{name},{'ab'[i // 3]}" for i, name in enumerate(names)]
    FILE.write_text("\n".join([f"{heading},label", *rows[::-1]]))
    assert read_collection("items.csv", [FILE]).codes.tolist() == [0, 0, 0, 1, 1, 1]


def test_names_in_one_file_alone_are_never_passed_over():
    Path("items.csv").write_text("x\n0.5\n1.5\n2.5\n")
    FILE.write_text("who,label\nAl,a\nBo,b\nCy,a\n")
    with pytest.raises(InputError, match="'Al' is not an item"):
        read_collection("items.csv", [FILE])
