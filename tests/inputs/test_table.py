import csv
import io
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privml_cli.errors import InputError
from privml_cli.inputs.formats import grid
from privml_cli.inputs.formats.rows import open_rows
from privml_cli.inputs.supervised import read_supervised
from privml_cli.inputs.table import read_table
from privml_cli.spec.model import Roles

CLEAN = "city,size,y\nZürich,1200.5,1.5\nParis,,2\nParis,3,-4\nZürich,4,0.25\n"
X = [[1, 1200.5], [0, np.nan], [0, 3], [1, 4]]
Y = [1.5, 2, -4, 0.25]


def load(content, name="t.csv", **parts):
    if content is not None:
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_supervised(name, Roles(**parts)).data


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\r\n,,,,\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        "My survey\n\n" + CLEAN,
        "My survey,,\n" + CLEAN.upper().replace(",", " , "),
        CLEAN.replace("1200.5", '"$1,200.50"').replace(",,", ",n/a,").replace("-4", "−4"),
        CLEAN.replace("Paris,3", "paris.,3"),
        CLEAN.replace("y\n", "y\n,m2,kg\n"),
        CLEAN + "Total,1207.5,-0.25\n",
        "".join(f"{line},{f'note {i}' * bool(i)}\n" for i, line in enumerate(CLEAN.split())),
        "".join(f"{i - 1 if i else ''},{line}\n" for i, line in enumerate(CLEAN.split())),
        "".join(f"{7 * i or 'ID'},{line}\n" for i, line in enumerate(CLEAN.split())),
    ],
)
def test_files_as_people_save_them_read_like_a_clean_one(content):
    data = load(content)
    np.testing.assert_array_equal(data.X, X)
    np.testing.assert_array_equal(data.y, Y)


