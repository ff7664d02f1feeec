"""Any set that is one table. Its catalogue file's `options` say which column plays which part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from privml_cli.datasets.source import Source
from privml_cli.errors import InputError
from privml_cli.inputs.dataset import Dataset
from privml_cli.inputs.supervised import read_supervised
from privml_cli.inputs.table import Table, read_table
from privml_cli.spec.model import Roles


@dataclass(frozen=True)
class SetTable:
    """A set's rows, and the parts that its columns play, by the keys of a spec's own table."""

    name: str
    frame: pd.DataFrame
    roles: dict[str, Any]

    @property
    def cells(self) -> Table:
        return replace(read_table(self.frame), path=Path(self.name))


def load(source: Source, **options: Any) -> Dataset:
    table = read(source, **options)
    return read_supervised(table.cells, Roles(**table.roles), categories="codes").data


def read(
    source: Source,
    file: str,
    roles: dict[str, Any],
    separator: str = ",",
    features: Sequence[str] | None = None,
    needs: Sequence[str] = (),
    categories: Sequence[str] = (),
    logarithms: Sequence[str] = (),
    dates: dict[str, str] | None = None,
    equals: dict[str, str] | None = None,
    window: dict[str, Any] | None = None,
) -> SetTable:
    """The table, made ready to learn from.

    `features` are the only ordinary columns to keep, and a row must have all that `needs` names.
    `categories` are numbers that stand for categories, and `dates` has a `strptime` format for each
    of its columns. Those of `logarithms` become `log(1+NAME)`, and those of `equals` become
    `NAME is VALUE`. `window` has the arguments of `windows`.
    """
    path = source.find(file)
    try:
        frame = pd.read_csv(path, sep=separator).rename(columns=str.strip)
        if window:
            frame = windows(frame, **window)
        frame = frame.dropna(subset=list(needs)).astype(dict.fromkeys(categories, "category"))
        for name in logarithms:
            frame[f"log(1+{name})"] = np.log1p(frame.pop(name))
        for name, spelling in (dates or {}).items():
            frame[name] = pd.to_datetime(frame[name], format=spelling)
        for name, value in (equals or {}).items():
            frame[f"{name} is {value}"] = np.where(frame.pop(name) == value, "yes", "no")
        parts = [roles[part] for part in ("target", "group", "time") if part in roles]
        kept = list(dict.fromkeys([*(features or frame), *roles["privileged"], *parts]))
        frame = frame[kept].drop(columns=roles.get("ignore", [])).reset_index(drop=True)
    except (KeyError, TypeError, ValueError) as cause:
        raise InputError(
            f"{path} is not the table of {source.name} ({cause}). "
            f"Delete it, and run `privml data fetch {source.name}`."
        ) from None
    return SetTable(
        source.name, frame, {part: names for part, names in roles.items() if part != "ignore"}
    )


def windows(series: pd.DataFrame, columns: Sequence[str], steps: int, every: int) -> pd.DataFrame:
    """One row in `every`, with the next `steps` rows' `columns` beside it as `NAME+1` and so on."""
    later = [
        series[list(columns)].shift(-step).add_suffix(f"+{step}") for step in range(1, steps + 1)
    ]
    return pd.concat([series, *later], axis=1)[::every]
