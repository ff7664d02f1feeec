"""Which columns count or name a table's rows."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from privml_cli.inputs.column import Column, fold
from privml_cli.inputs.dates import holds_dates
from privml_cli.inputs.table import Table

#: The likeliest first.
ID_HEADINGS = ("id", "ids", "item", "name", "file", "filename", "photo", "image", "path")
#: `patient_id`, `PatientID` and `Row`, but not `paid`.
_ID_HEADING = re.compile(
    r"(?i:(.*[ _.-])?(id|key|uuid)|index|row|rownames|no\.?|nr\.?|#)|.*[a-z]I[Dd]"
)
#: So many whole numbers in unbroken succession, or strictly rising, count the rows.
SUCCESSIVE, RISING = 6, 30
#: Measurements would have this many ties, and so none only once in a thousand tables.
EXPECTED_TIES = 7
EXACT_INTEGERS = 2.0**53


def has_id_heading(column: Column) -> bool:
    return bool(_ID_HEADING.fullmatch(column.name))


def is_whole(column: Column) -> bool:
    """Whether the column holds whole numbers, and perhaps gaps."""
    return column.is_plain and not (column.numbers > np.floor(column.numbers)).any()


def holds_codes(column: Column) -> bool:
    """Whether digits are no quantity: some have leading zeros, or too many for a number."""
    if not column.is_numeric or not (column.is_plain or column.holds(r"^\s*\d+\s*$")):
        return False
    if column.is_plain and not is_whole(column):
        return False
    if column.is_plain and np.nanmax(np.abs(column.numbers), initial=0) >= EXACT_INTEGERS:
        return not column.holds(r"[.,eE]")
    return not column.is_typed and column.holds(r"^\s*0\d+\s*$")


def is_index(column: Column) -> bool:
    """Whether it holds whole numbers that all differ."""
    if not is_whole(column):
        return False
    values = column.numbers[~column.missing]
    return len(np.unique(values)) == len(values) > 1


def counts_rows(column: Column) -> bool:
    """Whether it is an index, in a way that no measurement would be by chance."""
    if not is_index(column) or holds_dates(column):
        return False
    values = column.numbers[~column.missing]
    span = np.ptp(values) + 1
    return bool(
        has_id_heading(column)
        or span == len(values) >= SUCCESSIVE
        or len(values) ** 2 / (2 * span) > EXPECTED_TIES
        or (len(values) >= RISING and (np.diff(values) > 0).all())
    )


def naming_column(
    table: Table, name: str | None = None, others: Sequence[Table] = ()
) -> Column | None:
    """The column of that name; else the likeliest of those in which every row differs.

    One that a table of `others` has too comes first, as that is what they will be joined by.
    """
    if name is not None:
        return table.column(name)
    features = set(table.arrays.get("x", ()))
    columns = [column for column in table.columns.values() if column.name not in features]
    headed = [table.column(heading) for heading in ID_HEADINGS if heading in table]
    headed += filter(has_id_heading, columns)
    if table.arrays or not columns:
        return next(filter(_all_differ, headed), None)
    first, named = columns[0], [c for c in columns if c.name not in table.unnamed]
    shared = [c for c in columns if any(c.name in other for other in others)]
    likely = chain(
        (c for c in headed if c in shared),
        (c for c in shared if c is first or not c.is_plain or counts_rows(c)),
        headed,
        [] if first.is_numeric else [first],
        (c for c in named if not c.is_numeric and any(_is_cited(c, other) for other in others)),
        (c for c in (named if others else columns[:1]) if c in named and counts_rows(c)),
        shared,
    )
    is_filled = ~table.is_empty
    return next((column for column in likely if _all_differ(column, is_filled)), None)


def _is_cited(column: Column, other: Table) -> bool:
    """Whether a column of `other` begins with one of its cells."""
    firsts = {cited.distinct.texts[0] for cited in other.columns.values()} - {""}
    return not firsts.isdisjoint(column.distinct.texts)


def _all_differ(column: Column, rows: np.ndarray | slice = slice(None)) -> bool:
    if column.is_numeric and not is_whole(column) and not _is_headed(column):
        return False
    cells = column.distinct.of_row[rows]
    return len(np.unique(cells)) == len(cells)


def _is_headed(column: Column) -> bool:
    return has_id_heading(column) or fold(column.name) in ID_HEADINGS
