"""Each column's kind and spelling, as learned from one table and applied to another."""

from datetime import date, datetime, timedelta
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from privml_cli.errors import InputError
from privml_cli.inputs import kinds
from privml_cli.inputs.categories import classes_of
from privml_cli.inputs.schema import Schema
from privml_cli.inputs.table import read_table
from privml_cli.report.delimited import to_csv

DAYS = [date(2023, 1, 1) + timedelta(9 * step) for step in range(50)]


def table(cells, heading="c"):
    Path("t.csv").write_text(to_csv([heading, "other"], ([cell, "x"] for cell in cells)), "utf-8")
    return read_table("t.csv", empty_rows=True)


def learned(cells, heading="c"):
    return Schema.learn(table(cells, heading), [heading], codes=True)


def applied(schema, *cells):
    return schema.matrix(table(cells))[:, 0].tolist()


@pytest.mark.parametrize(
    ("heading", "cells", "kind"),
    [
        ("c", ["1.5", "2", "NA"], "number"),
        ("paid", ["10", "25", "12"], "number"),
        ("c", ["12%", "50%"], "number"),
        ("c", ["02139", "10001", "02139"], "category"),
        ("store_id", ["1", "2", "1", "3"], "category"),
        ("c", ["Yes", "n", "TRUE", "0"], "yes/no"),
        ("c", ["M", "F", "F"], "category"),
        ("c", ["<50K", ">50K", "<50K"], "category"),
        ("c", ["1.2.10", "1.2.11", "1.2.10"], "category"),
        ("c", ["2024-01-05", "2024-03-01 10:00"], "date"),
        ("c", ["5 Jan 2024", "March 1, 2024"], "date"),
        ("order date", ["20240105", "20240301"], "date"),
        ("OrderDate", ["45657", "45000.5"], "date"),
        ("candidate", ["45657", "45000", "45000"], "number"),
        ("c", ["20240105", "20240301"], "number"),
    ],
)
def test_the_kind_of_a_column(heading, cells, kind):
    assert learned(cells, heading).columns[heading].word == kind


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("PatientID", [1003, 17, 250]),
        ("anything", range(1000, 1010)),
        ("anything", np.random.default_rng(0).permutation(1000)[:700]),
        ("anything", np.cumsum(np.random.default_rng(0).integers(1, 999, 40))),
        ("anything", [10**18 + 977 * n**3 for n in (5, 1, 4, 2)]),
        ("anything", [f"row {n}" for n in range(5)]),
    ],
)
def test_a_column_that_counts_or_names_the_rows_is_left_out(heading, cells):
    assert list(learned(list(map(str, cells)), heading).left_out) == [heading]


def test_a_counter_stays_if_it_is_the_time_and_a_price_always():
    assert Schema.learn(table(range(50)), ["c"], time="c").columns
    prices = np.random.default_rng(0).permutation(10**6)[:200]
    assert learned(prices.tolist()).columns


@pytest.mark.parametrize("share", [1, 10, 29])
def test_near_numbers_are_an_error_whatever_their_share(share):
    with pytest.raises(InputError, match=rf"t.csv:{32 - share}: column 'c': '<12' is not a number"):
        learned([f"{13 + n % 3}" for n in range(30 - share)] + ["<12"] * share)


def test_the_decimal_mark_is_the_training_tables():
    commas, points = learned(["0,5", "2,25"]), learned(["900.5", "2000"])
    assert applied(commas, "1,250") == [1.25]
    assert applied(commas, "1,250", "1.5") == [1.25, 1.5]
    assert applied(points, "1,250", "0,5") == [1250, 0.5]
    with pytest.raises(InputError, match=r"'1.250' is 1250 .* only 1.25 is near"):
        applied(commas, "1.250")


@pytest.mark.parametrize(
    "spelling", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", "%a, %B %d, %Y"]
)
def test_every_spelling_of_a_date_is_the_same_day(spelling):
    cells = [day.strftime(spelling) for day in DAYS]
    schema = learned(cells)
    assert applied(schema, *cells) == [(day - date(1970, 1, 1)).days for day in DAYS]
    assert applied(schema, cells[5], "1970-01-03T06:00:00+06:00") == [19403, 2]


