"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

_NUMBER = r"[-+]?(?:\d++(?:\.\d++)?|\.\d++)(?:[eE][-+]?\d++)?"
_is_formula = re.compile(rf"(?=\s*[=+\-@]|[\t\r])(?!{_NUMBER}\Z)").match


def to_csv(header: Sequence[str], rows: Iterable[Iterable[Any]]) -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(buffer := io.StringIO(), lineterminator="\n")
    writer.writerow(_inert(header))
    writer.writerows(map(_inert, rows))
    return buffer.getvalue()


def records_to_csv(records: Sequence[Mapping[str, Any]]) -> str:
    header = list(dict.fromkeys(key for record in records for key in record))
    return to_csv(header, ([record.get(key) for key in header] for record in records))


def _inert(row: Iterable[Any]) -> list[Any]:
    return [f"'{cell}" if isinstance(cell, str) and _is_formula(cell) else cell for cell in row]
