"""Reading tables.

Every command that takes a table starts here. privml finds the separator, the header and each
column's notation, keeps every cell's text and line for its messages, and builds the matrix of
features. pandas is told the separator and the decimal mark, and only parses. The files hold 100
columns of normal numbers.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from benchmarks.harness import Row, agree, race, scratch
from privml_cli.inputs.items import read_items

FORMS = {
    "five decimals": {"float_format": "%.5f"},
    "all digits": {},
    "decimal commas": {"float_format": "%.5f", "sep": ";", "decimal": ","},
}


def measure() -> Iterator[Row]:
    pa.set_cpu_count(1)
    with scratch() as folder:
        for rows in (2000, 20_000):
            values = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, 100))).add_prefix("x")
            for form, options in FORMS.items():
                values.to_csv(folder / "table.csv", index=False, **options)
                yield _row(folder / "table.csv", f"{rows:,} rows, {form}", options)


def _row(path: Path, case: str, options: dict[str, str]) -> Row:
    told = {name: options[name] for name in ("sep", "decimal") if name in options}
    return race(
        "A CSV file as a matrix", case, lambda: read_items(path).X,
        "pandas", lambda: pd.read_csv(path, **told).to_numpy(), agree(),
    )  # fmt: skip