def test_a_date_that_may_be_two_days_is_refused():
    with pytest.raises(InputError, match="'01/02/2024' may have day or month first"):
        learned(["01/02/2024", "03/04/2024"])
    with pytest.raises(InputError, match="'01/02/2024' may have day or month first"):
        applied(learned(list(map(str, DAYS))), "24/02/2024", "01/02/2024")
    with pytest.raises(InputError, match="is no date with the day first"):
        applied(learned(["24/02/2024", "01/02/2024"]), "02/24/2024")
    with pytest.raises(InputError, match="another order"):
        learned(["24/02/2024", "02/24/2024"])


def test_a_date_has_the_cycles_that_vary():
    def cycles(step, count):
        moments = [str(datetime(2024, 1, 1) + step * n) for n in range(count)]
        return learned(moments).columns["c"].cycles

    assert cycles(timedelta(days=1), 60) == ["weekday"]
    assert cycles(timedelta(days=7), 110) == ["season"]
    assert cycles(timedelta(hours=1), 72) == ["hour"]
    weekends = learned(list(map(str, DAYS))).matrix(table(DAYS))[:, -1]
    assert weekends.tolist() == [day.weekday() > 4 for day in DAYS]


def test_rare_categories_are_pooled_and_new_ones_are_missing(monkeypatch):
    monkeypatch.setattr(kinds, "MOST_CATEGORIES", 2)
    schema = learned(["a"] * 4 + ["b"] * 3 + ["c", "c", "d"])
    np.testing.assert_array_equal(applied(schema, "A", "b", "c", "d", "e"), [0, 1, 2, 2, np.nan])
    assert schema.remarks(table(["d", "e"])) == {1: ["c 'e' is new, and counts as missing"]}


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["007", "07", "7", "7.0"], ["007", "07", "7"]),
        (["1.10", "1.1", "-3", "NA"], ["-3", "1.1", "1.10"]),
        (["EU", "NA", "AS"], ["AS", "EU", "NA"]),
        (["yes", "NA", "NO", "No"], ["NO", "yes"]),
        (["+", "-", "++"], ["+", "++", "-"]),
        (["cat", "-", "Cat ", "dog"], ["cat", "dog"]),
        (["a", "A"], ["A", "a"]),
    ],
)
def test_classes_are_text(cells, classes):
    assert classes_of(table(cells).column("c")).names == classes


CELLS = {
    ("0,5", "1200,25"): ["1,250", "0,500", "2.5", "7", "", "NA", "1.250,5", "12%", "9e9"],
    ("0.5", "1200.25"): ["1,250", "0,500", "2.125", "7", "", "-", "1,250.5", "$3"],
    ("0", "1"): ["1", "yes", "FALSE", "2", ""],
    ("no", "yes"): ["Y", "TRUE", "1", "0", "ys", ""],
    ("EU", "NA", "EU"): ["NA", "eu", "n/a", "AS", ""],
    ("02139", "10001"): ["02139", "2139", "10001.0", "7", ""],
    ("24/02/2024", "01/03/2025"): ["01/02/2024", "2024-02-01", "13/01/2024 9:30 PM", "", "?"],
}


@given(st.data(), st.sampled_from(list(CELLS)))
@settings(max_examples=60)
def test_a_cell_is_read_whatever_the_other_rows_hold(data, training):
    schema = learned(training)
    cells = data.draw(st.lists(st.sampled_from(CELLS[training]), min_size=2, max_size=12))
    alone = [applied(schema, cell)[0] for cell in cells]
    np.testing.assert_array_equal(applied(schema, *cells), alone)


@given(st.lists(st.text("=+-@'\",;|\t\n a1.é", min_size=1, max_size=6), min_size=1, max_size=8))
@settings(max_examples=150)
def test_what_is_written_reads_back_unchanged(texts):
    texts = [text.strip() or "x" for text in texts]
    assert table(texts).column("c").text.tolist() == texts
