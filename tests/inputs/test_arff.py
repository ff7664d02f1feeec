from pathlib import Path

import numpy as np
import pytest

from privml_cli.errors import InputError
from privml_cli.inputs.formats.arff import read_arff, to_arff
from privml_cli.inputs.formats.mulan import read_label_names
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import of_relation

HEADER = """% a comment
@relation test
@attribute 'größe cm' integer
@attribute colour {red, 'dark green', blue}
@attribute day date "yyyy-MM-dd"
@attribute y {0,1}

@data
"""
DENSE = HEADER + "1.5,red,2020-01-01,1\n% another\n?,'dark green',?,0\n0,?,2020-01-03,?\n"
MATRIX = [[1.5, 1, 1], [np.nan, 0, 0], [0, np.nan, np.nan]]
WIDE = "".join(f"@attribute a{n} real\n" for n in range(30_000))
BAGS = """@relation bags
@attribute id {a,b}
@attribute bag relational
  @attribute u numeric
  @attribute v numeric
@end bag
@attribute y {0,1}
@data
a,'1,2\\n3,4',1
b,"5,6",?
"""


def read(text, encoding="utf-8"):
    Path("t.arff").write_bytes(text.encode(encoding))
    return read_arff(Path("t.arff"))


def matrix(relation):
    table = of_relation(relation)
    return Schema.learn(table, [name for name in table.names if name != "day"]).matrix(table)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (DENSE, "utf-8"),
        (DENSE.replace("\n", "\r\n"), "utf-8-sig"),
        (DENSE.replace("\n", "\r"), "cp1252"),
        (DENSE.replace("@attribute ", "@ATTRIBUTE\t").replace("y {0,1}", "y{0,1} % why"), "utf-16"),
        (HEADER + "{0 1.5,3 1}\n{0 ?,1 'dark green'}\n{1 ?,3 ?}", "utf-8"),
    ],
)
def test_dense_and_sparse_files_as_they_are_saved(text, encoding):
    relation = read(text, encoding)
    assert relation.names == ["größe cm", "colour", "day", "y"]
    np.testing.assert_array_equal(matrix(relation), MATRIX)


def test_a_written_file_reads_the_same():
    relation = read(DENSE)
    again = read(to_arff(relation, relation.cells, []))
    assert (again.attributes, again.cells.tolist()) == (
        relation.attributes,
        relation.cells.tolist(),
    )


def test_bags():
    relation = read(BAGS)
    assert [bag.tolist() for bag in relation.bags()] == [[[1, 2], [3, 4]], [[5, 6]]]
    assert relation.cells[:, 2].tolist() == ["1", None]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "no @data line"),
        (HEADER, "rows under @data"),
        (DENSE + "1,red,'50%'", ":13: this row does not have one value"),
        (DENSE + "1,pink,?,1", ":13: a value is not among"),
        (DENSE + "one,red,?,1", ":13: .*'one' is not a number"),
        (DENSE + "1,'red,?,1", ":13: .*check the quotes"),
        (DENSE + "1,red,'\\q',1", ":13: .*check the quotes"),
        (DENSE + "inf,red,?,1", ":13: .*'inf' is infinite"),
        (DENSE.replace("y {0,1}", "day {0,1}"), ":6: two attributes"),
        (DENSE.replace("{0,1}", "{" + "0," * 300), ":6: write @attribute NAME TYPE"),
        (BAGS.replace("3,4", "3"), ":9: this row"),
        (BAGS.replace('"5,6"', "?"), ":10: the bag is empty"),
        (WIDE + "@data\n" + "{}\n" * 30_000, "zeros included"),
    ],
    ids=lambda text: text[-20:],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(InputError, match=message):
        relation = read(text)
        matrix(relation)


def test_label_lists():
    path = Path("labels.xml")
    path.write_text('<labels xmlns="urn:x"><label name="a"><label name="b"/></label></labels>')
    assert read_label_names(path) == ["a", "b"]
    for text, message in [("<labels", "is not XML"), ("<labels/>", "has no <label")]:
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            read_label_names(path)
