"""CSV in which text stays text when a spreadsheet opens it."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from privml_cli.storage.formulas import guarded


def to_csv(header: Sequence[str], rows: Iterable[Iterable[Any]], separator: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    writer = csv.writer(buffer := io.StringIO(), delimiter=separator, lineterminator="\n")
    writer.writerow(_inert(header))
    writer.writerows(map(_inert, rows))
    return buffer.getvalue()


def records_to_csv(records: Sequence[Mapping[str, Any]], separator: str = ",") -> str:
    header = list(dict.fromkeys(key for record in records for key in record))
    return to_csv(header, ([record.get(key) for key in header] for record in records), separator)


def _inert(row: Iterable[Any]) -> list[Any]:
    return [guarded(cell) if isinstance(cell, str) else cell for cell in row]
