from pathlib import Path

import numpy as np
import pytest

from privml_cli.errors import InputError
from privml_cli.inputs.items import Items, read_items
from privml_cli.inputs.table import read_table


def column(*cells):
    Path("labels.csv").write_text("item,label\n" + "".join(f"{cell},x\n" for cell in cells))
    return read_table(Path("labels.csv")).column("item")


def test_a_recipe_makes_the_same_matrix_from_reordered_columns():
    Path("a.csv").write_text("name,kind,v\np,u,1\nq,w,3\nr,u,\n")
    Path("b.csv").write_text("V,extra,Kind,name\n,9,W,s\n5,9,new,t\n")
    first = read_items(Path("a.csv"))
    assert (first.ids.tolist(), first.X.tolist()) == (["p", "q", "r"], [[0, 1], [1, 3], [0, 2]])
    again = first.recipe.matrix(read_table("b.csv"))
    np.testing.assert_allclose(again, [[1, 2], [1 / 3, 5]])


def test_photos_are_found_by_any_unambiguous_name():
    ids = np.array(["a/1.jpg", "b/1.jpg", "b/2.JPG"])
    items = Items(Path("photos"), ids, np.eye(3), {}, list(map(Path, ids)), ["bad.png"])
    assert items.locate(column("b\\1.jpg", "2", "photos/a/1.jpg", "bad.png")).tolist() == [
        1,
        2,
        0,
        -1,
    ]
    with pytest.raises(InputError, match=r"labels\.csv:3: .* fits several"):
        items.locate(column("2.jpg", "1.jpg"))
