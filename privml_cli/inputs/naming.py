"""Which columns count or name a table's rows."""

import re
from collections.abc import Sequence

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
    shared = [
        c for c in dict.fromkeys(headed + columns) if any(c.name in other for other in others)
    ]
    if table.arrays or not columns:
        return next(filter(_all_differ, headed), None)
    texts = [column for column in columns[:1] if not column.is_numeric]
    likely = (
        *(c for c in shared if c in headed or c is columns[0] or not c.is_plain or counts_rows(c)),
        *headed,
        *texts,
        *(c for c in columns[:1] if c.name not in table.unnamed and counts_rows(c)),
    )
    is_filled = ~table.is_empty
    return next((c for c in likely if _all_differ(c, is_filled)), None)


def _all_differ(column: Column, rows: np.ndarray | slice = slice(None)) -> bool:
    if column.is_numeric and not is_whole(column) and not _is_headed(column):
        return False
    cells = column.distinct.of_row[rows]
    return len(np.unique(cells)) == len(cells)


def _is_headed(column: Column) -> bool:
    return has_id_heading(column) or fold(column.name) in ID_HEADINGS