def test_a_spreadsheet_reads_like_a_clean_file():
    book = openpyxl.Workbook()
    rows = [["Zürich", 1200.5, 1.5], ["Paris", None, 2], ["Paris", "3", -4], ["Zürich", 4, 0.25]]
    for row in [["Title"], [], ["city", "size", "y"], *rows]:
        book.active.append(row)
    book.save("t.xlsx")
    np.testing.assert_array_equal(load(None, "t.xlsx").X, X)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a;y\n1,234;1\n2,500;2\n3;3\n", r"t.csv:2: column 'a': '1,234' may be 1234 or 1.234"),
        (CLEAN.replace("-4", "four") + "Paris,1,1\n" * 3, r"t.csv:4: column 'y': 'four' is not"),
        (CLEAN + "Paris,1,2,3\n", r"t.csv:6: this row has 4 cells"),
        ("1.5,2\n3,4\n", "no header"),
        ("a,A,y\n1,2,3\n", "two columns are named"),
        ("a,yy\n1,2\n", "no column 'y'. Did you mean 'yy'"),
        ("", "is empty"),
        ("a b y\n1 2 3\n4 5 6\n", "Spaces do not separate cells"),
        ("a,y\n$3,1\n€4,2\n$5,3\n", r"t.csv:3: column 'a': '€4' stands among amounts in \$"),
    ],
)
def test_ambiguous_or_broken_files_name_the_cause(content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_text_targets_are_classes_and_empty_ones_unlabelled():
    data = load("x,p,g,y\n1,a,k,Cat\n2,b,K,dog\n3,,m,cat\n4,a,m,\n", privileged="p", group="g")
    assert data.classes == ("Cat", "dog")
    np.testing.assert_array_equal(data.y, [0, 1, 0, np.nan])
    np.testing.assert_array_equal(data.X_priv[:, 0], [0, 1, np.nan, 0])
    assert data.groups.tolist() == ["k", "k", "m", "m"]


def test_a_total_may_stand_under_numbered_rows():
    rows = "".join(f"{i},{i * i},1\n" for i in range(1, 7))
    assert load(f"id,a,y\n{rows}7,0,2\nTotal,91,8\n").X[:, 0].tolist() == [1, 4, 9, 16, 25, 36, 0]


def test_a_workbook_bomb_is_refused():
    with zipfile.ZipFile("t.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * (2**26 + 1))
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        load(None, "t.xlsx")


def test_digits_joined_by_underscores_are_names():
    assert load("a,y\n1_2,1\n3_4,2\n1_2,3\n").feature_names == ("a=3_4",)


def test_a_pickle_in_an_npz_is_never_opened(privml):
    np.savez("d.npz", X=np.array([{}], object), y=[1])
    Path("s.yaml").write_text("datasets: [{file: d.npz}]\nmethods: {a: {}}\nmetrics: [r]")
    assert "d.npz cannot be read" in privml("run", "s.yaml", code=2).err


CELLS = [
    "",
    " ",
    "1",
    " 2.5",
    "-3e2 ",
    "NA",
    "-",
    "a",
    "b c",
    '"x,y"',
    '"x\ny"',
    ' "z"',
    'a"b',
    "é",
]


@given(
    st.lists(st.lists(st.sampled_from(CELLS), max_size=5), min_size=1, max_size=8),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["", "\n", "a,b,c\n", "--,--,--\n"]),
)
@settings(max_examples=100)
def test_cells_and_lines_are_those_of_pythons_parser(rows, ending, filler):
    text = f"a,b,c\n1,2,3\n{filler}" + "".join(",".join(row) + "\n" for row in rows)
    Path("t.csv").write_text(text, "utf-8", newline=ending)
    reader, expected, line = csv.reader(io.StringIO(text), skipinitialspace=True), [], 1
    for cells in reader:
        if any(map(str.strip, cells)):
            expected.append((line, cells))
        line = reader.line_num + 1
    assert list(open_rows(Path("t.csv"), ",").lines) == expected


@pytest.mark.parametrize(("separator", "mark"), [(",", "."), (";", ","), (";", "."), ("\t", ",")])
def test_numbers_are_read_to_the_last_bit(separator, mark):
    values = np.random.default_rng(0).lognormal(sigma=20, size=(200, 2))
    cells = [separator.join(map(repr, row)).replace(".", mark) for row in values.tolist()]
    Path("t.csv").write_text("\n".join([f"a{separator}b", *cells, f"NA{separator}1"]))
    np.testing.assert_array_equal(
        read_table(Path("t.csv")).column("a").numbers, [*values[:, 0], np.nan]
    )


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 11)
    for content in (CLEAN, CLEAN.replace("\n", "\r")):
        with pytest.raises(InputError, match="more than 11 cells"):
            load(content)


def test_a_header_may_be_one_cell_short_above_row_names():
    header, *rows = CLEAN.splitlines()
    from_r = "\n".join([header, *(f'"r{number}",{row}' for number, row in enumerate(rows))])
    for title in ("", "My survey\n"):
        data = load(title + from_r.replace(",", "\t"))
        np.testing.assert_array_equal(data.X, X)
        assert data.y.tolist() == Y
    with pytest.raises(InputError, match=":2: this row has 4 cells, the header 3"):
        load(from_r)


@pytest.mark.parametrize("spelling", ["{} kg", "1:{}:05", "20{}-03-01"])
def test_a_target_of_measures_is_not_taken_for_classes(spelling):
    def table(values):
        return "a,y\n" + "".join(f"{n % 7},{spelling.format(10 + n % values)}\n" for n in range(60))

    with pytest.raises(InputError, match=r":2: column 'y': .* is neither a plain number"):
        load(table(30))
    assert len(load(None, task="classification").classes) == 30
    assert len(load(table(3)).classes) == 3


@pytest.mark.parametrize("separator", ",;\t")
def test_a_title_above_a_header_of_years_is_no_short_header(separator):
    text = "Sales, by year\nshop,2019,2020\nAyr,3,8\nBath,5,2\n"
    Path("t.csv").write_text(text.replace(",", separator))
    table = read_table("t.csv")
    assert (table.names, len(table)) == (["shop", "2019", "2020"], 2)
